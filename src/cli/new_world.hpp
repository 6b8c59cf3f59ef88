#pragma once

#include "cli/commands.hpp"
#include "world/recipe.hpp"

namespace terrane {

/// The recipe that `new` is asked for, with the files that it names read in.
Recipe recipe_for(const Request& request);

}  // namespace terrane
