#include "world/world.hpp"

#include "world/terrain_version.hpp"

namespace terrane {
namespace {

Base solve(Plan plan) {
  if (!plan.source_m.empty())
    return import_base(plan.frame, std::move(plan.source_m), plan.source_erosion, plan.base,
                       plan.seed);
  return make_base(plan.frame, shape_of(plan), plan.base, plan.seed);
}

}  // namespace

World::World(Recipe recipe, Overrides overrides)
    : recipe_(std::move(recipe)),
      biomes_(biome_table(recipe_.biomes)),
      base_(solve(plan_of(recipe_))),
      pyramid_(base_, std::move(overrides)) {}

}  // namespace terrane
