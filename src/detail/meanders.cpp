#include "detail/meanders.hpp"

#include "detail/bends.hpp"

namespace terrane {
namespace {

// Meanders are mostly 8 to 14 widths long (Leopold and Wolman 1960). Reaches halve at each level,
// and each waits until it is shorter than a limit of its own, so that loops differ in size.
constexpr Range kLongestWidths{12, 24};
constexpr float kShortestWidths = 5.5F;

/// Turns a vector by the angle whose half has this tangent.
Vec2 turned(Vec2 heading, float half_tangent) {
  const float squared = square(half_tangent);
  return (heading * (1 - squared) + perpendicular(heading) * (2 * half_tangent)) *
         (1 / (1 + squared));
}

/// A sine-generated curve (Langbein and Leopold 1966), skewed, from one end of a reach to the
/// other. A `swing` of 1 turns it at right angles to the valley.
Loop loop_of(const Reach& reach, float side, float swing, float skew) {
  constexpr std::array<float, Loop::kPieces> kSine{0.383F,  0.924F,  0.924F,  0.383F,
                                                   -0.383F, -0.924F, -0.924F, -0.383F};
  constexpr std::array<float, Loop::kPieces> kSkew{0, 0.4F, 1, 1, 1, 0.4F, 0, 0};
  const Vec2 along = direction(reach.line.step());
  Loop loop{{}, side};
  for (int i = 0; i < Loop::kPieces; ++i) {
    const float t = (static_cast<float>(i) + 0.5F) / Loop::kPieces;
    const Vec2 valley = direction(along + (reach.from_heading - along) * square(1 - t) +
                                  (reach.to_heading - along) * square(t));
    const float angle = swing * kSine[i] + skew * kSkew[i];
    const float stride = 1 + 0.6F * skew * (1 - 2 * t);
    loop.points[i + 1] =
        loop.points[i] + turned(valley, side * angle * (0.79F + 0.21F * square(angle))) * stride;
  }
  // Turns and stretches the whole so that it ends where the reach does.
  const Vec2 end = loop.points.back();
  const Vec2 step = reach.line.step() * (1 / length_squared(end));
  for (Vec2& point : loop.points)
    point =
        reach.line.from + snapped(step * dot(point, end) + perpendicular(step) * cross(end, point));
  loop.points.back() = reach.line.to;
  return loop;
}

class Surroundings {
 public:
  Surroundings(const Heritage& heritage, const Reach& reach)
      : heritage_(heritage),
        reach_(reach),
        width_px_(2 * reach.half_width_px(heritage.level.pixel_m)) {
    for (const Reach* other : heritage.rivers_near(reach, 2 * kMostLoopPx)) {
      const float gap = 0.2F + 0.7F * width_px_ + other->half_width_px(heritage.level.pixel_m);
      const Segment& line = other->line;
      if (is_ready_to_wind(*other, heritage.level)) {
        rivals_.push_back({line, gap});
      } else if (gap_between(line, reach.line) > kMostLoopPx + kMostOffsetPx) {
        continue;
      } else if (can_split(*other, heritage.level.pixel_m) &&
                 length(line.step()) <= kLongestBendPx) {
        const Vec2 middle = bent_middle(heritage, *other);
        rivers_.push_back({{line.from, middle}, gap});
        rivers_.push_back({{middle, line.to}, gap});
      } else {
        rivers_.push_back({line, gap});
      }
    }
  }

  /// Whether a loop fits between its points `first` and `last`.
  [[nodiscard]] bool allows(const Loop& loop, int first, int last) const {
    for (int i = std::max(first, 1); i <= std::min(last, Loop::kPieces - 1); ++i) {
      const float care = i == 1 || i == Loop::kPieces - 1 ? 0.25F : 1;
      if (!is_low(loop.points[i]) || !is_clear(loop.points[i], care)) return false;
    }
    for (int i = first; i < last; ++i) {
      const Segment piece{loop.points[i], loop.points[i + 1]};
      const auto crosses = [&](const Obstacle& other) {
        return intersect(piece, other.line) && !share_an_end(piece, other.line);
      };
      if (std::ranges::any_of(rivers_, crosses) || std::ranges::any_of(rivals_, crosses))
        return false;
    }
    return true;
  }

 private:
  struct Obstacle {
    Segment line;
    float gap;
  };

  [[nodiscard]] bool is_low(Vec2 point) const {
    constexpr float kSteepestBank = 0.025F;
    const float offset = std::sqrt(distance_squared(point, reach_.line));
    const float most_m =
        reach_.from_level_m + 0.3F + kSteepestBank * offset * heritage_.level.pixel_m;
    return offset <= kMostLoopPx && heritage_.parent_at(kGroundM, point) < most_m &&
           heritage_.parent_at(kShorePx, point) > 1.5F && heritage_.parent_at(kBankPx, point) > 1;
  }

  /// Another reach that winds now keeps to the ground nearer its own line, as this one does.
  [[nodiscard]] bool is_clear(Vec2 point, float care) const {
    const Segment& own = reach_.line;
    const auto keeps_apart = [&](const Obstacle& other) {
      if (!share_an_end(own, other.line)) {
        return std::sqrt(distance_squared(point, other.line)) >
               std::sqrt(distance_squared(point, own)) + other.gap;
      }
      const Vec2 pivot =
          own.from == other.line.from || own.from == other.line.to ? own.from : own.to;
      const Vec2 mine = direction(own.from + own.to - pivot * 2);
      const Vec2 theirs = direction(other.line.from + other.line.to - pivot * 2);
      return dot(point - pivot, direction(mine - theirs)) > care * 0.6F * other.gap;
    };
    return std::ranges::all_of(rivals_, keeps_apart) &&
           std::ranges::all_of(rivers_, [&](const Obstacle& other) {
             return distance_squared(point, other.line) > square(care * other.gap);
           });
  }

