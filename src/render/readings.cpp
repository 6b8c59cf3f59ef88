#include "render/readings.hpp"

#include "core/water_kind.hpp"
#include "render/themes.hpp"
#include "world/painted_biomes.hpp"
#include "world/weather.hpp"

namespace terrane {
namespace {

/// Rivers count as land, as they do for biomes.
ByteGrid standing_water(const Waters& waters) {
  ByteGrid kinds = ByteGrid::unset(waters.level_m.width(), waters.level_m.height());
  for (int y = 0; y < kinds.height(); ++y) {
    const float* shore_px = waters.to_shore_px.row(y);
    const float* level_m = waters.level_m.row(y);
    std::uint8_t* row = kinds.row(y);
    for (int x = 0, width = kinds.width(); x < width; ++x) {
      const WaterKind wet = level_m[x] == 0 ? kSeaWater : kLakeWater;
      row[x] = shore_px[x] > 0 ? kDryLand : wet;
    }
  }
  return kinds;
}

}  // namespace

Readings::Readings(const Survey& survey, LocalClimate climate, const Waters& waters) {
  const World& world = survey.world();
  const ByteGrid water = standing_water(waters);
  ByteGrid ids = classify_biomes(world.biomes(), climate.factors, water);
  paint_over(ids, survey, water);
  biome = as_numbers(ids);

  const Season season = world.base().climate.params.season;
  const bool needs_seasons = waters.has_land || season != Season::kYear;
  warmth = climate.factors[kTemperatureC];
  wetness = climate.factors[kRainMm];
  if (needs_seasons) {
    const Seasons seasons(survey, std::move(climate));
    if (waters.has_land) koppen = as_numbers(seasons.koppen_ids());
    if (season != Season::kYear) {
      for_each_pixel(ids.rect(), [&](int x, int y) {
        warmth(x, y) = seasons.temperature_c(season, x, y);
        wetness(x, y) = seasons.rain_mm(season, x, y);
      });
    }
  }
  to_places(warmth, theme_of("temperature", world).legend.bars[0].scale);
  to_places(wetness, theme_of("precipitation", world).legend.bars[0].scale);
}

}  // namespace terrane
