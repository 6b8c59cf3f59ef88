#pragma once

#include "climate/climate.hpp"
#include "climate/sky.hpp"

namespace terrane {

/// What the weather feels of the ground, for each of the sky's cells.
struct Geography {
  const Sky& sky;
  float spin;      ///< 1 as on Earth, and -1 where east and west swap their parts
  Grid latitude;   ///< bent a little, as weather does not follow parallels exactly
  Grid land;       ///< its share of the cell
  Grid landmass;   ///< the share of land in the whole region
  Grid plateau_m;  ///< the region's mean height
  /// Towards 1 where a continent lies to the east and an ocean to the west, and -1 the other way
  /// about, times the spin. The gyres of sea and air bring opposite things to the two sides.
  Grid westness;
  /// For each of kCourses, how far the air has risen on entering the cell.
  std::array<Grid, kCourses.size()> climbs_m;
};

/// The grids hold one value for each base cell, and `surface_m` is 0 at sea.
Geography geography_of(const Sky& sky, const Grid& surface_m, const Grid& shore_cells, Spin spin,
                       Seed seed);

}  // namespace terrane
