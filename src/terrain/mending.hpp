// Repairs to heights that come from a file.
#pragma once

#include "core/grid.hpp"

namespace terrane {

/// Means of 2 × 2 pixels, leaving out any that are NaN. Odd sides are rounded up.
Grid halved(const Grid& grid);

/// Spans each patch of NaN with a smooth sheet. At least one pixel must be a number.
void fill_voids(Grid& grid);

/// Surveys of land often leave the sea void. This gives a shallow bed to each patch of NaN that
/// reaches the edge and that the ground comes down to sea level to meet.
void flood_sea_voids(Grid& height_m);

/// Smooths away the terraces of values that were rounded to multiples of `step`. No value moves by
/// more than half a step, so all of them still round as they did.
Grid without_terraces(Grid grid, float step);

}  // namespace terrane
