#include "detail/inherit.hpp"

#include <map>

#include "detail/segment_index.hpp"

namespace terrane {
namespace {

constexpr float kShortestSplitPx = 1.1F * kCellPixels;
constexpr float kLongestBendPx = 18;  // longer reaches are halved first, which bounds the margin
constexpr float kWander = 0.21F;      // of a reach's length
constexpr float kMostOffsetPx = 4;
constexpr float kClearanceShare = 0.4F;  // under ½, so two reaches that bend together stay apart
constexpr float kFinestGullyPixelM = 1.5F;
constexpr int kUsefulPx = 20;  // reaches this near the area can touch it

static_assert(kUsefulPx >= kBankReachPx + kMostOffsetPx);
static_assert(kInheritMargin >= kUsefulPx + kLongestBendPx + kMostOffsetPx / kClearanceShare + 4);

/// Once a reach is short beside its width, finer levels leave it whole.
bool can_split(const Reach& reach, float pixel_m) {
  const float px = length(reach.line.step());
  return px >= kShortestSplitPx && px >= 0.7F * reach.half_width_px(pixel_m);
}

std::array<Reach, 2> split(const Reach& reach, Vec2 middle, Vec2 heading, float level_m) {
  Reach upper = reach;
  Reach lower = reach;
  upper.id = Seed(reach.id)[0].bits();
  lower.id = Seed(reach.id)[1].bits();
  upper.line.to = lower.line.from = middle;
  upper.to_heading = lower.from_heading = heading;
  upper.to_level_m = lower.from_level_m = std::clamp(level_m, reach.to_level_m, reach.from_level_m);
  return {upper, lower};
}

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
  return kClearanceShare * length(own) * half_tangent;
}

class Splitter {
 public:
  Splitter(const Mosaic& parent, const Level& level, const PixelRect& area)
      : parent_(parent),
        level_(level),
        area_(area),
        water_(PixelRect{0, 0, area.width, area.height}.grown(kInheritMargin)) {}

  /// Lowers the nodes of streams that a larger valley has left in the air. None drops below the old
  /// level of the next, so no stream comes to climb.
  void settle(std::vector<Reach>& reaches) const {
    const PixelRect known = PixelRect{0, 0, area_.width, area_.height}.grown(kInheritMargin - 2);
    std::map<std::pair<float, float>, float> lowered;
    for (const Reach& reach : reaches) {
      const Vec2 at = reach.line.from;
      if (!reach.wet() || reach.half_width_px(level_.pixel_m) >= kWideRiverPx) continue;
      if (!overlap(known, {floor_to_int(at.x), floor_to_int(at.y), 1, 1})) continue;
      const float notch_m =
          0.5F * (reach.from_level_m - reach.to_level_m) / length(reach.line.step());
      const float level_m = std::max(parent_at(kGroundM, at) + notch_m, reach.to_level_m);
      if (level_m > reach.from_level_m - 0.1F * level_.pixel_m) continue;
      if (parent_at(kShorePx, at) > 1) lowered[{at.x, at.y}] = level_m;
    }
    const auto lower = [&](float& level_m, Vec2 at) {
      if (const auto found = lowered.find({at.x, at.y}); found != lowered.end())
        level_m = std::min(level_m, found->second);
    };
    for (Reach& reach : reaches) {
      lower(reach.from_level_m, reach.line.from);
      lower(reach.to_level_m, reach.line.to);
      reach.to_level_m = std::min(reach.to_level_m, reach.from_level_m);
    }
  }

  void avoid(const Reach& reach) { water_.add(reach.line); }

  [[nodiscard]] std::array<Reach, 2> bend(const Reach& reach) const {
    const Segment& line = reach.line;
    const float px = length(line.step());
    const Vec2 along = line.step() * (1 / px);
    const float offset = reach.fixed ? 0 : cleared(reach, wanted_offset(reach, along, px));
    const Vec2 middle = line.from + snapped(line.step() * 0.5F + perpendicular(along) * offset);
    const Vec2 heading = direction(along * 6 - reach.from_heading - reach.to_heading);
    return split(reach, middle, heading, level_at(reach, middle));
  }

