#pragma once

#include "climate/climate.hpp"
#include "climate/winds.hpp"

namespace terrane {

/// Temperatures at sea level, for each of the sky's cells.
struct Warmth {
  Grid mean_c;
  Grid swing_c;  ///< July less the mean, so negative in the south
};

/// How far north the sun stands in July, beside Earth's.
float july_sun(const ClimateParams& params);

/// `winds` are those of an equinox.
Warmth warmth_of(const Geography& ground, const Winds& winds, const ClimateParams& params);

}  // namespace terrane
