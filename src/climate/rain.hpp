#pragma once

#include "climate/winds.hpp"

namespace terrane {

/// One season's rain, for each of the sky's cells.
struct Rain {
  Grid mm;  ///< on level ground, in a year of such weather
  /// The mean course of the air that brings it, shorter where that varies.
  Grid eastward;
  Grid southward;
};

/// Carries moisture from the sea on the season's winds, and rains it out where air rises. Ranges
/// wring it out, and so cast shadows. `air_c` is the season's temperature at sea level.
Rain rain_of(const Geography& ground, const Winds& winds, const Grid& air_c, float sun);

/// How many times as much falls on a slope as on level ground. `rise` is in metres a kilometre,
/// east and south, and `course` is the rain's.
inline float slope_gain(Vec2 rise, Vec2 course) {
  constexpr float kDoublingRise = 3.5F;
  constexpr float kCrosswinds = 0.22F;  // some wind climbs any slope
  const float lift = (dot(rise, course) + kCrosswinds * length(rise)) * (1 / kDoublingRise);
  const float windward = std::max(0.F, lift);
  return (1 + 1.4F * windward) / (1 + 0.4F * std::abs(lift));
}

}  // namespace terrane