  const Heritage& heritage_;
  const Reach& reach_;
  float width_px_;
  std::vector<Obstacle> rivers_;  // where this level leaves them
  std::vector<Obstacle> rivals_;  // the lines of those that wind at this level too
};

/// A great river winds all the way, but a brook only in stretches, as any root or rock turns it.
float readiness_to_wind(const Heritage& heritage, const Reach& reach) {
  const double stretch_px =
      std::ldexp(48.0, floor_to_int(portable_log2(reach.width_m))) / heritage.level.pixel_m;
  const auto stretch = [&](int origin, float at) {
    return floor_to_int((origin + double{at}) / stretch_px);
  };
  const Seed draw = heritage.base.seed["winding"].at(stretch(heritage.area.left, reach.line.from.x),
                                                     stretch(heritage.area.top, reach.line.from.y));
  return blend(smoothstep(0.35F, 1, draw.unit()), 1, smoothstep(3, 40, reach.width_m));
}

}  // namespace

bool is_ready_to_wind(const Reach& reach, const Level& level) {
  if (reach.ease <= 0 || reach.wound || reach.fixed) return false;
  const float px = length(reach.line.step());
  const float widths = Seed(reach.id).between(kLongestWidths.least, kLongestWidths.most);
  return px * level.pixel_m <= widths * reach.width_m && px <= kLongestBendPx;
}

float leeway_px(const Reach& reach, float pixel_m) {
  // Of the length that bends or winds.
  constexpr float kBendShare = 0.25F;
  constexpr float kLoopShare = 0.75F;
  const float px = length(reach.line.step());
  const bool may_wind = reach.ease > 0 && !reach.wound && !reach.fixed;
  const float winding_px = std::min(px, kLongestWidths.most * reach.width_m / pixel_m);
  return kBendShare * px + (may_wind ? kLoopShare * winding_px : 0);
}

std::optional<Loop> meander_of(const Heritage& heritage, const Reach& reach) {
  constexpr float kLeastSwing = 0.25F;
  const float widths =
      length(reach.line.step()) * heritage.level.pixel_m / (reach.from_half_m + reach.to_half_m);
  const Seed draw = Seed(reach.id)["meander"];
  float swing = heritage.base.water.meanders * std::sqrt(reach.ease) *
                draw.between(0.68F, 1.12F, 0) * readiness_to_wind(heritage, reach);
  if (widths < kShortestWidths || swing < kLeastSwing || heritage.level.given || reach.banked)
    return std::nullopt;
  const Surroundings surroundings(heritage, reach);
  const float side = reach.winds_left ? -1 : 1;
  for (; swing >= kLeastSwing; swing *= 0.86F) {
    // The preferred side gets a head start, as loops on one side join up into an even wave.
    for (const auto& [way, share] : {std::pair{side, 1.F}, {-side, 1.15F}}) {
      if (swing * share > std::sqrt(reach.ease) * 0.95F && way != side) continue;
      const Loop loop = loop_of(reach, way, swing * share, swing * draw.between(-0.3F, 0.3F, 1));
      if (surroundings.allows(loop, 0, Loop::kPieces)) return loop;
    }
  }
  return std::nullopt;
}

std::optional<Loop> oxbow_of(const Heritage& heritage, const Reach& reach, float side) {
  const Seed draw = Seed(reach.id)["oxbow"];
  const Vec2 step = reach.line.step();
  const Vec2 aside = perpendicular(step) * (-0.06F * side);
  Reach old = reach;
  old.from_heading = old.to_heading = direction(step);
  old.line = {reach.line.from + snapped(step * 0.2F + aside),
              reach.line.to + snapped(aside - step * 0.2F)};
  const Loop loop = loop_of(old, -side, draw.between(1.12F, 1.3F, 0), draw.between(-0.2F, 0.2F, 1));
  if (!Surroundings(heritage, reach).allows(loop, 1, Loop::kPieces - 1)) return std::nullopt;
  return loop;
}

void add_pieces(std::vector<Reach>& reaches, const Reach& reach, const Loop& loop, int first,
                int last) {
  const auto share = [](int i) { return static_cast<float>(i) / Loop::kPieces; };
  const auto heading_at = [&](int i) {
    if (i == 0) return reach.from_heading;
    if (i == Loop::kPieces) return reach.to_heading;
    return direction(direction(loop.points[i + 1] - loop.points[i]) +
                     direction(loop.points[i] - loop.points[i - 1]));
  };
  for (int i = first; i < last; ++i) {
    Reach& piece = reaches.emplace_back(reach);
    piece.id = Seed(reach.id)[2 + i].bits();
    piece.line = {loop.points[i], loop.points[i + 1]};
    piece.from_heading = heading_at(i);
    piece.to_heading = heading_at(i + 1);
    piece.from_level_m = std::lerp(reach.from_level_m, reach.to_level_m, share(i));
    piece.to_level_m = std::lerp(reach.from_level_m, reach.to_level_m, share(i + 1));
    piece.from_half_m = blend(reach.from_half_m, reach.to_half_m, share(i));
    piece.to_half_m = blend(reach.from_half_m, reach.to_half_m, share(i + 1));
  }
}

}  // namespace terrane
