#include "detail/valleys.hpp"

#include "core/noise.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "detail/valleys.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr float kNotchPx = 2.6F;

Grid& spelled_out(Plane& plane, Field field, const Draft& draft) {
  const int side = draft.side() >> coarseness(field);
  if (plane.grid.empty()) plane.grid = Grid(side, side, plane.constant);
  return plane.grid;
}

float carver_m(const Reach& reach) { return reach.carver_m > 0 ? reach.carver_m : reach.width_m; }

/// Half the width of the river that cut the valley, until the river in it now needs more room.
float carver_half_px(const Reach& reach, const Level& level) {
  constexpr float kShowingPx = 0.25F;
  const float own_px = reach.half_width_px(level.pixel_m);
  if (reach.carver_m == 0) return own_px;
  // A tile's margin has room for no more.
  const float old_px = std::min(1.F, reach.carver_m / (2 * level.pixel_m));
  return own_px < kShowingPx ? old_px : std::max(own_px, old_px);
}

/// Half the width of the flood plain that a level cuts. It is complete before the river winds.
float plain_px(const Reach& reach, const Level& level) {
  if (reach.ease <= 0 || reach.wound) return 0;
  return std::min(kWidestPlainPx, kPlainWidths * reach.ease * carver_m(reach) / level.pixel_m);
}

/// 1 in a gorge, at the levels that can show its walls.
float gorge_of(const Reach& reach, const Level& level) {
  return reach.ease < 0
             ? -reach.ease * terrane::smoothstep(0.004F, 0.03F, carver_m(reach) / level.pixel_m)
             : 0;
}

/// Finds each pixel's distance from the channels, and their level weighted by nearness.
void survey_channels(Draft& draft, Grid& weights) {
  const PixelRect area = draft.ground_m.rect();
  for (const Reach& reach : draft.reaches) {
    const float half_width = carver_half_px(reach, draft.level);
    const float radius = (kBankReachPx + Reach::kBankSlack * half_width) / 2;
    const float per_radius = 1 / radius;
    // A wide river's banks have moved since its line was drawn, so the bank field stands for it.
    const float water = reach.banked ? 0 : half_width / 2;
    const float per_bank = (2 + 3 * gorge_of(reach, draft.level)) / kBankReachPx;
    const float from_m = reach.from_level_m;
    const float fall_m = reach.to_level_m - from_m;
    stamp(area, {reach.line.from * 0.5F, reach.line.to * 0.5F}, radius,
          [&](int x, int y, Floats distance, Floats along) HWY_ATTR {
            const Floats weight = square(square(square(max(1 - distance * per_radius, 0))));
            const Floats away = (distance - water) * per_bank;
            store(min(load(draft.away, x, y), away), draft.away, x, y);
            store(load(weights, x, y) + weight, weights, x, y);
            store(load(draft.river_level_m, x, y) + weight * (from_m + saturate(along) * fall_m),
                  draft.river_level_m, x, y);
          });
  }
}

/// What a pixel's height gains if it is read up to one pixel further east and south.
HWY_INLINE Floats shifted_rise(const Grid& wider_m, int x, int y, Floats east, Floats south) {
  const Floats here = load(wider_m, x + 1, y + 1);
  const Floats beside = select(east > 0, load(wider_m, x + 2, y + 1), load(wider_m, x, y + 1));
  const Floats below = select(south > 0, load(wider_m, x + 1, y + 2), load(wider_m, x + 1, y));
  return (beside - here) * min(abs(east), 1) + (below - here) * min(abs(south), 1);
}

}  // namespace

