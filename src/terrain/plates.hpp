#pragma once

#include <vector>

#include "terrain/sheet.hpp"

namespace terrane {

struct Plate {
  Vec2 centre;
  Vec2 velocity;   ///< about 1 long
  float buoyancy;  ///< -1 for dense ocean floor to 1 for light continent
  Seed seed;
};

/// Plates drift towards the nearest continent, so ranges rise on land and oceans open between.
std::vector<Plate> make_plates(const Sheet& sheet, int count, const std::vector<Vec2>& continents);

/// What the plates do to each cell. Landforms run from 0 to about 1; which of them shows depends
/// on whether the cell is land or sea.
struct PlateForces {
  Grid buoyancy;
  Grid range;   ///< astride a collision, with a plateau on the overriding side
  Grid arc;     ///< the volcanoes above a sinking plate
  Grid trench;  ///< where it dives
  Grid rift;    ///< the valley where plates part; negative on its raised shoulders
  Grid ridge;   ///< the broad swell of young ocean floor, cleft along its crest
  Grid grain;   ///< noise drawn out along the nearest boundary: folds and abyssal hills
};

/// A range in section, with a plateau of the given strength, 0 to 1, on its positive side.
float range_profile(float across_km, float width_km, float plateau);
/// A spreading ridge in section.
float ridge_profile(float across_km, float along_km, Seed seed);
/// PlateForces::grain, given each cell's place beside the line that it follows.
Grid grain_of(const Sheet& sheet, const Grid& across_km, const Grid& along_km);

PlateForces apply_plates(const Sheet& sheet, const std::vector<Plate>& plates);

}  // namespace terrane
