#pragma once

#include "render/canvas.hpp"
#include "world/survey.hpp"

namespace terrane {

/// Single trees, bushes and boulders show below this size of pixel.
constexpr float kTreesPixelM = 4;

void paint_trees(Overlay& overlay, const Survey& survey, const Relief& relief);

}  // namespace terrane
