#include "render/ice.hpp"

#include "climate/ice.hpp"
#include "render/floes.hpp"
#include "render/woods.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/ice.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr Colour kSnow = rgb(0xf6f8f8);
constexpr Colour kSnowyWoods = rgb(0xc6d6d4);
constexpr Colour kPack = rgb(0xd6e6f0);
constexpr Colour kFreshIce = rgb(0xc4deec);
constexpr Colour kFrozenStream = rgb(0x94bcd9);
constexpr Colour kIceTone{0.085F, 0.055F, 0.035F};

HWY_INLINE Floats frost_c(const Freezing& rule, const LocalClimate& climate, int x, int y) {
  return max(rule.lasting_c - load(climate.factors[kSummerC], x, y),
             rule.freezing_c - load(climate.factors[kTemperatureC], x, y) -
                 rule.phase * load(climate.swing_c, x, y));
}

/// How close the ice of seas and lakes lies, from 0 to 1. Empty if there is none.
Grid closeness_of(const LocalClimate& climate, const Waters& waters, Season season) {
  constexpr float kSolidPackC = 6;  // of frost; a lake has no swell, and closes much sooner
  constexpr float kSolidLakeC = 1;
  const Freezing sea(kSeaWater, season);
  const Freezing lake(kLakeWater, season);
  Grid closeness = waters.level_m.unset_like();
  for_each_vector(closeness.rect(), [&](int x, int y) HWY_ATTR {
    const Floats close =
        select(load(waters.level_m, x, y) == 0, frost_c(sea, climate, x, y) * (1 / kSolidPackC),
               frost_c(lake, climate, x, y) * (1 / kSolidLakeC));
    store(select(load(waters.shore_px, x + 1, y + 1) < waters.shrink, sqrt(saturate(close)), 0),
          closeness, x, y);
  });
  return terrane::range_of(closeness).most > 0 ? closeness : Grid();
}

void freeze_standing_water(Overlay& overlay, const Survey& survey, const Grid& closeness,
                           const Waters& waters) {
  const Floes floes = floes_of(survey, closeness);
  const Grid drifts = patchwork(survey, {2000, 11, 0.92F}, "drifts");
  overlay.prepare(closeness.rect());
  for_each_vector(closeness.rect(), [&](int x, int y) HWY_ATTR {
    const Mask sea = load(waters.level_m, x, y) == 0;
    const Floats close = load(closeness, x, y);
    // The shoreline's ink stays, or a frozen coast would be lost in the snow.
    const Floats offshore =
        ramp(-0.1F, -1.1F, load(waters.shore_px, x + 1, y + 1) * (1 / waters.shrink));
    const Floats sheet = select(sea, 0, ramp(0.8F, 1, close));
    const Floats tone = load(floes.tone, x, y) * (1 - 0.6F * sheet) + 0.16F * load(drifts, x, y);
    const Colours ice = tinted(select(sea, Colours(kPack), Colours(kFreshIce)), kIceTone, tone);
    const Floats cover = offshore * blend(load(floes.cover, x, y), 1, sheet);
    lay(ice, cover, overlay, x, y);
  });
}

void freeze_rivers(Overlay& overlay, const LocalClimate& climate, const Waters& waters,
                   Season season) {
  const Freezing rule(kRiverWater, season);
  const float per_degree = std::clamp(1000 / waters.pixel_m, 1.F, 30.F);
  for_each_vector(waters.river_px.rect(), [&](int x, int y) HWY_ATTR {
    const Floats river = load(waters.river_px, x, y);
    if (none(river < 0.6F)) return;
    const Floats frozen = saturate(0.5F + frost_c(rule, climate, x, y) * per_degree);
    if (none(frozen > 0)) return;
    overlay.prepare(waters.river_px.rect());
    const Floats ashore =
        ramp(-1.1F, -0.1F, load(waters.shore_px, x + 1, y + 1) * (1 / waters.shrink));
    const Colours sheet = tinted(kFreshIce, kIceTone, 0.4F * load(waters.ripples, x, y));
    // In a glacier, a river is no more than a trace.
    const Floats buried =
        ramp(kGlacierSummerC, kGlacierSummerC - 2, load(climate.factors[kSummerC], x, y));
    const Colours ice = blend(kFrozenStream, sheet, max(ramp(-1, -2.5F, river), buried));
    lay(ice, frozen * ashore * ramp(0.6F, 0, river), overlay, x, y);
  });
}

}  // namespace

