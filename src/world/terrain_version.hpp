// The one place that turns a recipe and its terrain version into plain parameters.
#pragma once

#include "detail/base.hpp"
#include "terrain/tectonic.hpp"
#include "world/recipe.hpp"

namespace terrane {

struct Plan {
  Frame frame;
  Seed seed;
  TectonicParams tectonic;
  BaseParams base;
  /// A heightmap's ground above sea level, stretched over the world's bounds. Empty in other modes.
  Grid source_m;
  float source_erosion;  ///< 0 to 1
};

Plan plan_of(const Recipe& recipe);

/// For a plan without a heightmap.
Shape shape_of(const Plan& plan);

}  // namespace terrane
