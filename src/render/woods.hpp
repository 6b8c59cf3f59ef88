// Close up, a biome's green resolves into woods and clearings, and those into single trees.
#pragma once

#include "core/noise.hpp"
#include "render/canvas.hpp"

namespace terrane {

/// Woods show below this size of pixel.
constexpr float kWoodsPixelM = 400;

/// Noise fixed to the world, from `longest_m` down to what the pixels can show.
Grid patchwork(const Axes& axes_m, float pixel_m, double longest_m, double shortest_m, float gain,
               Seed seed);

/// `trees` is the share of ground under crowns. `to_water_px` keeps them out of the water.
void paint_woods(Canvas& canvas, const Grid& trees, const Grid& to_water_px, const Axes& axes_m,
                 float pixel_m, Seed seed);

}  // namespace terrane
