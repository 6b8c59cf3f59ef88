#include "render/mix.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/mix.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr Colour kBare = rgb(0xd6cfba);
constexpr Colour kInk = rgb(0x35668c);
constexpr Colour kStream = rgb(0x3470ac);
constexpr Colour kShadedStream = rgb(0x5c9fd6);

/// Warm light and cool shade.
HWY_INLINE Colours shaded(const Colours& plain, Floats light) {
  constexpr Colour kShade{0.53F, 0.48F, 0.36F};
  constexpr Colour kSun{0.26F, 0.21F, 0.1F};
  constexpr Colour kGlare = rgb(0xfffcf0);
  // Snow cannot get much brighter, so its shade starts earlier instead.
  const Floats snow = ramp(190, 235, plain.blue);
  const Floats bright = max(light, 0);
  const Floats gain = bright * square(ramp(300, 170, plain.green));
  const Colours lit =
      blend(tinted(plain, kSun, gain), kGlare, (0.32F + 0.45F * snow) * min(bright, 1));
  return tinted(lit, kShade, clamp(light, -1.5F, 0) - 0.09F * snow * saturate(1 - 1.4F * bright));
}

HWY_INLINE Colours water_at(const Planes& planes, const Look& look, int x, int y) {
  constexpr Colour kMurk = rgb(0x6ba4c8);
  constexpr Colour kBed = rgb(0xd4e2c6);
  constexpr Colour kGreener{0.08F, -0.04F, 0.16F};
  constexpr Colour kBluer{-0.42F, -0.3F, -0.1F};
  const float seen = std::min(1.F, 2 * look.water_clarity);
  Colours water = load(planes.water, x, y);
  if (look.water_clarity < 0.5F) water = blend(kMurk, water, seen);
  if (look.water_clarity > 0.5F) {
    water = blend(water, kBed,
                  1.5F * (look.water_clarity - 0.5F) * ramp(9, 0, load(planes.depth_root, x, y)));
  }
  if (look.water_tint != 0)
    water = tinted(water, look.water_tint < 0 ? kGreener : kBluer, look.water_tint);
  return tinted(water, {0.24F, 0.19F, 0.13F},
                load(planes.light, x, y) * (look.seabed_relief * seen));
}

}  // namespace

Canvas mix(const Planes& planes, const Look& look) {
  const Waters& waters = planes.waters;
  Canvas canvas = Canvas::unset_like(planes.light);
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    const Floats shore = load(waters.to_shore_px, x, y);
    if (!waters.has_land || all(shore < -1.1F))
      return store(water_at(planes, look, x, y), canvas, x, y);
    Colours colour = shaded(blend(kBare, load(planes.cover, x, y), look.biomes),
                            load(planes.light, x, y) * look.relief);
    const Floats river = load(waters.river_px, x, y);
    if (none(river < 0.6F) && none(shore < 1)) return store(colour, canvas, x, y);

    const Colours water = water_at(planes, look, x, y);
    // A dark line would be lost in shaded forest.
    const Colours stream = blend(kStream, kShadedStream, ramp(150, 105, colour.green));
    const Floats wide = ramp(-1.2F, -2.3F, river);
    colour = blend(colour, blend(stream, water, wide), look.rivers * ramp(0.6F, -0.5F, river));
    colour = select(shore < -0.5F, water, blend(colour, water, ramp(0.5F, -0.5F, shore)));
    const Floats line = (1 - wide * look.rivers) * max(1 - abs(shore + 0.1F), 0);
    store(select(shore < -1.1F, water, blend(colour, kInk, 0.8F * look.shoreline * line)), canvas,
          x, y);
  });
  const Overlay& overlay = planes.overlay;
  for_each_vector(overlay.opacity.rect(), [&](int x, int y) HWY_ATTR {
    const Colours under = load(canvas, x, y) * (1 - look.biomes * load(overlay.opacity, x, y));
    const Colours over = load(overlay.colours, x, y) * look.biomes;
    store({under.red + over.red, under.green + over.green, under.blue + over.blue}, canvas, x, y);
  });
  return canvas;
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(mix);

Canvas mix(const Planes& planes, const Look& look) {
  return HWY_DYNAMIC_DISPATCH(mix)(planes, look);
}

}  // namespace terrane
#endif