void paint_snow(Canvas& canvas, const Survey& survey, const LocalClimate& climate,
                const Grid& trees, const Relief& relief) {
  const Season season = survey.world().base().climate.params.season;
  if (season == Season::kYear) return;
  const Freezing rule(kDryLand, season);
  const auto pixel_m = static_cast<float>(survey.view().pixel_m());
  const float border_c = std::clamp(std::sqrt(pixel_m) / 9, 0.8F, 4.F);
  const float closeness = terrane::smoothstep(kWoodsPixelM, 10, pixel_m);
  const Grid drifts = patchwork(survey, {900, 9, 0.8F}, "snow");
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    // It lingers in hollows and in shade, and slides off cliffs.
    const Floats cold_c = frost_c(rule, climate, x, y) - 2 +
                          1.2F * (load(relief.hollow, x, y) - load(relief.light, x, y)) +
                          load(drifts, x, y);
    const Floats lying = saturate(0.5F + cold_c * (1 / border_c)) *
                         (0.65F + 0.34F * ramp(30, 260, load(climate.factors[kRainMm], x, y))) *
                         (1 - 0.8F * closeness * ramp(0.7F, 1.1F, load(relief.slope, x, y)));
    const Colours snow = blend(kSnow, kSnowyWoods, load(trees, x, y) * (0.8F - 0.6F * closeness));
    store(blend(load(canvas, x, y), snow, lying), canvas, x, y);
  });
}

void paint_ice(Overlay& overlay, const Survey& survey, const LocalClimate& climate,
               const Waters& waters) {
  const Season season = survey.world().base().climate.params.season;
  if (season == Season::kYear &&
      terrane::range_of(climate.factors[kSummerC]).least > kGlacierSummerC + 1)
    return;
  const Grid closeness = closeness_of(climate, waters, season);
  if (!closeness.empty()) freeze_standing_water(overlay, survey, closeness, waters);
  if (!waters.river_px.empty()) freeze_rivers(overlay, climate, waters, season);
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(paint_snow);
HWY_EXPORT(paint_ice);

bool may_freeze(const Survey& survey, float level_m) {
  const Climate& climate = survey.world().base().climate;
  const Freezing rule(level_m == 0 ? kSeaWater : kLakeWater, climate.params.season);
  const float allowance_c = 1 + 3 * climate.params.jitter;  // for all that a view adds
  const auto cell = [](double base_px) { return floor_to_int(base_px / kCellPixels); };
  const Axes& axes = survey.base_axes();
  for (int y = cell(axes.y.front()); y <= cell(axes.y.back()); ++y) {
    for (int x = cell(axes.x.front()); x <= cell(axes.x.back()); ++x) {
      const float mean_c =
          climate.sea_level_temperature_c.clamped(x, y) - kLapseCPerM * std::max(0.F, level_m);
      if (rule.frost_c(mean_c, climate.swing_c.clamped(x, y)) > -allowance_c) return true;
    }
  }
  return false;
}

void paint_snow(Canvas& canvas, const Survey& survey, const LocalClimate& climate,
                const Grid& trees, const Relief& relief) {
  HWY_DYNAMIC_DISPATCH(paint_snow)(canvas, survey, climate, trees, relief);
}

void paint_ice(Overlay& overlay, const Survey& survey, const LocalClimate& climate,
               const Waters& waters) {
  HWY_DYNAMIC_DISPATCH(paint_ice)(overlay, survey, climate, waters);
}

}  // namespace terrane
#endif
