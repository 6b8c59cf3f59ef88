#pragma once

#include <optional>

#include "climate/koppen.hpp"
#include "core/water_kind.hpp"
#include "world/world.hpp"

namespace terrane {

/// One point of a world, as some zoom shows it.
struct Spot {
  double latitude;
  double longitude;
  float elevation_m;
  WaterKind water;
  std::optional<float> water_level_m;  ///< in a sea, lake or river
  std::optional<float> discharge_m3s;  ///< in a river
  std::optional<float> width_m;
  std::string river_name;  ///< of a drawn river or spring
  float temperature_c;
  float precipitation_mm;
  Year year;
  std::optional<bool> frozen;  ///< of water, in the season shown
  int biome;
  std::string biome_name;
};

/// From afar, a river that is drawn within a few pixels counts as being there. Throws InputError
/// for a point outside the world.
Spot query(const World& world, WorldPoint point, double pixel_m = kFinestPixelM);

}  // namespace terrane
