#include "detail/bends.hpp"

namespace terrane {
namespace {

constexpr float kShortestSplitPx = 1.1F * kCellPixels;
constexpr float kWander = 0.21F;         // of a reach's length
constexpr float kClearanceShare = 0.4F;  // under ½, so two reaches that bend together stay apart
// No fork closes beyond 14°, or its streams would in time lie along one line, with no room to bend.
constexpr float kForkHalfTangent = 0.123F;

/// How far the middle of `line` may move sideways, given one other stretch of water. The sign of
/// `offset` picks the side.
float clearance(const Segment& line, float offset, const Segment& other) {
  if (!share_an_end(line, other)) return kClearanceShare * gap_between(line, other);
  const bool at_start = line.from == other.from || line.from == other.to;
  const Vec2 pivot = at_start ? line.from : line.to;
  const Vec2 own = (at_start ? line.to : line.from) - pivot;
  const Vec2 arm = (other.from == pivot ? other.to : other.from) - pivot;
  if (cross(line.step(), arm) * offset <= 0) return kMostOffsetPx;
  // Each of two reaches that meet keeps to its own side of the line that halves their angle.
  const float half_tangent =
      std::abs(cross(own, arm)) / std::max(1e-6F, length(own) * length(arm) + dot(own, arm));
  return kClearanceShare * length(own) * std::max(0.F, half_tangent - kForkHalfTangent);
}

/// The Hermite curve's own bulge, and a random wander that dies away in a wide river.
float wandering_offset(const Reach& reach, Vec2 along, float px, float pixel_m) {
  const float bulge = (cross(along, reach.from_heading) - cross(along, reach.to_heading)) / 8;
  const float half_width = reach.half_width_px(pixel_m);
  const float freedom = half_width < kWideRiverPx && !reach.fixed
                            ? smoothstep(2, 7, px / (2 * half_width + 1e-3F))
                            : 0;
  const float wander = kWander * freedom * Seed(reach.id)["wander"].between(-1, 1);
  return std::clamp((bulge + wander) * px, -kMostOffsetPx, kMostOffsetPx);
}

/// Where a heightmap is lowest across the middle of a reach. On level ground, `otherwise`.
float lowest_offset(const Heritage& heritage, const Reach& reach, Vec2 across, float most,
                    float otherwise) {
  constexpr int kSteps = 5;
  const Vec2 middle = reach.line.step() * 0.5F;
  const auto height_at = [&](float offset) {
    const Vec2 at = reach.line.from + snapped(middle + across * offset);
    return heritage.base.source->height_m(heritage.level.index, heritage.area.left + double{at.x},
                                          heritage.area.top + double{at.y});
  };
  // A brook on an open slope has no valley to seek, so the slope across it counts for little.
  const float tilt = 0.6F * (height_at(most) - height_at(-most)) / (2 * most);
  float best = otherwise;
  float lowest = height_at(best) - tilt * best;
  for (int step = -kSteps; step <= kSteps; ++step) {
    const float offset = most * static_cast<float>(step) / kSteps;
    if (const float here = height_at(offset) - tilt * offset; here < lowest)
      lowest = here, best = offset;
  }
  return best;
}

float cleared(const Heritage& heritage, const Reach& reach, float offset) {
  if (!reach.wet()) return offset;
  float room = std::abs(offset);
  const PixelRect near = reach.line.bounds(room / kClearanceShare);
  heritage.rivers.for_each_near(near, [&](const Segment& other) {
    if (overlap(near, other.bounds(0))) room = std::min(room, clearance(reach.line, offset, other));
  });
  return offset < 0 ? -room : room;
}

/// Halfway down, unless a larger valley has cut the ground lower than that. A river that enters
/// standing water reaches its level at the shore.
float level_at(const Heritage& heritage, const Reach& reach, Vec2 middle) {
  const auto share_of_fall = [&](float share) {
    return blend(reach.to_level_m, reach.from_level_m, share);
  };
  if (heritage.parent_at(kShorePx, reach.line.to) < 0) {
    const float from_shore = heritage.parent_at(kShorePx, reach.line.from);
    if (from_shore > 0)
      return share_of_fall(saturate(heritage.parent_at(kShorePx, middle) / from_shore));
  }
  if (heritage.level.given) {
    return heritage.base.source->height_m(heritage.level.index,
                                          heritage.area.left + double{middle.x},
                                          heritage.area.top + double{middle.y});
  }
  if (reach.half_width_px(heritage.level.pixel_m) >= kWideRiverPx) return share_of_fall(0.5F);
  const float ground_m = heritage.parent_at(kGroundM, reach.line.from + reach.line.step() * 0.5F);
  return std::max(share_of_fall(0.1F), std::min(share_of_fall(0.5F), ground_m));
}

}  // namespace

bool can_split(const Reach& reach, float pixel_m) {
  const float px = length(reach.line.step());
  return px >= kShortestSplitPx && px >= 0.7F * reach.half_width_px(pixel_m);
}

Vec2 bent_middle(const Heritage& heritage, const Reach& reach) {
  const Segment& line = reach.line;
  const float px = length(line.step());
  const Vec2 along = line.step() * (1 / px);
  float offset = wandering_offset(reach, along, px, heritage.level.pixel_m);
  if (heritage.level.given && !reach.fixed && reach.mark == 0)
    offset = lowest_offset(heritage, reach, perpendicular(along),
                           std::min(0.4F * px, kMostOffsetPx), offset / 2);
  return line.from +
         snapped(line.step() * 0.5F + perpendicular(along) * cleared(heritage, reach, offset));
}

std::array<Reach, 2> bend(const Heritage& heritage, const Reach& reach) {
  const Vec2 middle = bent_middle(heritage, reach);
  const Vec2 heading =
      direction(direction(reach.line.step()) * 6 - reach.from_heading - reach.to_heading);
  return reach.split(middle, heading, level_at(heritage, reach, middle));
}

}  // namespace terrane
