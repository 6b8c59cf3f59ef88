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
};

Plan plan_of(const Recipe& recipe);

}  // namespace terrane