void raise_banks(Draft& draft) {
  constexpr float kBumps = 0.56F;
  // Noise in height leaves a sharp crest where it is, so a straight one would stay straight.
  constexpr float kCrestWander = 2;
  const Level& level = draft.level;
  const PixelRect area = draft.ground_m.rect();
  draft.away = Grid(area.width, area.height, 1);
  Grid weights(area.width, area.height);
  draft.river_level_m = Grid(area.width, area.height);
  draft.relief_m = weights.unset_like();
  if (!draft.is_open_water()) survey_channels(draft, weights);

  const Grid noise = pixel_noise(draft.half_area(), 10, level.seed["bumps"]);
  const auto sway = [&](int axis) {
    if (draft.is_open_water() || level.given || level.gullies == 0) return Plane();
    return Plane{doubled_interior(pixel_noise(draft.area.coarsened(4).grown(kDoublingMargin), 5,
                                              level.seed["crests"][axis]))};
  };
  const Plane east = sway(0);
  const Plane south = sway(1);
  // Coarse levels move the ground by the most metres, and tree lines with it, so those wander least
  // and lift only what their valleys take away.
  const float coarse = terrane::smoothstep(30, 250, level.pixel_m);
  const float wander = kCrestWander * terrane::blend(1, 0.6F, coarse) * level.gullies;
  const float scale_m = kCellPixels * level.pixel_m;
  // Below the gullies, lifted banks would only make trenches.
  const float lift = terrane::blend(2.5F, 1.38F, coarse) * terrane::blend(0.06F, 1, level.gullies);
  const float bumps = kBumps * terrane::blend(0.62F, 1, level.gullies);
  const bool given = level.given;
  for_each_vector(area, [&](int x, int y) HWY_ATTR {
    const Floats ground = load(draft.ground_m, x, y);
    const Floats shore = load(draft.shore, x, y) * (2 / kBankReachPx);
    const Mask dry = shore > 0;
    const Floats weight = load(weights, x, y);
    const Floats water =
        select(weight > 1e-12F, load(draft.river_level_m, x, y) / max(weight, 1e-12F), ground);
    const Floats bank = load(draft.bank, x, y) * (2 / kBankReachPx);
    const Floats away = saturate(min(load(draft.away, x, y), bank));
    const Floats free =
        select(dry, min(away, shore), 0.55F * min(-shore, 1));  // mud smooths the seabed
    const Floats slope = max(load(draft.roughness, x, y), 0);
    const Floats strength = saturate(1 - load(draft.calm, x, y) * (1 / kFullCalm));
    // Steep ground is near the angle at which it slides, and low ground must stay low.
    const Floats relief = min(slope / (1 + 3 * slope) * scale_m, 0.22F * abs(ground)) *
                          (1 - 0.88F * saturate(load(draft.plain, x, y))) * strength;
    const Floats up_to_water =
        max(water - ground, 0) * square(1 - away) * saturate(bank * 6) * square(strength);
    const Floats shift = wander * free * strength;
    const Floats raised = up_to_water + lift * relief * free * (1 - 0.42F * free) +
                          clamp(shifted_rise(draft.inherited_m, x, y, shift * load(east, x, y),
                                             shift * load(south, x, y)),
                                -relief, relief);
    if (!given)
      store(ground + select(dry, raised, 0) + bumps * relief * free * load(noise, x, y),
            draft.ground_m, x, y);
    store(away, draft.away, x, y);
    store(water, draft.river_level_m, x, y);
    store(relief * free, draft.relief_m, x, y);
  });
}

void add_grit(Grid& ground_m, const Grid& relief_m, const Grid& noise, const Level& level) {
  const float share = terrane::blend(0.115F, 0.05F, level.gullies);
  const float per_scale = (1 - level.gullies) / (kCellPixels * level.pixel_m);
  for_each_vector(ground_m.rect(), [&](int x, int y) HWY_ATTR {
    const Floats relief = load(relief_m, x, y);
    const Floats soil = load(noise, x, y);
    // Folding the noise gives the sharp edges of rock, on ground too steep to hold soil.
    const Floats rock = 0.6F - 2.4F * abs(soil);
    const Floats grit = blend(soil, rock, ramp(0.19F, 0.23F, relief * per_scale));
    store(load(ground_m, x, y) + share * relief * grit, ground_m, x, y);
  });
}

