#include "render/waters.hpp"

#include "render/light.hpp"
#include "render/trees.hpp"
#include "render/woods.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/waters.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr Colour kShallows = rgb(0xb4dfe0);
constexpr Colour kRiver = rgb(0x7db6d1);
constexpr float kRiverLevelsPixelM = 30;

HWY_INLINE Colours depth_colour(Floats root) {
  Colours colour = blend(kShallows, rgb(0x93c8d8), ramp(0.3F, 1.7F, root));
  colour = blend(colour, rgb(0x82bdd6), ramp(1.7F, 3.4F, root));
  colour = blend(colour, rgb(0x639ec5), ramp(3.4F, 4.4F, root));
  colour = blend(colour, rgb(0x568ebb), ramp(4.4F, 7.0F, root));
  return blend(colour, rgb(0x2c5688), ramp(7.0F, 9.0F, root));
}

HWY_INLINE Floats river_at(const Waters& waters, int x, int y) {
  return waters.river_px.empty() ? Floats(kFarPx) : load(waters.river_px, x, y);
}

}  // namespace

/// The true distance to the shore, from the field and its slope, which wiggles have made uneven.
Grid shore_distance(const Grid& field) {
  Grid distance = Grid::unset(field.width() - 2, field.height() - 2);
  for_each_vector(distance.rect(), [&](int x, int y) HWY_ATTR {
    const Floats east = load(field, x + 2, y + 1) - load(field, x, y + 1);
    const Floats south = load(field, x + 1, y + 2) - load(field, x + 1, y);
    store(2 * load(field, x + 1, y + 1) / sqrt(square(east) + square(south) + 0.02F), distance, x,
          y);
  });
  return distance;
}

Grid draw_streams(Grid bank_px, std::span<const Stream> streams) {
  for (const Stream& stream : streams) {
    const float half = stream.half_px;
    stamp(bank_px.rect(), stream.line, half + 1,
          [&](int x, int y, Floats distance, Floats) HWY_ATTR {
            const Floats known = load(bank_px, x, y);
            store(select(distance < half + 1, min(known, distance - half), known), bank_px, x, y);
          });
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

Grid light_of(const Relief& relief, const Waters& waters) {
  Grid light = relief.light.unset_like();
  for_each_vector(light.rect(), [&](int x, int y) HWY_ATTR {
    const Floats sun = load(relief.light, x, y);
    const Mask wet = min(load(waters.to_shore_px, x, y), river_at(waters, x, y) + 1.7F) < 0;
    store(select(wet, clamp(sun, -0.8F, 0.6F) + 0.11F * load(waters.ripples, x, y),
                 sun - kHollowShade * load(relief.hollow, x, y)),
          light, x, y);
  });
  return light;
}

Grid paint_water(Canvas& canvas, const Waters& waters, const Relief& relief) {
  constexpr float kSpreadPx = 3;  // onto the land, for an editor that enlarges the pixels
  const float afar = terrane::smoothstep(4, kRiverLevelsPixelM, waters.pixel_m);
  Grid depth_root = waters.level_m.unset_like();
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    const Floats bank = load(waters.bank_px, x, y);
    const Floats river = min(bank, river_at(waters, x, y));
    const Mask near =
        min(min(load(waters.to_shore_px, x, y), bank), river + kSpreadPx + 0.5F) < kSpreadPx;
    if (none(near)) {
      store(0, depth_root, x, y);
      return store(kShallows, canvas, x, y);
    }
    const Floats field = load(waters.shore_px, x + 1, y + 1);
    const Floats level_m = load(waters.level_m, x, y);
    const Floats root = sqrt(sqrt(max(level_m - load(relief.ground_m, x, y), 0)));
    // A wide river is open water too. It takes the sea's colour as it falls to its level.
    const Floats above_m = abs(load(waters.river_level_m, x, y) - level_m);
    const Floats upstream =
        smoothstep(-4, kFarPx - 1, field) * max(afar, smoothstep(0, 1.5F, above_m));
    const Floats by_edge = 0.5F * square(ramp(-11, 0, min(field, river * waters.shrink)));
    const Colours water = blend(blend(depth_colour(root), kRiver, upstream), kShallows, by_edge);
    store(select(near, root, 0), depth_root, x, y);
    store(select(near, water, Colours(kShallows)), canvas, x, y);
  });
  return depth_root;
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(shore_distance);
HWY_EXPORT(draw_streams);
HWY_EXPORT(river_levels_m);
HWY_EXPORT(light_of);
HWY_EXPORT(paint_water);

std::vector<Stream> streams_of(const View& view, std::span<const Reach> rivers) {
  constexpr float kWidestLinePx = 2.6F;  // anything wider has banks of its own
  const float least_m3s = view.least_discharge_m3s();
  std::vector<Stream> streams;
  for (const Reach& reach : rivers) {
    const float true_half = reach.half_width_px(static_cast<float>(view.pixel_m()));
    if (true_half > 2 * kWidestLinePx) continue;
    // A drawn river's rank only keeps it in view.
    const float rank = portable_log2(
        (reach.mark == 0 ? reach.rank_m3s : std::max(reach.discharge_m3s, 4 * least_m3s)) /
        least_m3s);
    // A bold line would clot the loops of a meander.
    const bool winds = reach.wound || (reach.silted && true_half > 0.12F);
    const float boldest = winds ? std::min(1.6F, 0.5F + true_half) : 1.6F;
    const float half = std::clamp(true_half, std::min(boldest, 0.2F + 0.14F * rank), kWidestLinePx);
    for (const Segment& piece : reach.curve())
      streams.push_back({piece, half, std::min(true_half, half)});
  }
  return streams;
}

Waters::Waters(const Survey& survey)
    : shrink(static_cast<float>(survey.view().shrink())),
      pixel_m(static_cast<float>(survey.view().pixel_m())),
      level_m(survey.water_level_m()),
      shore_px(survey.surroundings(kShorePx, 1)),
      has_land(range_of(shore_px).most > -kFarPx + 1),
      ripples{pixel_m < kTreesPixelM ? patchwork(survey, {6, 3, 1.1F}, "ripples") : Grid()},
      to_shore_px(HWY_DYNAMIC_DISPATCH(shore_distance)(shore_px)),
      bank_px{{}, kFarPx} {
  if (!has_land) return;
  bank_px = survey.plane(kBankPx);
  for_each_pixel(bank_px.grid.rect(), [&](int x, int y) {
    // Far from a bank the field is capped, and must not read as near when the view shrinks it.
    float& bank = bank_px.grid(x, y);
    bank = bank / shrink + std::max(0.F, bank - kFarPx / 2);
  });
  const std::vector<Reach> rivers = survey.rivers(survey.view().least_discharge_m3s());
  river_px = HWY_DYNAMIC_DISPATCH(draw_streams)(
      Plane(bank_px).to_grid(level_m.width(), level_m.height()), streams_of(survey.view(), rivers));
  river_level_m = HWY_DYNAMIC_DISPATCH(river_levels_m)(level_m.rect(), rivers, pixel_m);
}

Grid light_of(const Relief& relief, const Waters& waters) {
  return HWY_DYNAMIC_DISPATCH(light_of)(relief, waters);
}

Grid paint_water(Canvas& canvas, const Waters& waters, const Relief& relief) {
  return HWY_DYNAMIC_DISPATCH(paint_water)(canvas, waters, relief);
}

}  // namespace terrane
#endif
