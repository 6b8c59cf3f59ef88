// The climate of single pixels, from the base's climate and their own ground.
#pragma once

#include "climate/biomes.hpp"
#include "core/noise.hpp"

namespace terrane {

/// One value for each pixel of a view.
struct Locale {
  // From the base, interpolated.
  Grid sea_level_temperature_c;
  Grid rain_mm;
  Grid mean_height_m;
  Grid ruggedness;
  Grid inland_km;
  // From the view's own level.
  Grid ground_m;
  Grid dampness;  ///< 0 to 1, beside rivers
  Grid vagary;    ///< from `vagary_of`
};

struct LocalClimate {
  Factors factors;
  Grid rain_mm;
};

/// All that the model leaves out, such as soil and shelter, as noise at every scale from 32 base
/// pixels down to 8 pixels of `level`. It makes borders ragged. `axes` are in base pixels.
Grid vagary_of(const Axes& axes, int level, Seed seed);

LocalClimate local_climate(Locale locale);

}  // namespace terrane
