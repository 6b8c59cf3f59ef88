#include "world/terrain_version.hpp"

#include "core/error.hpp"
#include "terrain/random_land.hpp"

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

ShapeParams shape_params_of(const Recipe& recipe) {
  const auto setting = [&](SettingKey key) { return static_cast<float>(recipe.settings[key]); };
  const float land_share = setting("land.share") / 100;
  const auto continents = static_cast<int>(setting("land.continents"));
  const float fracture = setting("coast.fracture");
  const ReliefParams relief{.mountain_height = setting("mountains.height"),
                            .plain_width_km = setting("coast.plain_width"),
                            .shelf_width_km = setting("coast.shelf_width"),
                            .land_rise = setting("coast.land_rise"),
                            .seabed_fall = setting("coast.seabed_fall")};
  if (recipe.mode == "tectonic") {
    return TectonicParams{land_share, continents, static_cast<int>(setting("plates.count")),
                          fracture, relief};
  }
  if (recipe.mode == "noise") {
    return FractalParams{.land_share = land_share,
                         .continents = continents,
                         .fracture = fracture,
                         .scale_km = setting("noise.scale"),
                         .octaves = static_cast<int>(setting("noise.octaves")),
                         .persistence = setting("noise.persistence"),
                         .lacunarity = setting("noise.lacunarity"),
                         .continent_bias = setting("noise.continent_bias"),
                         .ocean_carving = setting("noise.ocean_carving"),
                         .warp = setting("noise.warp"),
                         .redistribution = setting("noise.redistribution"),
                         .sea_level_m = setting("noise.sea_level"),
                         .island_falloff = setting("noise.island_falloff"),
                         .valleys = setting("noise.valleys"),
                         .relief = relief};
  }
  if (recipe.mode == "guided") {
    return GuidedParams{recipe.masks.empty() ? random_map_of(recipe) : recipe.masks, fracture,
                        relief};
  }
  if (recipe.mode == "flat")
    return FlatParams{setting("flat.height"), setting("flat.texture"), fracture};
  return {};
}

ErosionParams erosion_of(const Recipe& recipe) {
  ErosionParams erosion{.passes = 4,
                        .concavity = 0.56F,
                        .plain_rise_m = 70,
                        .uplift_rise_m = 1550,
                        .least_share = 0.15F};
  // The usual least slope would heap a plain with no coast into a hill.
  if (recipe.mode == "flat") erosion.least_share = 0.002F;
  return erosion;
}

}  // namespace

Frame frame_of(const Recipe& recipe) {
  constexpr double kLeastCellM2 = 16;  // only a heightmap of a field or less has fewer cells
  const auto cells = static_cast<int>(
      std::clamp(recipe.width_m * recipe.height_m / kLeastCellM2, 1000.0, 150000.0));
  return {recipe.width_m, recipe.height_m, recipe.settings["latitude.north"],
          recipe.settings["latitude.south"], cells};
}

std::vector<Mask> random_map_of(const Recipe& recipe) {
  return random_land_map(frame_of(recipe), static_cast<int>(recipe.settings["land.continents"]),
                         static_cast<float>(recipe.settings["land.share"] / 100),
                         Seed()[recipe.seed]["land map"]);
}

Mask random_shape_of(const Recipe& recipe, int number) {
  return random_land_shape(frame_of(recipe),
                           static_cast<float>(recipe.settings["land.share"] / 100),
                           Seed()[recipe.seed]["land shape"][number]);
}

Plan plan_of(const Recipe& recipe) {
  recipe.check();
  require(recipe.terrain_version == kTerrainVersion, "an unknown terrain version");
  const auto setting = [&](SettingKey key) { return static_cast<float>(recipe.settings[key]); };
  const float lake_share = recipe.mode == "flat" ? 0.15F : 1;  // all of a plain could hold one
  return {
      .frame = frame_of(recipe),
      .seed = Seed()[recipe.seed],
      .shape = shape_params_of(recipe),
      .base = {.erosion = erosion_of(recipe),
               .climate = {.tilt_degrees = setting("climate.tilt"),
                           .spin = static_cast<Spin>(setting("climate.spin")),
                           .warmth_c = setting("climate.warmth"),
                           .wetness = setting("climate.wetness"),
                           .season = static_cast<Season>(setting("climate.season")),
                           .jitter = setting("biomes.jitter")},
               .water = {.lake_amount = setting("lakes.amount") * lake_share,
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
  const Seed seed = plan.seed["shape"];
  if (const auto* noise = std::get_if<FractalParams>(&plan.shape))
    return fractal_shape(plan.frame, *noise, seed);
  if (const auto* guided = std::get_if<GuidedParams>(&plan.shape))
    return guided_shape(plan.frame, *guided, seed);
  if (const auto* flat = std::get_if<FlatParams>(&plan.shape))
    return flat_shape(plan.frame, *flat, seed);
  require(std::holds_alternative<TectonicParams>(plan.shape), "a heightmap has no generated shape");
  return tectonic_shape(plan.frame, std::get<TectonicParams>(plan.shape), seed);
}

}  // namespace terrane
