#include "detail/pools.hpp"

#include "detail/bends.hpp"

namespace terrane {
namespace {

constexpr float kVisiblePx = 0.7F;  // a half-width
constexpr float kCarriedPx = 4;     // no later wiggles can close water of this half-width
constexpr float kSpacingPx = 17;
constexpr float kOxbowChance = 0.45F;
constexpr float kTarnHalfPx = 2.3F;

/// Tarns are many from afar, where they make a lake country, and again as ponds close up. Between
/// the two they would be lakes that the view above had left out.
float tarn_chance(const Level& level) {
  const float far = level.index == 1 ? 0.3F : 0.012F;
  return (far + 0.03F * smoothstep(200, 100, level.pixel_m)) * smoothstep(6, 30, level.pixel_m);
}

/// Below 1 for a reach that would make a pool; the lowest in a neighbourhood does.
float claim_of(const Heritage& heritage, const Reach& reach) {
  const float draw = Seed(reach.id)["pool"].unit() + 1e-5F;
  if (is_ready_to_wind(reach, heritage.level)) return draw / (kOxbowChance * square(reach.ease));
  const float chance = tarn_chance(heritage.level);
  if (draw > 4 * chance || reach.wound || reach.fixed || reach.silted ||
      heritage.base.source != nullptr)
    return 1;
  const float px = length(reach.line.step());
  const float slope = (reach.from_level_m - reach.to_level_m) / (px * heritage.level.pixel_m);
  const bool suits = px > 6 && px <= kLongestBendPx && slope < 0.02F &&
                     reach.half_width_px(heritage.level.pixel_m) < 0.2F;
  return suits ? draw / (chance * heritage.from_base(heritage.base.tarns, reach.line.from) + 1e-9F)
               : 1;
}

Reach still(Reach reach, float level_m) {
  reach.id = Seed(reach.id)["still"].bits();
  reach.discharge_m3s = reach.bed_m3s = reach.rank_m3s = 0;
  reach.from_level_m = reach.to_level_m = level_m;
  return reach;
}

}  // namespace

std::vector<Reach> inherit_pools(const Mosaic& parent, const Level& level, const PixelRect& area) {
  const Vec2 margin{kInheritMargin, kInheritMargin};
  std::vector<Reach> pools;
  for (Reach pool : parent.pools(area.grown(kInheritMargin).coarsened(2), 2 * level.pixel_m)) {
    if (std::min(pool.from_half_m, pool.to_half_m) > 2 * kCarriedPx * level.pixel_m) continue;
    pool.line = {pool.line.from * 2 - margin, pool.line.to * 2 - margin};
    const Vec2 step = pool.line.step();
    if (!can_split(pool, level.pixel_m)) {
      pools.push_back(pool);
      continue;
    }
    const Vec2 middle =
        pool.line.from +
        snapped(step * 0.5F + (pool.from_heading - pool.to_heading) * (length(step) / 8));
    const Vec2 heading = direction(direction(step) * 6 - pool.from_heading - pool.to_heading);
    for (const Reach& half : pool.split(middle, heading, pool.to_level_m)) pools.push_back(half);
  }
  return pools;
}

bool may_pool(const Heritage& heritage, const Reach& reach) {
  const float claim = claim_of(heritage, reach);
  if (claim >= 1 || reach.to_level_m <= 0 || heritage.level.given) return false;
  for (const Vec2 end : {reach.line.from, reach.line.to}) {
    if (heritage.parent_at(kShorePx, end) < kSpacingPx / 2) return false;
  }
  const auto crowds = [&](const Reach& pool) {
    return distance_squared(pool.line.from, reach.line) < square(kSpacingPx);
  };
  const auto outbids = [&](const Reach* other) { return claim_of(heritage, *other) <= claim; };
  // Two oxbows on one plain lie at nearly one level, and may be closer.
  const float spacing = is_ready_to_wind(reach, heritage.level) ? 0.6F * kSpacingPx : kSpacingPx;
  return std::ranges::none_of(heritage.pools, crowds) &&
         std::ranges::none_of(heritage.rivers_near(reach, spacing), outbids);
}

void add_oxbow(std::vector<Reach>& pools, const Reach& reach, const Loop& loop) {
  Reach oxbow = still(reach, reach.to_level_m);
  oxbow.from_half_m = oxbow.to_half_m = 0.4F * reach.width_m;
  const std::size_t first = pools.size();
  add_pieces(pools, oxbow, loop, 1, Loop::kPieces - 1);
  // Its ends have silted up.
  pools[first].from_half_m *= 0.4F;
  pools.back().to_half_m *= 0.4F;
}

void try_tarn(std::vector<Reach>& pools, const Heritage& heritage, const Reach& reach,
              std::array<Reach, 2>& halves) {
  const float half_px = kTarnHalfPx * Seed(reach.id)["tarn"].between(0.5F, 1);
  for (const Reach* other : heritage.rivers_near(reach, half_px + kMostOffsetPx / 2)) {
    const bool is_lower = other->to_level_m < reach.from_level_m &&
                          other->line.from != reach.line.to && other->line.to != reach.line.to;
    if (is_lower && gap_between(other->line, halves[0].line) < half_px + kMostOffsetPx / 2) return;
  }
  halves[0].to_level_m = halves[1].from_level_m = reach.from_level_m;
  Reach& tarn = pools.emplace_back(still(halves[0], reach.from_level_m));
  tarn.from_half_m = half_px * heritage.level.pixel_m;
  tarn.to_half_m = std::max(kVisiblePx, 0.5F * half_px) * heritage.level.pixel_m;
  const Reach head = tarn.reversed().tip(1.5F * half_px);
  pools.push_back(head);
}

std::vector<Reach> visible_pools(const Draft& draft) {
  std::vector<Reach> visible;
  std::ranges::copy_if(draft.pools, std::back_inserter(visible), [&](const Reach& pool) {
    return pool.half_width_px(draft.level.pixel_m) >= kVisiblePx;
  });
  return visible;
}

void mark_levels(Draft& draft, std::span<const Reach> pools) {
  constexpr float kMarkedPx = 11;  // as far as ground is fitted to a shore, and the rest of a cell
  if (pools.empty()) return;
  const Level& level = draft.level;
  const int side_cells = draft.area.width / kCellPixels;
  Plane& level_m = draft.water_level_m;
  level_m = {std::move(level_m).to_grid(side_cells, side_cells)};
  Grid nearest(side_cells, side_cells, kMarkedPx);
  for_each_pixel(draft.shore.grid.empty() ? PixelRect() : nearest.rect(), [&](int x, int y) {
    nearest(x, y) = std::min(kMarkedPx, 2 * draft.shore.grid.sample(pixel_centre(x, y) * 2));
  });
  for (const Reach& pool : pools) {
    const float half = pool.half_width_px(level.pixel_m);
    if (pool.to_level_m == 0 || half > kCarriedPx) continue;
    for_each_pixel(
        pool.line.bounds(kMarkedPx + half).coarsened(kCellPixels).clipped(nearest.rect()),
        [&](int x, int y) {
          const float distance =
              std::sqrt(distance_squared(pixel_centre(x, y) * kCellPixels, pool.line)) - half;
          if (distance < nearest(x, y))
            nearest(x, y) = distance, level_m.grid(x, y) = pool.to_level_m;
        });
  }
}

void flood(Waterline& shores, std::span<const Reach> pools, const Level& level) {
  for (const Reach& pool : pools) {
    draw_waterline(shores.before, pool, level);
    draw_waterline(shores.after.grid, pool, level);
  }
}

}  // namespace terrane
