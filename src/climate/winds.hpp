// The pressure belts and their winds. `sun` is how far north the sun stands: 1 in Earth's July, 0
// at an equinox and -1 in January.
#pragma once

#include "climate/geography.hpp"

namespace terrane {

struct Winds {
  /// Latitude as counted from the belt of rising air, which follows the sun.
  Grid belt_latitude;
  /// For each of kCourses, the share of the time that the wind takes it.
  std::array<Grid, kCourses.size()> shares;
};

Winds winds_of(const Geography& ground, float sun);

/// 1 under the subtropical highs, and 0 far from them.
float subtropical(float latitude);

}  // namespace terrane
