#include "render/waters.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/waters.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr Colour kInk = rgb(0x35668c);
constexpr Colour kStream = rgb(0x3470ac);
constexpr Colour kShadedStream = rgb(0x5c9fd6);
constexpr Colour kShallows = rgb(0xb4dfe0);
constexpr Colour kRiver = rgb(0x7db6d1);
constexpr float kRiverLevelsPixelM = 30;

HWY_INLINE Colours depth_colour(Floats depth_m) {
  const Floats root = sqrt(sqrt(depth_m));  // spreads the shallows, where the eye looks
  Colours colour = blend(kShallows, rgb(0x93c8d8), ramp(0.3F, 1.7F, root));
  colour = blend(colour, rgb(0x82bdd6), ramp(1.7F, 3.4F, root));
  colour = blend(colour, rgb(0x639ec5), ramp(3.4F, 4.4F, root));
  colour = blend(colour, rgb(0x568ebb), ramp(4.4F, 7.0F, root));
  return blend(colour, rgb(0x2c5688), ramp(7.0F, 9.0F, root));
}

/// The true distance to the shore, from the field and its slope, which wiggles have made uneven.
HWY_INLINE Floats shore_distance(const Grid& field, int x, int y) {
  const Floats east = load(field, x + 2, y + 1) - load(field, x, y + 1);
  const Floats south = load(field, x + 1, y + 2) - load(field, x + 1, y);
  return 2 * load(field, x + 1, y + 1) / sqrt(square(east) + square(south) + 0.02F);
}

}  // namespace

/// `bank_px` holds the true banks of wide rivers.
Grid draw_rivers(Grid bank_px, std::span<const Reach> rivers, float pixel_m,
                 float least_discharge_m3s) {
  constexpr float kWidestLinePx = 2.6F;  // anything wider has banks of its own
  for (const Reach& reach : rivers) {
    const float true_half = reach.half_width_px(pixel_m);
    if (true_half > 2 * kWidestLinePx) continue;
    // A drawn river's rank only keeps it in view.
    const float rank =
        portable_log2((reach.mark == 0 ? reach.rank_m3s
                                       : std::max(reach.discharge_m3s, 4 * least_discharge_m3s)) /
                      least_discharge_m3s);
    // A bold line would clot the loops of a meander.
    const bool winds = reach.wound || (reach.silted && true_half > 0.12F);
    const float boldest = winds ? std::min(1.6F, 0.5F + true_half) : 1.6F;
    const float half = std::clamp(true_half, std::min(boldest, 0.2F + 0.14F * rank), kWidestLinePx);
    for (const Segment& piece : reach.curve()) {
      stamp(bank_px.rect(), piece, half + 1, [&](int x, int y, Floats distance, Floats) HWY_ATTR {
        const Floats known = load(bank_px, x, y);
        store(select(distance < half + 1, min(known, distance - half), known), bank_px, x, y);
      });
    }
  }
  return bank_px;
}

Plane river_levels_m(const PixelRect& area, std::span<const Reach> rivers, float pixel_m) {
  if (pixel_m >= kRiverLevelsPixelM) return {};
  Grid nearest(area.width, area.height, 1e9F);
  Plane levels{Grid(area.width, area.height)};
  for (const Reach& reach : rivers) {
    const float radius = Reach::kBankSlack * reach.half_width_px(pixel_m) + 2;
    stamp(area, reach.line, radius, [&](int x, int y, Floats distance, Floats along) HWY_ATTR {
      const Mask nearer = distance < min(load(nearest, x, y), radius);
      const Floats level_m = blend(reach.from_level_m, reach.to_level_m, saturate(along));
      store(select(nearer, distance, load(nearest, x, y)), nearest, x, y);
      store(select(nearer, level_m, load(levels, x, y)), levels.grid, x, y);
    });
  }
  return levels;
}

void paint_waters(Canvas& canvas, const Waters& waters) {
  const float afar = terrane::smoothstep(4, kRiverLevelsPixelM, waters.pixel_m);
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    Colours colour = load(canvas, x, y);
    const Floats field = load(waters.shore_px, x + 1, y + 1);
    const Floats shore = shore_distance(waters.shore_px, x, y);
    const Floats river = waters.river_px.empty() ? Floats(kFarPx) : load(waters.river_px, x, y);
    const Mask in_river = river < 0.6F;
    const Mask by_shore = shore < 1;
    if (none(in_river) && none(by_shore)) return;

    const Floats light =
        clamp(load(waters.relief.light, x, y), -0.8F, 0.6F) + 0.11F * load(waters.ripples, x, y);
    const Floats depth = max(load(waters.level_m, x, y) - load(waters.relief.ground_m, x, y), 0);
    // A wide river is open water too. It takes the sea's colour as it falls to its level.
    const Floats above_m = abs(load(waters.river_level_m, x, y) - load(waters.level_m, x, y));
    const Floats upstream =
        smoothstep(-4, kFarPx - 1, field) * max(afar, smoothstep(0, 1.5F, above_m));
    const Colours open = blend(depth_colour(depth), kRiver, upstream);
    const Floats to_edge = min(field, river * waters.shrink);
    const Colours water = blend(tinted(open, {0.26F, 0.2F, 0.14F}, light), kShallows,
                                0.5F * square(ramp(-11, 0, to_edge)));
    // A dark line would be lost in shaded forest.
    const Colours stream = blend(kStream, kShadedStream, ramp(150, 105, colour.green));
    const Floats wide = ramp(-1.2F, -2.3F, river);
    colour = select(in_river, blend(colour, blend(stream, water, wide), ramp(0.6F, -0.5F, river)),
                    colour);
    const Floats line = (1 - wide) * max(1 - abs(shore + 0.1F), 0);
    colour = select(
        by_shore, blend(blend(colour, water, ramp(0.5F, -0.5F, shore)), kInk, 0.8F * line), colour);
    store(colour, canvas, x, y);
  });
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(draw_rivers);
HWY_EXPORT(river_levels_m);
HWY_EXPORT(paint_waters);

Plane river_levels_m(const PixelRect& area, std::span<const Reach> rivers, float pixel_m) {
  return HWY_DYNAMIC_DISPATCH(river_levels_m)(area, rivers, pixel_m);
}

Grid river_distance(const Survey& survey, std::span<const Reach> rivers,
                    float least_discharge_m3s) {
  Plane bank = survey.plane(kBankPx);
  const auto shrink = static_cast<float>(survey.view().shrink());
  for_each_pixel(bank.grid.rect(), [&](int x, int y) {
    // Far from a bank the field is capped, and must not read as near when the view shrinks it.
    bank.grid(x, y) = bank.grid(x, y) / shrink + std::max(0.F, bank.grid(x, y) - kFarPx / 2);
  });
  return HWY_DYNAMIC_DISPATCH(draw_rivers)(
      std::move(bank).to_grid(survey.block().width, survey.block().height), rivers,
      static_cast<float>(survey.view().pixel_m()), least_discharge_m3s);
}

void paint_waters(Canvas& canvas, const Waters& waters) {
  HWY_DYNAMIC_DISPATCH(paint_waters)(canvas, waters);
}

}  // namespace terrane
#endif
