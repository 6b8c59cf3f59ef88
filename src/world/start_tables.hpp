// The tables of a world file that hold the recipe as it was before any edit.
#pragma once

#include "world/database.hpp"
#include "world/releases.hpp"

namespace terrane {

/// Both leave out the marks, which are the journal's.
void write_start(Database& database, const Recipe& recipe);
Recipe read_start(Database& database, const Releases& releases);

}  // namespace terrane
