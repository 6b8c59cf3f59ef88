// The vector loops of the brushes that are used most.
#pragma once

#include "terrain/clay.hpp"

namespace terrane {

/// Turns distances from a stroke's path into its weights, from 0 to 1.
Grid weights_of(const Mark& mark, double pixel_m, Grid distance_m);

// These change an area of a grid. `weights` covers just that area, and 0 leaves a pixel alone.

void add_weighted(Grid& grid, const PixelRect& area, const Grid& weights, float amount);
/// A weight of 1 gives exactly the target, whose pixel for the area's corner is at `from`.
void blend_weighted(Grid& grid, const PixelRect& area, const Grid& weights, const Plane& target,
                    std::pair<int, int> from = {});

/// Passes of 1-2-1 with steps that halve. Running sums would round by where the raster begins.
Grid mean_around(const Grid& ground_m, const PixelRect& area, int widest_step);

}  // namespace terrane
