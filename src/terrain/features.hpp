// Ranges, rifts, trenches and volcanoes along splines.
#pragma once

#include "terrain/clay.hpp"

namespace terrane {

/// What a feature adds to the ground, whatever that is. It is exactly 0 from its radius on.
struct Form {
  PixelRect area;  ///< of the clay's pixels
  Grid relief_m;
  Grid footing;  ///< the share of the sea's depth that it fills, to stand on
  Grid lava;     ///< 1 on the flanks of a young volcano
};

/// Reads the clay's pixels and seed, and not its ground.
Form form_of(const Clay& clay, const Mark& mark, std::span<const WorldPoint> path);

}  // namespace terrane
