// Mid-ocean ridges for a coast that no plates made.
#pragma once

#include "terrain/sheet.hpp"

namespace terrane {

/// Ranges or ridges, and each cell's place beside the nearest of them.
struct Belts {
  Grid height;  ///< 0 to about 1
  Grid across_km;
  Grid along_km;
};

/// Ridges midway between continents, as if those had drifted apart. Islands have no part in it.
Belts ridges_between_continents(const Sheet& sheet, const Grid& shore_cells);

}  // namespace terrane
