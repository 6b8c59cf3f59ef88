#include "world/weather.hpp"

#include "core/water_kind.hpp"
#include "world/painted_biomes.hpp"

namespace terrane {

LocalClimate climate_of(const Survey& survey, Grid ground_m) {
  const Base& base = survey.world().base();
  const BaseSampler& sampler = survey.sampler();
  return local_climate({
      .sea_level_temperature_c = sampler.smooth(base.climate.sea_level_temperature_c),
      .swing_c = sampler.smooth(base.climate.swing_c),
      .rain_mm = sampler.smooth(base.climate.rain_mm),
      .mean_height_m = sampler.smooth(base.climate.mean_height_m),
      .ruggedness = sampler.smooth(base.ruggedness),
      .inland_km = sampler.smooth(base.inland_km),
      .ground_m = std::move(ground_m),
      .dampness = survey.grid(kDampness),
      .vagary =
          refined_vagary(sampler.smooth(base.climate.vagary), survey.base_axes(),
                         survey.view().level(), base.climate.params.jitter, base.seed["vagary"]),
  });
}

ByteGrid biomes_of(const Survey& survey) {
  const ByteGrid water = survey.water();
  ByteGrid ids = classify_biomes(survey.world().biomes(),
                                 climate_of(survey, survey.ground_m()).factors, water);
  paint_over(ids, survey, water);
  return ids;
}

ByteGrid koppen_of(const Survey& survey) {
  const ByteGrid water = survey.water();
  ByteGrid ids = Seasons(survey).koppen_ids();
  for_each_pixel(ids.rect(), [&](int x, int y) {
    if (water(x, y) == kSeaWater) ids(x, y) = 0;
  });
  return ids;
}

Seasons::Seasons(const Survey& survey, LocalClimate climate)
    : climate_(std::move(climate)),
      july_rain_(survey.sampler().smooth(survey.world().base().climate.july_rain)),
      january_rain_(survey.sampler().smooth(survey.world().base().climate.january_rain)) {
  // Borders that depend on when the rain falls are as ragged as the others.
  for_each_pixel(july_rain_.rect(), [&](int x, int y) {
    const float july = std::max(0.F, july_rain_(x, y));
    const float january = std::max(0.F, january_rain_(x, y));
    const float moved = std::clamp(0.15F * climate_.vagary(x, y), -1.F, 1.F) *
                        std::min({july, january, std::abs(july - january)});
    july_rain_(x, y) = july + moved;
    january_rain_(x, y) = january - moved;
  });
}

Year Seasons::year(int x, int y) const {
  const bool northern = climate_.swing_c(x, y) >= 0;
  return {.summer_c = climate_.factors[kSummerC](x, y),
          .winter_c = climate_.factors[kWinterC](x, y),
          .rain_mm = rain_mm(Season::kYear, x, y),
          .summer_rain_mm = rain_mm(northern ? Season::kSummer : Season::kWinter, x, y),
          .winter_rain_mm = rain_mm(northern ? Season::kWinter : Season::kSummer, x, y)};
}

ByteGrid Seasons::koppen_ids() const {
  ByteGrid ids = ByteGrid::unset(july_rain_.width(), july_rain_.height());
  for_each_pixel(ids.rect(), [&](int x, int y) { ids(x, y) = koppen_id(year(x, y)); });
  return ids;
}

float Seasons::temperature_c(Season season, int x, int y) const {
  const float mean_c = climate_.factors[kTemperatureC](x, y);
  if (season == Season::kSummer) return mean_c + climate_.swing_c(x, y);
  return season == Season::kWinter ? mean_c - climate_.swing_c(x, y) : mean_c;
}

float Seasons::rain_mm(Season season, int x, int y) const {
  const float yearly_mm = climate_.factors[kRainMm](x, y);
  if (season == Season::kYear) return yearly_mm;
  if (season == Season::kSummer) return yearly_mm / 12 * july_rain_(x, y);
  if (season == Season::kWinter) return yearly_mm / 12 * january_rain_(x, y);
  return yearly_mm / 12 * std::max(0.F, 2 - (july_rain_(x, y) + january_rain_(x, y)) / 2);
}

}  // namespace terrane
