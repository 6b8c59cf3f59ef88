#include "world/terrain_version.hpp"

#include "core/error.hpp"

namespace terrane {
namespace {

Grid source_m_of(const Recipe& recipe) {
  if (recipe.heightmap.values == nullptr) return {};
  const Settings& settings = recipe.settings;
  return heights_m(recipe.heightmap, {.black_m = settings["heightmap.low"],
                                      .white_m = settings["heightmap.high"],
                                      .curve = static_cast<float>(settings["heightmap.curve"]),
                                      .sea_level_m = settings["heightmap.sea_level"]});
}

}  // namespace

Plan plan_of(const Recipe& recipe) {
  recipe.check();
  require(recipe.terrain_version == kTerrainVersion, "an unknown terrain version");
  constexpr double kLeastCellM2 = 16;  // only a heightmap of a field or less has fewer cells
  const auto cells = static_cast<int>(
      std::clamp(recipe.width_m * recipe.height_m / kLeastCellM2, 1000.0, 150000.0));
  const auto setting = [&](SettingKey key) { return static_cast<float>(recipe.settings[key]); };
  return {
      .frame = {recipe.width_m, recipe.height_m, recipe.settings["latitude.north"],
                recipe.settings["latitude.south"], cells},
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
               .climate = {.tilt_degrees = setting("climate.tilt"),
                           .warmth_c = setting("climate.warmth"),
                           .wetness = setting("climate.wetness"),
                           .season = static_cast<Season>(setting("climate.season")),
                           .jitter = setting("biomes.jitter")},
               .water = {.lake_amount = setting("lakes.amount"),
                         .largest_lake_share = setting("lakes.largest") / 100,
                         .density = setting("rivers.density"),
                         .width = setting("rivers.width"),
                         .meanders = setting("rivers.meanders"),
                         .deltas = setting("rivers.deltas"),
                         .fjords =
                             setting("coast.fjords") * std::min(1.F, setting("coast.fracture")),
                         .spring_height_m = setting("rivers.spring_height"),
                         .spring_rain_mm = setting("rivers.spring_moisture")}},
      .source_m = source_m_of(recipe),
      .source_erosion = setting("heightmap.erosion"),
  };
}

Shape shape_of(const Plan& plan) {
  return tectonic_shape(plan.frame, plan.tectonic, plan.seed["shape"]);
}

}  // namespace terrane
