#include "climate/local.hpp"

#include "climate/climate.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "climate/local.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

/// The base knows the distance from the sea only as a smooth contour. Creeks and spits fray it
/// near the coast, and the tide runs further up beside rivers.
HWY_INLINE Floats frayed_inland_km(Floats inland_km, Floats vagary, Floats dampness) {
  constexpr float kCoastKm = 12;
  // Folding the vagary keeps its fine octaves strong, where scaling it would favour the broad ones.
  const Floats phase = 1.1F * vagary + 0.25F;
  const Floats creeks = 1 - 4 * abs(phase - floor(phase) - 0.5F);
  return inland_km * (1 + 0.1F * vagary) +
         clamp(inland_km, 0, kCoastKm) * (0.45F * creeks - 0.4F * dampness);
}

}  // namespace

/// Overwrites the locale's grids with local values, `dampness` with moisture and `mean_height_m`
/// with the summer's temperature.
void localise(Locale& at, Grid& winter_c) {
  // Ground this far above its surroundings gets twice the rain.
  constexpr float kDoublingHeightM = 3600;
  constexpr float kRiverbankMm = 380;  // from mist and floods
  for_each_vector(at.ground_m.rect(), [&](int x, int y) HWY_ATTR {
    const Floats vagary = load(at.vagary, x, y);
    const Floats height = max(load(at.ground_m, x, y), 0);
    const Floats temperature =
        load(at.sea_level_temperature_c, x, y) - height * kLapseCPerM + 0.8F * vagary;
    const Floats exposure = (height - load(at.mean_height_m, x, y)) * (1 / kDoublingHeightM);
    const Floats dampness = max(load(at.dampness, x, y), 0);
    const Floats rain =
        max(load(at.rain_mm, x, y), 1) * clamp(1 + exposure - 0.16F * vagary, 0.4F, 2) +
        kRiverbankMm * dampness;
    store(temperature, at.sea_level_temperature_c, x, y);
    const Floats swing = abs(load(at.swing_c, x, y));
    store(temperature + swing, at.mean_height_m, x, y);
    store(temperature - swing, winter_c, x, y);
    store(rain, at.rain_mm, x, y);
    store(rain / (kLeastThirstMm + kThirstMmPerC * max(temperature, 0)), at.dampness, x, y);
    store(load(at.ruggedness, x, y) * max(1 + 0.45F * vagary, 0), at.ruggedness, x, y);
    store(frayed_inland_km(load(at.inland_km, x, y), vagary, dampness), at.inland_km, x, y);
  });
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(localise);

Grid refined_vagary(Grid vagary, const Axes& axes, int level, float jitter, Seed seed) {
  constexpr float kGain = 0.74F;
  float amplitude = 0.44F * jitter;
  // The last is four pixels long. One that a view could show but left out would move its borders
  // on zooming in.
  for (int octave = 0; octave <= level + 1; ++octave) {
    add_noise(vagary, axes, std::ldexp(8.0, -octave), amplitude, seed[octave]);
    amplitude *= kGain;
  }
  return vagary;
}

LocalClimate local_climate(Locale locale) {
  LocalClimate local;
  local.factors[kWinterC] = locale.ground_m.unset_like();
  HWY_DYNAMIC_DISPATCH(localise)(locale, local.factors[kWinterC]);
  local.factors[kSummerC] = std::move(locale.mean_height_m);
  local.factors[kTemperatureC] = std::move(locale.sea_level_temperature_c);
  local.factors[kMoisture] = std::move(locale.dampness);
  local.factors[kHeightM] = std::move(locale.ground_m);
  local.factors[kRuggedness] = std::move(locale.ruggedness);
  local.factors[kInlandKm] = std::move(locale.inland_km);
  local.factors[kRainMm] = std::move(locale.rain_mm);
  local.swing_c = std::move(locale.swing_c);
  local.vagary = std::move(locale.vagary);
  return local;
}

}  // namespace terrane
#endif
