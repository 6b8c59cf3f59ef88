#pragma once

#include "core/frame.hpp"
#include "terrain/relief.hpp"
#include "terrain/shape.hpp"

namespace terrane {

struct TectonicParams {
  float land_share;  ///< 0 to 1
  int continents;
  int plates;
  float fracture;
  ReliefParams relief;
};

/// Continents, ranges, arcs and ocean ridges from moving plates.
Shape tectonic_shape(const Frame& frame, const TectonicParams& params, Seed seed);

}  // namespace terrane
