#include "world/weather.hpp"

namespace terrane {

LocalClimate climate_of(const Survey& survey, Grid ground_m) {
  const Base& base = survey.world().base();
  const BaseSampler& sampler = survey.sampler();
  return local_climate({
      .sea_level_temperature_c = sampler.smooth(base.climate.sea_level_temperature_c),
      .rain_mm = sampler.smooth(base.climate.rain_mm),
      .mean_height_m = sampler.smooth(base.climate.mean_height_m),
      .ruggedness = sampler.smooth(base.ruggedness),
      .inland_km = sampler.smooth(base.inland_km),
      .ground_m = std::move(ground_m),
      .dampness = survey.grid(kDampness),
      .vagary = refined_vagary(sampler.smooth(base.climate.vagary), survey.base_axes(),
                               survey.view().level(), base.seed["vagary"]),
  });
}

ByteGrid biomes_of(const Survey& survey) {
  return classify_biomes(climate_of(survey, survey.ground_m()).factors, survey.water());
}

}  // namespace terrane
