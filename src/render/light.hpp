#pragma once

#include "render/canvas.hpp"
#include "world/survey.hpp"

namespace terrane {

/// Lights the ground from the north-west. Contrast rises where the land is smooth, so that plains
/// show their forms too.
Relief relief_of(const Survey& survey);

/// Warm light and cool shade.
void shade(Canvas& canvas, const Relief& relief);

}  // namespace terrane