void carve_valleys(Grid& ground_m, std::span<const Reach> reaches, const Level& level) {
  const Grid uncut = ground_m;
  Grid notches_m(ground_m.width(), ground_m.height());
  // Straight sides meet in sharp crests. On the scale of a hillside, creep rounds them.
  const float rounding = terrane::blend(0.5F, 0.16F, level.gullies);
  for (const Reach& reach : reaches) {
    if (reach.banked) continue;
    const float floor = carver_half_px(reach, level) + plain_px(reach, level);
    const float cells = std::max(1.F, reach.area_km2 / level.cell_km2());
    const float side = std::min(kWidestValleyPx, 2.9F + 1.1F * portable_log2(cells)) *
                       (1 - 0.4F * gorge_of(reach, level));
    const float per_side = 1 / side;
    const float from_m = reach.from_level_m;
    const float fall_m = reach.to_level_m - from_m;
    // A steep stream cuts a notch, even where a larger valley has taken away its own.
    const float notch_m =
        reach.wet() ? 0.5F * std::min(-fall_m / length(reach.line.step()), 0.5F * level.pixel_m)
                    : 0;
    stamp(ground_m.rect(), reach.line, side + floor,
          [&](int x, int y, Floats distance, Floats along) HWY_ATTR {
            const Floats away = max(distance - floor, 0) * per_side;
            const Floats ground = load(ground_m, x, y);
            // The bed is carried on upstream at its own slope, or each reach would scoop a step
            // there.
            const Floats valley = blend(from_m + min(along, 1) * fall_m, load(uncut, x, y),
                                        away * (1 + rounding - rounding * away * away));
            store(select(away < 1, min(ground, valley), ground), ground_m, x, y);
            if (notch_m <= 0) return;
            store(max(load(notches_m, x, y), notch_m * ramp(kNotchPx, 0, distance)), notches_m, x,
                  y);
          });
  }
  for_each_vector(ground_m.rect(), [&](int x, int y) HWY_ATTR {
    store(load(ground_m, x, y) - load(notches_m, x, y), ground_m, x, y);
  });
}

void dampen(Plane& dampness, std::span<const Reach> reaches, const Draft& draft) {
  const Level& level = draft.level;
  for (const Reach& reach : reaches) {
    const float radius = (30 + 140 * std::sqrt(reach.discharge_m3s)) / level.pixel_m;
    if (!reach.wet() || radius < 2 || (radius > kBankReachPx && level.index > 0)) continue;
    const float strength = 1 - 0.65F / (1 + reach.discharge_m3s / 20);
    const float per_radius = 2 / std::min(radius, kBankReachPx);
    Grid& grid = spelled_out(dampness, kDampness, draft);
    stamp(grid.rect(), {reach.line.from * 0.5F, reach.line.to * 0.5F}, 1 / per_radius,
          [&](int x, int y, Floats distance, Floats) HWY_ATTR {
            const Floats damp = strength * square(max(1 - distance * per_radius, 0));
            store(select(damp > 0, max(load(grid, x, y), damp), load(grid, x, y)), grid, x, y);
          });
  }
}

void mark_plains(Plane& plain, std::span<const Reach> reaches, const Draft& draft) {
  const Level& level = draft.level;
  for (const Reach& reach : reaches) {
    const float radius = plain_px(reach, level) / 2;
    if (radius < 0.4F) continue;
    Grid& grid = spelled_out(plain, kPlain, draft);
    stamp(grid.rect(), {reach.line.from * 0.5F, reach.line.to * 0.5F}, radius + 0.6F,
          [&](int x, int y, Floats distance, Floats) HWY_ATTR {
            const Floats flat = ramp(radius + 0.6F, radius - 0.6F, distance);
            store(select(flat > 0, max(load(grid, x, y), flat), load(grid, x, y)), grid, x, y);
          });
  }
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(raise_banks);
HWY_EXPORT(add_grit);
HWY_EXPORT(carve_valleys);
HWY_EXPORT(dampen);
HWY_EXPORT(mark_plains);

void raise_banks(Draft& draft) { HWY_DYNAMIC_DISPATCH(raise_banks)(draft); }

void add_grit(Grid& ground_m, const Grid& relief_m, const Grid& noise, const Level& level) {
  HWY_DYNAMIC_DISPATCH(add_grit)(ground_m, relief_m, noise, level);
}

void carve_valleys(Grid& ground_m, std::span<const Reach> reaches, const Level& level) {
  HWY_DYNAMIC_DISPATCH(carve_valleys)(ground_m, reaches, level);
}

void dampen(Plane& dampness, std::span<const Reach> reaches, const Draft& draft) {
  HWY_DYNAMIC_DISPATCH(dampen)(dampness, reaches, draft);
}

void mark_plains(Plane& plain, std::span<const Reach> reaches, const Draft& draft) {
  HWY_DYNAMIC_DISPATCH(mark_plains)(plain, reaches, draft);
}

}  // namespace terrane
#endif
