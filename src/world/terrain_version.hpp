// The one place that turns a recipe and its terrain version into plain parameters.
#pragma once

#include <variant>

#include "detail/base.hpp"
#include "terrain/flat.hpp"
#include "terrain/fractal.hpp"
#include "terrain/guided.hpp"
#include "terrain/tectonic.hpp"
#include "world/recipe.hpp"

namespace terrane {

/// Nothing, for a heightmap.
using ShapeParams =
    std::variant<std::monostate, TectonicParams, FractalParams, GuidedParams, FlatParams>;

struct Plan {
  Frame frame;
  Seed seed;
  ShapeParams shape;
  BaseParams base;
  /// A heightmap's ground above sea level, stretched over the world's bounds. Empty in other modes.
  Grid source_m;
  float source_erosion;  ///< 0 to 1
};

Frame frame_of(const Recipe& recipe);

/// Masks from the recipe's seed, size and land settings. Each `number` gives another shape.
std::vector<Mask> random_map_of(const Recipe& recipe);
Mask random_shape_of(const Recipe& recipe, int number);

Plan plan_of(const Recipe& recipe);

/// For a plan without a heightmap.
Shape shape_of(const Plan& plan);

}  // namespace terrane