 private:
  /// The Hermite curve's own bulge, and a random wander that dies away in a wide river.
  [[nodiscard]] float wanted_offset(const Reach& reach, Vec2 along, float px) const {
    const float bulge = (cross(along, reach.from_heading) - cross(along, reach.to_heading)) / 8;
    const float half_width = reach.half_width_px(level_.pixel_m);
    const float freedom =
        half_width < kWideRiverPx ? smoothstep(2, 7, px / (2 * half_width + 1e-3F)) : 0;
    const float wander = kWander * freedom * Seed(reach.id)["wander"].between(-1, 1);
    return std::clamp((bulge + wander) * px, -kMostOffsetPx, kMostOffsetPx);
  }

  [[nodiscard]] float cleared(const Reach& reach, float offset) const {
    if (!reach.wet()) return offset;
    float room = std::abs(offset);
    const PixelRect near = reach.line.bounds(room / kClearanceShare);
    water_.for_each_near(near, [&](const Segment& other) {
      if (overlap(near, other.bounds(0)))
        room = std::min(room, clearance(reach.line, offset, other));
    });
    return offset < 0 ? -room : room;
  }

  /// Halfway down, unless a larger valley has cut the ground lower than that. A river that enters
  /// standing water reaches its level at the shore.
  [[nodiscard]] float level_at(const Reach& reach, Vec2 middle) const {
    const auto share_of_fall = [&](float share) {
      return blend(reach.to_level_m, reach.from_level_m, share);
    };
    const float from_shore = parent_at(kShorePx, reach.line.from);
    if (from_shore > 0 && parent_at(kShorePx, reach.line.to) < 0) {
      return share_of_fall(saturate(parent_at(kShorePx, middle) / from_shore));
    }
    if (reach.half_width_px(level_.pixel_m) >= kWideRiverPx) return share_of_fall(0.5F);
    const float ground_m = parent_at(kGroundM, reach.line.from + reach.line.step() * 0.5F);
    return std::max(share_of_fall(0.1F), std::min(share_of_fall(0.5F), ground_m));
  }

  [[nodiscard]] float parent_at(Field field, Vec2 point) const {
    return parent_.value(field, area_.left / 2 + floor_to_int(point.x / 2),
                         area_.top / 2 + floor_to_int(point.y / 2));
  }

  const Mosaic& parent_;
  const Level& level_;
  PixelRect area_;
  SegmentIndex water_;
};

/// The parent's reaches in the new level's pixels, with none too long to bend.
std::vector<Reach> enlarged(const Mosaic& parent, const Level& level, const PixelRect& area) {
  const float least_m3s = level.pixel_m < kFinestGullyPixelM ? kLeastDischargeM3s : 0;
  const Vec2 margin{kInheritMargin, kInheritMargin};
  std::vector<Reach> reaches;
  for (Reach reach :
       parent.reaches(area.grown(kInheritMargin).coarsened(2), 2 * level.pixel_m, least_m3s)) {
    reach.line = {reach.line.from * 2 - margin, reach.line.to * 2 - margin};
    const Vec2 step = reach.line.step();
    if (length(step) <= kLongestBendPx || !can_split(reach, level.pixel_m)) {
      reaches.push_back(reach);
      continue;
    }
    for (const Reach& half : split(reach, reach.line.from + step * 0.5F, direction(step),
                                   (reach.from_level_m + reach.to_level_m) / 2)) {
      reaches.push_back(half);
    }
  }
  return reaches;
}

}  // namespace

std::vector<Reach> inherit_reaches(const Mosaic& parent, const Level& level,
                                   const PixelRect& area) {
  std::vector<Reach> old = enlarged(parent, level, area);
  Splitter splitter(parent, level, area);
  splitter.settle(old);
  for (const Reach& reach : old) {
    if (reach.wet()) splitter.avoid(reach);
  }
  std::vector<Reach> reaches;
  reaches.reserve(2 * old.size());
  for (const Reach& reach : old) {
    if (!overlap(reach.bounds(level.pixel_m, kUsefulPx), {0, 0, area.width, area.height})) continue;
    if (!can_split(reach, level.pixel_m) || length(reach.line.step()) > kLongestBendPx) {
      reaches.push_back(reach);
      continue;
    }
    for (const Reach& half : splitter.bend(reach)) reaches.push_back(half);
  }
  return reaches;
}

}  // namespace terrane
