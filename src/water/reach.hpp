#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "core/geometry.hpp"

namespace terrane {

/// Less than this flows only after rain, and is not shown as water.
constexpr float kLeastDischargeM3s = 0.006F;

inline float discharge_m3s(float area_km2, float runoff_mm) {
  constexpr float kSecondsPerYear = 31557600;
  return area_km2 * runoff_mm * (1000 / kSecondsPerYear);
}

/// A tributary swings a little downstream as it meets its river.
inline Vec2 joining_heading(const Segment& tributary, Vec2 river_heading) {
  return direction(direction(tributary.step()) + river_heading * 0.4F);
}

/// A short stretch of channel. Reaches meet only at their ends, where their positions are equal.
/// They are a plain list of edges, so a river can fork as well as join. A pool is a reach with no
/// flow: the spine of a fjord, an oxbow or a tarn, while it is too narrow to have shores of its
/// own.
struct Reach {
  std::uint64_t id = 0;
  Segment line;  ///< downstream, in snapped pixels of its level
  Vec2 from_heading;
  Vec2 to_heading;
  float from_level_m = 0;
  float to_level_m = 0;
  float area_km2 = 0;       ///< shapes the valley
  float discharge_m3s = 0;  ///< 0 in a dry gully
  /// The discharge that shaped it. Edits elsewhere change the water in a channel, and not this.
  float bed_m3s = 0;
  /// The discharge by which a view picks its rivers. It never falls on the way to the sea, even
  /// where a river forks.
  float rank_m3s = 0;
  float width_m = 0;  ///< of the river itself
  /// Half the water's width, which tapers, and swells in an estuary.
  float from_half_m = 0;
  float to_half_m = 0;
  float ease = 0;         ///< 1 on a flood plain, -1 in a gorge
  std::int64_t mark = 0;  ///< the id of a drawn river or spring
  float carver_m = 0;  ///< the width that cut its valley, if an edit has since changed the river's
  bool fixed : 1 = false;       ///< keeps its curve at finer levels
  bool silted : 1 = false;      ///< an arm of a delta, which has no estuary
  bool winds_left : 1 = false;  ///< the side that its meanders prefer
  bool wound : 1 = false;       ///< its meanders are made
  bool banked : 1 = false;      ///< a coarser level has made it a body of water
  bool loose : 1 = false;       ///< it ends in a stream that some views leave out

  bool operator==(const Reach&) const = default;

  [[nodiscard]] bool wet() const { return bed_m3s > 0; }
  [[nodiscard]] float half_width_px(float pixel_m) const {
    return std::max(from_half_m, to_half_m) / pixel_m;
  }
  /// The pixels that its water may cover, banks' wiggles included, and `margin` more.
  [[nodiscard]] PixelRect bounds(float pixel_m, float margin) const {
    return line.bounds(kBankSlack * half_width_px(pixel_m) + margin);
  }
  [[nodiscard]] Reach moved(Vec2 by) const {
    Reach reach = *this;
    reach.line = {line.from + by, line.to + by};
    return reach;
  }

  /// Its two parts, which meet at `middle` after `share` of its length.
  [[nodiscard]] std::array<Reach, 2> split(Vec2 middle, Vec2 heading, float level_m,
                                           float share = 0.5F) const {
    Reach upper = *this;
    Reach lower = *this;
    upper.id = Seed(id)[0].bits();
    lower.id = Seed(id)[1].bits();
    upper.line.to = lower.line.from = middle;
    upper.to_heading = lower.from_heading = heading;
    upper.to_level_m = lower.from_level_m = std::clamp(level_m, to_level_m, from_level_m);
    upper.to_half_m = lower.from_half_m = blend(from_half_m, to_half_m, share);
    return {upper, lower};
  }

  [[nodiscard]] Reach reversed() const {
    Reach reach = *this;
    reach.line = {line.to, line.from};
    reach.from_heading = to_heading * -1;
    reach.to_heading = from_heading * -1;
    std::swap(reach.from_half_m, reach.to_half_m);
    return reach;
  }
  /// For a pool: one more, which carries on for so many pixels and tapers away.
  [[nodiscard]] Reach tip(float px) const {
    Reach tip = *this;
    const Seed draw = Seed(id)["tip"];
    tip.id = draw.bits();
    tip.from_heading = to_heading;
    tip.to_heading = direction(to_heading + perpendicular(to_heading) * draw.between(-1.5F, 1.5F));
    tip.line = {line.to, line.to + snapped(direction(to_heading + tip.to_heading) * px)};
    tip.from_half_m = to_half_m;
    tip.to_half_m = 0.25F * to_half_m;
    return tip;
  }

  /// Its Hermite curve, as a few straight pieces.
  [[nodiscard]] std::array<Segment, 3> curve() const {
    const auto at = [&](float t) {
      const Vec2 pull =
          (from_heading * (1 - t) - to_heading * t) * (length(line.step()) * t * (1 - t));
      return line.from + snapped(line.step() * (t * t * (3 - 2 * t)) + pull);
    };
    const Vec2 first = at(1.F / 3);
    const Vec2 second = at(2.F / 3);
    return {{{line.from, first}, {first, second}, {second, line.to}}};
  }

  static constexpr float kBankSlack = 1.5F;
};

}  // namespace terrane
