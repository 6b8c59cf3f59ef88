#pragma once

#include "climate/local.hpp"
#include "render/waters.hpp"

namespace terrane {

/// What the layers of climate show in a block, all from one reading of it.
struct Readings {
  Readings(const Survey& survey, LocalClimate climate, const Waters& waters);

  Grid biome;
  Grid koppen;  ///< empty where there is no land
  // Places on their layers' scales, from 0 to 1.
  Grid warmth;
  Grid wetness;
};

}  // namespace terrane
