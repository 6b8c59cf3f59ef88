#pragma once

#include "terrain/sheet.hpp"

namespace terrane {

/// Landforms::seabed_m for a coast that no plates made: ridges between its continents, trenches
/// off its coastal ranges, plateaus, abyssal hills and chains of seamounts.
Grid ocean_floor_m(const Sheet& sheet, const Grid& shore_cells, const Grid& ranges);

}  // namespace terrane
