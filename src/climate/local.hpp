// The climate of single pixels, from the base's climate and their own ground.
#pragma once

#include "climate/biomes.hpp"
#include "core/noise.hpp"

namespace terrane {

/// One value for each pixel of a view.
struct Locale {
  // From the base, interpolated.
  Grid sea_level_temperature_c;
  Grid swing_c;
  Grid rain_mm;
  Grid mean_height_m;
  Grid ruggedness;
  Grid inland_km;
  // From the view's own level.
  Grid ground_m;
  Grid dampness;  ///< 0 to 1, beside rivers
  Grid vagary;    ///< from `refined_vagary`
};

struct LocalClimate {
  Factors factors;
  Grid swing_c;  ///< July less the yearly mean
  Grid vagary;
};

/// Adds to the base's vagary all the octaves that `level` can show. `axes` are in base pixels.
Grid refined_vagary(Grid vagary, const Axes& axes, int level, float jitter, Seed seed);

LocalClimate local_climate(Locale locale);

}  // namespace terrane
