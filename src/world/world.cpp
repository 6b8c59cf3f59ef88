#include "world/world.hpp"

#include "world/terrain_version.hpp"

namespace terrane {
namespace {

Base solve(const Plan& plan) { return make_base(plan.frame, shape_of(plan), plan.base, plan.seed); }

}  // namespace

World::World(Recipe recipe, Overrides overrides)
    : recipe_(std::move(recipe)),
      biomes_(biome_table(recipe_.biomes)),
      base_(solve(plan_of(recipe_))),
      pyramid_(base_, std::move(overrides)) {}

}  // namespace terrane
