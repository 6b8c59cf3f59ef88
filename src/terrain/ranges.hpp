// Mountain ranges for a coast that no plates made.
#pragma once

#include "terrain/ridges.hpp"

namespace terrane {

/// Ranges that run with the lie of the land: behind coasts, along peninsulas and across interiors.
/// They start from places that the seed alone picks, so a change to one continent leaves the
/// ranges of far ones as they were.
Belts ranges_within(const Sheet& sheet, const Grid& shore_cells);

}  // namespace terrane
