#pragma once

#include "core/frame.hpp"
#include "core/grid.hpp"

namespace terrane {

constexpr float kLapseCPerM = 0.0058F;  ///< the yearly mean over land is 5 to 6.5 °C a kilometre

/// A year's thirst is the water that would evaporate if there were enough. It grows with the mean
/// temperature above freezing, close to Holdridge's 59 mm a degree in the tropics.
constexpr float kLeastThirstMm = 330;
constexpr float kThirstMmPerC = 44;

enum class Season : std::uint8_t { kYear, kSpring, kSummer, kAutumn, kWinter };

/// The way the planet turns. Earth's is eastward.
enum class Spin : std::uint8_t { kEastward, kWestward };

struct ClimateParams {
  float tilt_degrees = 23.4F;
  Spin spin = Spin::kEastward;
  float warmth_c = 0;
  float wetness = 1;
  Season season = Season::kYear;  ///< the one shown, as in the north
  float jitter = 1;
};

/// The yearly mean in ocean air, currents aside.
float zonal_temperature_c(float latitude, const ClimateParams& params);

/// One value for each base cell. Views add the effect of their own finer ground.
struct Climate {
  ClimateParams params;
  // Yearly means.
  Grid sea_level_temperature_c;
  Grid rain_mm;
  Grid runoff_mm;      ///< the rain that reaches rivers
  Grid mean_height_m;  ///< of the ground or the sea's surface, as the weather feels it
  // The seasons.
  Grid swing_c;       ///< July less the yearly mean, so negative in the south
  Grid july_rain;     ///< as a multiple of the year's mean
  Grid january_rain;  ///< likewise
  /// All that the model leaves out, such as soil and shelter, as noise. It makes borders ragged.
  Grid vagary;
};

/// `height_m` and `shore_cells` hold one value for each base cell.
Climate make_climate(const Frame& frame, const Grid& height_m, const Grid& shore_cells,
                     const ClimateParams& params, Seed seed);

}  // namespace terrane
