#include "world/terrain_version.hpp"

#include "core/error.hpp"

namespace terrane {

Plan plan_of(const Recipe& recipe) {
  recipe.check();
  require(recipe.terrain_version == kTerrainVersion, "an unknown terrain version");
  constexpr int kBaseCells = 150000;
  const auto setting = [&](SettingKey key) { return static_cast<float>(recipe.settings[key]); };
  return {
      .frame = {recipe.width_m, recipe.height_m, recipe.settings["latitude.north"],
                recipe.settings["latitude.south"], kBaseCells},
      .seed = Seed()[recipe.seed],
      .tectonic = {.land_share = setting("land.share") / 100,
                   .continents = static_cast<int>(setting("land.continents")),
                   .plates = static_cast<int>(setting("plates.count")),
                   .fracture = setting("coast.fracture"),
                   .relief = {.mountain_height = setting("mountains.height"),
                              .plain_width_km = setting("coast.plain_width"),
                              .shelf_width_km = setting("coast.shelf_width"),
                              .land_rise = setting("coast.land_rise"),
                              .seabed_fall = setting("coast.seabed_fall")}},
      .base = {.erosion = {.passes = 4,
                           .concavity = 0.56F,
                           .plain_rise_m = 70,
                           .uplift_rise_m = 1550,
                           .least_share = 0.15F},
               .lake_amount = setting("lakes.amount")},
  };
}

}  // namespace terrane
