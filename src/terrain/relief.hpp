// Heights from a coast and the landforms behind it. Nothing here moves the coast.
#pragma once

#include "terrain/shape.hpp"
#include "terrain/sheet.hpp"

namespace terrane {

struct ReliefParams {
  float mountain_height;
  float plain_width_km;
  float shelf_width_km;
  float land_rise;
  float seabed_fall;
};

struct Landforms {
  Grid uplift;    ///< as in Shape, before the coast is taken into account
  Grid sag;       ///< 0 to 1: sunken land, such as a rift's floor
  Grid seabed_m;  ///< the ocean floor beyond the continental slope
};

/// Heights in a world smaller than the default shrink by this, or it would be all cliffs.
float height_scale(double cell_m);

/// Fills in heights, uplift, basins and crags, given the shape's shore.
void raise_relief(Shape& shape, const Sheet& sheet, const Landforms& landforms, double cell_m,
                  const ReliefParams& params);

}  // namespace terrane
