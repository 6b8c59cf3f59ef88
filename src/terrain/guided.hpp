#pragma once

#include "terrain/masks.hpp"
#include "terrain/relief.hpp"

namespace terrane {

struct GuidedParams {
  std::vector<Mask> masks;
  float fracture;  ///< at 0 the coast is the masks' own
  ReliefParams relief;
};

/// A coast that follows the masks, with ranges and an ocean floor made to suit it.
Shape guided_shape(const Frame& frame, const GuidedParams& params, Seed seed);

}  // namespace terrane
