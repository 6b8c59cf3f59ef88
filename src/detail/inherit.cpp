#include "detail/inherit.hpp"

#include <map>

#include "detail/bends.hpp"
#include "detail/pools.hpp"

namespace terrane {
namespace {

constexpr float kFinestGullyPixelM = 1.5F;
constexpr int kUsefulPx = 20;  // reaches this near the area can touch it

static_assert(kUsefulPx >= kBankReachPx + kMostOffsetPx);
static_assert(kInheritMargin >= kUsefulPx + kLongestBendPx + 2 * kMostLoopPx);

/// The parent's reaches in the new level's pixels, with none too long to bend.
std::vector<Reach> enlarged(const Mosaic& parent, const Level& level, const PixelRect& area) {
  const float least_m3s = level.pixel_m < kFinestGullyPixelM ? kLeastDischargeM3s : 0;
  const Vec2 margin{kInheritMargin, kInheritMargin};
  std::vector<Reach> reaches =
      parent.reaches(area.grown(kInheritMargin).coarsened(2), 2 * level.pixel_m, least_m3s);
  std::vector<Reach> lower_halves;
  for (Reach& reach : reaches) {
    reach.line = {reach.line.from * 2 - margin, reach.line.to * 2 - margin};
    reach.banked = reach.banked || reach.half_width_px(2 * level.pixel_m) >= kWideRiverPx;
    const Vec2 step = reach.line.step();
    if (length_squared(step) <= square(kLongestBendPx) || !can_split(reach, level.pixel_m))
      continue;
    const auto halves = reach.split(reach.line.from + step * 0.5F, direction(step),
                                    (reach.from_level_m + reach.to_level_m) / 2);
    reach = halves[0];
    lower_halves.push_back(halves[1]);
  }
  reaches.insert(reaches.end(), lower_halves.begin(), lower_halves.end());
  return reaches;
}

/// Lowers the nodes of streams that a larger valley has left in the air. None drops below the old
/// level of the next, so no stream comes to climb.
void settle(Heritage& heritage) {
  const float pixel_m = heritage.level.pixel_m;
  std::map<std::pair<float, float>, float> lowered;
  for (const Reach& reach : heritage.reaches) {
    const Vec2 at = reach.line.from;
    if (!reach.wet() || reach.silted || reach.mark != 0 ||
        reach.half_width_px(pixel_m) >= kWideRiverPx)
      continue;
    const float notch_m =
        0.5F * (reach.from_level_m - reach.to_level_m) / length(reach.line.step());
    const float level_m = std::max(heritage.parent_at(kGroundM, at) + notch_m, reach.to_level_m);
    const float drop_m = reach.from_level_m - level_m;
    if (drop_m <= 0 || heritage.parent_at(kShorePx, at) <= 1) continue;
    if (drop_m > 0.1F * pixel_m * (1 - heritage.parent_at(kPlain, at)))
      lowered[{at.x, at.y}] = level_m;
  }
  if (lowered.empty()) return;
  for (const Reach& reach : heritage.reaches) {  // a fork has more than one next
    const auto found = lowered.find({reach.line.from.x, reach.line.from.y});
    if (reach.wet() && found != lowered.end())
      found->second = std::max(found->second, reach.to_level_m);
  }
  const auto lower = [&](float& level_m, Vec2 at) {
    if (const auto found = lowered.find({at.x, at.y}); found != lowered.end())
      level_m = std::min(level_m, found->second);
  };
  for (Reach& reach : heritage.reaches) {
    if (!reach.wet()) continue;
    lower(reach.from_level_m, reach.line.from);
    lower(reach.to_level_m, reach.line.to);
  }
}

/// Flares a gentle river towards the sea, at the level whose shore field just spans the funnel.
void open_estuary(const Heritage& heritage, Reach& reach) {
  constexpr float kFunnelWidths = 36;
  constexpr float kMouthWidths = 6;
  const float widths_per_px = heritage.level.pixel_m / reach.width_m;
  if (widths_per_px > 2.5F || widths_per_px <= 1.25F || reach.silted || heritage.level.given)
    return;
  const auto flare = [&](float& half_m, Vec2 at, float level_m) {
    const float inland = 2 * heritage.parent_at(kShorePx, at) * widths_per_px / kFunnelWidths;
    if (inland >= 1 || heritage.parent_at(kWaterLevelM, at) != 0) return;
    const float tidal = smoothstep(0.006F * kFunnelWidths * reach.width_m + 2, 0, level_m);
    half_m *= 1 + kMouthWidths * tidal * square(1 - saturate(inland));
  };
  flare(reach.from_half_m, reach.line.from, reach.from_level_m);
  flare(reach.to_half_m, reach.line.to, reach.to_level_m);
}

/// Runs of a few loops share a side, as it is drawn while the reach is still that long.
void pick_side(Reach& reach, float pixel_m) {
  constexpr float kRunWidths = 40;
  if (length(reach.line.step()) * pixel_m > kRunWidths * reach.width_m)
    reach.winds_left = Seed(reach.id)["side"].unit() < 0.5F;
}

void refine(Draft& draft, const Heritage& heritage, const Reach& old) {
  const Level& level = draft.level;
  const bool winds = is_ready_to_wind(old, level);
  Reach reach = old;
  reach.wound = reach.wound || winds;
  if (reach.ease > 0 && !reach.wound) pick_side(reach, level.pixel_m);
  if (const std::optional<Loop> loop = winds ? meander_of(heritage, old) : std::nullopt) {
    add_pieces(draft.reaches, reach, *loop);
    const auto oxbow = may_pool(heritage, old) ? oxbow_of(heritage, old, loop->side) : std::nullopt;
    if (oxbow) add_oxbow(draft.pools, reach, *oxbow);
  } else if (can_split(reach, level.pixel_m) && length(reach.line.step()) <= kLongestBendPx) {
    std::array<Reach, 2> halves = bend(heritage, reach);
    if (reach.wet() && !winds && may_pool(heritage, old))
      try_tarn(draft.pools, heritage, old, halves);
    draft.reaches.insert(draft.reaches.end(), halves.begin(), halves.end());
  } else {
    draft.reaches.push_back(reach);
  }
}

}  // namespace

void inherit_waters(Draft& draft, const Base& base, const Mosaic& parent) {
  const Level& level = draft.level;
  const PixelRect own{0, 0, draft.area.width, draft.area.height};
  Heritage heritage{base,
                    parent,
                    level,
                    draft.area,
                    enlarged(parent, level, draft.area),
                    inherit_pools(parent, level, draft.area),
                    SegmentIndex(own.grown(kInheritMargin))};
  settle(heritage);
  for (int i = 0; i < std::ssize(heritage.reaches); ++i) {
    if (!heritage.reaches[i].wet()) continue;
    open_estuary(heritage, heritage.reaches[i]);
    heritage.rivers.add(heritage.reaches[i].line, i);
  }
  draft.pools = heritage.pools;
  draft.reaches.reserve(3 * heritage.reaches.size());
  for (const Reach& reach : heritage.reaches) {
    if (overlap(reach.bounds(level.pixel_m, kUsefulPx), own)) refine(draft, heritage, reach);
  }
}

}  // namespace terrane
