#pragma once

#include "render/canvas.hpp"

namespace terrane {

constexpr int kReliefApron = 7;

/// Lights the ground from the north-west. `ground_m` has kReliefApron more pixels on each side.
Relief relief_of(const Grid& ground_m, float pixel_m);

/// Warm light and cool shade.
void shade(Canvas& canvas, const Relief& relief);

}  // namespace terrane
