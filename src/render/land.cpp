#include "render/land.hpp"

#include "core/filter.hpp"
#include "render/woods.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/land.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

/// A limit as a ramp: factor × gain + offset runs from 0 to 1 across the border.
struct Fade {
  Factor factor;
  float gain;
  float offset;
};

struct Wash {
  const Biome* biome;
  std::vector<Fade> fades;
};

/// The rules that can show in a block. Borders narrow on zooming in, as the ragged line emerges.
std::vector<Wash> washes_for(const Factors& factors, float pixel_m) {
  const float softness = std::clamp(portable_pow(pixel_m / 1000, 0.16F), 0.3F, 1.2F);
  std::array<Range, kFactorCount> ranges;
  for (int i = 0; i < kFactorCount; ++i) ranges[i] = range_of(factors[i]);
  std::vector<Wash> washes;
  for (const Biome& biome : biomes()) {
    Wash wash{&biome, {}};
    bool shows = !biome.marine;
    for (const Limit& limit : biome.limits) {
      const float width =
          limit.factor == kTemperatureC ? (limit.value < -5 ? 2.F : 4.F) : 0.5F * limit.value;
      const float gain = limit.sign / (width * softness);
      const float offset = 0.5F - limit.value * gain;
      const auto [least, most] = ranges[limit.factor];
      shows = shows && std::max(least * gain + offset, most * gain + offset) > 0;
      if (std::min(least * gain + offset, most * gain + offset) < 1)
        wash.fades.push_back({limit.factor, gain, offset});
    }
    if (shows) washes.push_back(wash);
  }
  return washes;
}

}  // namespace

Grid paint_biomes(Canvas& canvas, const Factors& factors, const Relief& relief, float pixel_m) {
  constexpr Colour kLush{-0.13F, -0.04F, -0.1F};
  const std::vector<Wash> washes = washes_for(factors, pixel_m);
  Grid trees = Grid::unset(canvas.rect().width, canvas.rect().height);
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    Colours colour = Colour{};
    Floats wooded;
    for (const Wash& wash : washes) {
      Floats share = 1;
      for (const Fade& fade : wash.fades) {
        share = share * saturate(load(factors[fade.factor], x, y) * fade.gain + fade.offset);
      }
      colour = blend(colour, wash.biome->colour, share * wash.biome->cover);
      wooded = blend(wooded, wash.biome->trees, share * wash.biome->cover);
    }
    // Growth is richer in the folds of the land than on its ridges.
    store(tinted(colour, kLush, load(relief.hollow, x, y) * min(wooded * 6, 1)), canvas, x, y);
    store(wooded, trees, x, y);
  });
  return trees;
}

void paint_surface(Canvas& canvas, Grid& trees, const Survey& survey, const Factors& factors,
                   const Relief& relief) {
  constexpr Colour kRock = rgb(0x8f8880);
  constexpr Colour kSand = rgb(0xeee0b8);
  constexpr Colour kTurf{0.05F, 0.025F, 0.035F};
  const auto pixel_m = static_cast<float>(survey.view().pixel_m());
  const Grid mottles = patchwork(survey, {1024, 12, 0.93F}, "mottle");
  const Grid water_level_m = survey.water_level_m();
  const Grid rockiness = survey.rockiness();
  const float closeness = terrane::smoothstep(kWoodsPixelM, 40, pixel_m);
  const float bare_slope = terrane::blend(0.58F, 0.85F, terrane::smoothstep(200, 10, pixel_m));
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    const Floats mottle = load(mottles, x, y);
    Colours colour = tinted(load(canvas, x, y), kTurf,
                            mottle * closeness * ramp(-9, -6, load(factors[kTemperatureC], x, y)));
    const Floats slope = load(relief.slope, x, y) * (1 + 0.2F * mottle);
    const Floats rock = closeness * smoothstep(bare_slope, 1.45F * bare_slope, slope);
    colour = blend(colour, Colours(kRock) * (1 + 0.09F * mottle - 0.5F * load(relief.hollow, x, y)),
                   0.85F * rock);

    const Floats height = load(factors[kHeightM], x, y) - load(water_level_m, x, y);
    const Floats tide = 0.3F * (1 + 0.2F * mottle) * (1.5F - load(rockiness, x, y));
    const Floats beach = closeness * smoothstep(0.08F, -0.05F, height - tide) *
                         ramp(-0.3F, -0.1F, height) * ramp(9, 5, load(factors[kInlandKm], x, y));
    store(blend(colour, Colours(kSand) * (1 + 0.015F * mottle), 0.9F * beach), canvas, x, y);
    store(load(trees, x, y) * (1 - rock) * (1 - beach), trees, x, y);
  });
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(paint_biomes);
HWY_EXPORT(paint_surface);

Grid paint_land_cover(Canvas& canvas, const Survey& survey, const Factors& factors,
                      const Relief& relief) {
  const auto pixel_m = static_cast<float>(survey.view().pixel_m());
  Grid trees = HWY_DYNAMIC_DISPATCH(paint_biomes)(canvas, factors, relief, pixel_m);
  if (pixel_m < kWoodsPixelM)
    HWY_DYNAMIC_DISPATCH(paint_surface)(canvas, trees, survey, factors, relief);
  return trees;
}

}  // namespace terrane
#endif
