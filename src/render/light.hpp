#pragma once

#include "render/canvas.hpp"

namespace terrane {

constexpr int kReliefApron = 5;

/// Lights the ground from the north-west. `ground_m` has kReliefApron more pixels on each side.
/// Contrast is raised where `roughness` is low, so that plains show their forms too.
Relief relief_of(const Grid& ground_m, const Grid& roughness, float pixel_m);

/// Warm light and cool shade.
void shade(Canvas& canvas, const Relief& relief);

}  // namespace terrane
