#pragma once

#include <array>
#include <cmath>
#include <cstdint>

#include "core/geometry.hpp"

namespace terrane {

/// Less than this flows only after rain, and is not shown as water.
constexpr float kLeastDischargeM3s = 0.006F;

/// Leopold and Maddock's law (1953), with Moody and Troutman's world-wide factor (2002).
inline float river_width_m(float discharge_m3s) { return 7.2F * std::sqrt(discharge_m3s); }

inline float discharge_m3s(float area_km2, float runoff_mm) {
  constexpr float kSecondsPerYear = 31557600;
  return area_km2 * runoff_mm * (1000 / kSecondsPerYear);
}

/// A tributary swings a little downstream as it meets its river.
inline Vec2 joining_heading(const Segment& tributary, Vec2 river_heading) {
  return direction(direction(tributary.step()) + river_heading * 0.4F);
}

/// A short stretch of channel. Reaches meet only at their ends, where their positions are equal.
/// They are a plain list of edges, so a river can fork as well as join.
struct Reach {
  std::uint64_t id = 0;
  Segment line;  ///< downstream, in snapped pixels of its level
  Vec2 from_heading;
  Vec2 to_heading;
  float from_level_m = 0;
  float to_level_m = 0;
  float area_km2 = 0;       ///< shapes the valley
  float discharge_m3s = 0;  ///< sets the water's width; 0 in a dry gully
  bool fixed = false;       ///< keeps its line at finer levels

  bool operator==(const Reach&) const = default;

  [[nodiscard]] bool wet() const { return discharge_m3s > 0; }
  [[nodiscard]] float half_width_px(float pixel_m) const {
    return river_width_m(discharge_m3s) / (2 * pixel_m);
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
