#include "world/world.hpp"

#include "world/terrain_version.hpp"

namespace terrane {
namespace {

Base solve(const Plan& plan) {
  return make_base(plan.frame, tectonic_shape(plan.frame, plan.tectonic, plan.seed["shape"]),
                   plan.base, plan.seed);
}

}  // namespace

World::World(Recipe recipe, Overrides overrides)
    : recipe_(std::move(recipe)),
      base_(solve(plan_of(recipe_))),
      pyramid_(base_, std::move(overrides)) {}

}  // namespace terrane
