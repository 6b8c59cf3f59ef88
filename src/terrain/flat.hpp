#pragma once

#include "core/frame.hpp"
#include "terrain/shape.hpp"

namespace terrane {

struct FlatParams {
  float height_m;  ///< below 0 it is the floor of an empty sea
  float texture;
  float fracture;  ///< of any coast that is sculpted later
};

/// A plain with low swells, and no coast.
Shape flat_shape(const Frame& frame, const FlatParams& params, Seed seed);

}  // namespace terrane
