#include "render/waters.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/waters.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr Colour kInk = rgb(0x35668c);
constexpr Colour kStream = rgb(0x3f7fb5);
constexpr Colour kShallows = rgb(0xb4dfe0);
constexpr Colour kRiver = rgb(0x86bfd8);

/// A point on a reach's Hermite curve, as a step from its start.
Vec2 curve_at(const Reach& reach, float t) {
  const Vec2 step = reach.line.step();
  const Vec2 pull =
      (reach.from_heading * (1 - t) - reach.to_heading * t) * (length(step) * t * (1 - t));
  return step * (t * t * (3 - 2 * t)) + pull;
}

HWY_INLINE Colours depth_colour(Floats depth_m) {
  const Floats root = sqrt(sqrt(depth_m));  // spreads the shallows, where the eye looks
  Colours colour = blend(kShallows, rgb(0x93cbda), ramp(0.5F, 2.2F, root));
  colour = blend(colour, rgb(0x74b2d0), ramp(2.2F, 3.7F, root));
  colour = blend(colour, rgb(0x5595c0), ramp(3.7F, 6.3F, root));
  colour = blend(colour, rgb(0x3c73a4), ramp(6.3F, 8.2F, root));
  return blend(colour, rgb(0x27507f), ramp(8.2F, 9.4F, root));
}

}  // namespace

Grid river_distance(Grid bank_px, std::span<const Reach> rivers, float pixel_m,
                    float least_discharge_m3s) {
  constexpr int kPieces = 3;
  constexpr float kWidestLinePx = 2.6F;  // anything wider has banks of its own
  for (const Reach& reach : rivers) {
    const float true_half = reach.half_width_px(pixel_m);
    if (true_half > 2 * kWidestLinePx) continue;
    const float rank = portable_log2(reach.discharge_m3s / least_discharge_m3s);
    const float half = std::clamp(true_half, std::min(1.6F, 0.1F + 0.15F * rank), kWidestLinePx);
    Vec2 from = reach.line.from;
    for (int piece = 1; piece <= kPieces; ++piece) {
      const Vec2 to =
          reach.line.from + snapped(curve_at(reach, static_cast<float>(piece) / kPieces));
      stamp(bank_px.rect(), {from, to}, half + 1,
            [&](int x, int y, Floats distance, Floats) HWY_ATTR {
              const Floats known = load(bank_px, x, y);
              store(select(distance < half + 1, min(known, distance - half), known), bank_px, x, y);
            });
      from = to;
    }
  }
  return bank_px;
}

void paint_waters(Canvas& canvas, const Waters& waters) {
  const float per_shore_px = 1 / waters.shrink;
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    Colours colour = load(canvas, x, y);
    Floats river = 9;
    if (!waters.river_px.empty()) {
      river = load(waters.river_px, x, y);
      const Colours open =
          blend(blend(kRiver, kShallows, 0.6F), kRiver, smoothstep(-1, -11, river));
      colour =
          blend(colour, blend(kStream, open, ramp(-0.9F, -2.4F, river)), ramp(0.6F, -0.5F, river));
    }
    const Floats level_px = load(waters.shore_px, x, y);
    const Floats shore = level_px * per_shore_px;
    const Mask near_water = shore < 1.5F;
    if (!none(near_water)) {
      const Floats depth = max(load(waters.level_m, x, y) - load(waters.ground_m, x, y), 0);
      const Floats light = clamp(load(waters.relief.light, x, y), -0.7F, 0.4F);
      Colours water = tinted(depth_colour(depth), {0.3F, 0.24F, 0.17F}, light);
      water = blend(water, kShallows, 0.4F * square(ramp(-9, 0, level_px)));
      const Floats mouth = ramp(-2.4F, -0.9F, river);  // no shoreline is drawn across a wide river
      const Floats line = mouth * max(1 - abs(shore + 0.15F), 0);
      const Floats cover = blend(ramp(0.5F, -9, shore), ramp(0.5F, -0.5F, shore), mouth);
      const Colours beneath =
          select(river < -0.9F, colour, blend(colour, water, ramp(0, -1, shore)));
      colour = select(near_water, blend(blend(beneath, water, cover), kInk, 0.8F * line), colour);
    }
    store(colour, canvas, x, y);
  });
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(river_distance);
HWY_EXPORT(paint_waters);

Grid river_distance(Grid bank_px, std::span<const Reach> rivers, float pixel_m,
                    float least_discharge_m3s) {
  return HWY_DYNAMIC_DISPATCH(river_distance)(std::move(bank_px), rivers, pixel_m,
                                              least_discharge_m3s);
}

void paint_waters(Canvas& canvas, const Waters& waters) {
  HWY_DYNAMIC_DISPATCH(paint_waters)(canvas, waters);
}

}  // namespace terrane
#endif
