#include "terrain/outlines.hpp"

#include <array>

#include "core/distance.hpp"

namespace terrane {
namespace {

/// Clockwise from the east.
constexpr std::array<std::pair<int, int>, 4> kSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

/// A side of a land pixel that faces the sea.
struct Shore {
  int x;
  int y;
  unsigned side;
  bool operator==(const Shore&) const = default;
};

class Tracer {
 public:
  explicit Tracer(const Grid& field) : field_(&field), walked_(field.width(), field.height()) {}

  [[nodiscard]] bool is_new(Shore at) const {
    return is_land(at.x, at.y) && (walked_(at.x, at.y) & (1U << at.side)) == 0 &&
           !is_land(at.x + kSteps[at.side].first, at.y + kSteps[at.side].second);
  }

  /// Walks clockwise round the land, which does not join across corners.
  std::vector<Vec2> walk(Shore start) {
    std::vector<Vec2> points;
    Shore at = start;
    do {
      walked_(at.x, at.y) |= 1U << at.side;
      points.push_back(crossing(at));
      const auto [out_x, out_y] = kSteps[at.side];
      const auto [on_x, on_y] = kSteps[(at.side + 1) % 4];
      if (!is_land(at.x + on_x, at.y + on_y)) {
        if (!is_inside(at.x + out_x, at.y + out_y) && !is_inside(at.x + on_x, at.y + on_y))
          points.push_back(points.back() + step(on_x, on_y) * 0.5F);  // the picture's corner
        at.side = (at.side + 1) % 4;
      } else if (!is_land(at.x + on_x + out_x, at.y + on_y + out_y)) {
        at = {at.x + on_x, at.y + on_y, at.side};
      } else {
        at = {at.x + on_x + out_x, at.y + on_y + out_y, (at.side + 3) % 4};
      }
    } while (at != start);
    return points;
  }

 private:
  static Vec2 step(int x, int y) { return {static_cast<float>(x), static_cast<float>(y)}; }

  [[nodiscard]] bool is_inside(int x, int y) const {
    return x >= 0 && y >= 0 && x < field_->width() && y < field_->height();
  }
  [[nodiscard]] bool is_land(int x, int y) const { return is_inside(x, y) && (*field_)(x, y) > 0; }

  [[nodiscard]] Vec2 crossing(Shore at) const {
    const auto [dx, dy] = kSteps[at.side];
    const float here = (*field_)(at.x, at.y);
    const float share =
        is_inside(at.x + dx, at.y + dy) ? here / (here - (*field_)(at.x + dx, at.y + dy)) : 0.5F;
    return pixel_centre(at.x, at.y) + step(dx, dy) * share;
  }

  const Grid* field_;
  ByteGrid walked_;  // one bit for each side
};

/// Douglas and Peucker (1973), keeping three points at least.
std::vector<Vec2> simplified(std::vector<Vec2> ring, float tolerance) {
  const int count = static_cast<int>(ring.size());
  ring.push_back(ring[0]);
  std::vector<Vec2> kept;
  std::vector<std::pair<int, int>> open{
      {2 * count / 3, count}, {count / 3, 2 * count / 3}, {0, count / 3}};
  while (!open.empty()) {
    const auto [first, last] = open.back();
    open.pop_back();
    int farthest = first;
    float most = square(tolerance);
    for (int i = first + 1; i < last; ++i) {
      const float squared = distance_squared(ring[i], {ring[first], ring[last]});
      if (squared > most) most = squared, farthest = i;
    }
    if (farthest == first) {
      kept.push_back(ring[first]);
    } else {
      open.emplace_back(farthest, last);
      open.emplace_back(first, farthest);
    }
  }
  return kept;
}

}  // namespace

std::vector<Mask> trace_outlines(const Grid& field, const WorldRect& bounds, float tolerance_px) {
  const Regions lands = positive_regions(field);
  std::vector<Mask> masks(lands.count);
  const auto in_metres = [&](Vec2 at) {
    // Whole metres keep an exported file short.
    return WorldPoint{std::round(bounds.west + bounds.width() * at.x / field.width()),
                      std::round(bounds.north - bounds.height() * at.y / field.height())};
  };
  Tracer tracer(field);
  // Every ring has a side that faces north, and a patch's first pixel has one on its outline.
  for_each_pixel(field.rect(), [&](int x, int y) {
    const Shore start{x, y, 3};
    if (!tracer.is_new(start)) return;
    Ring& ring = masks[lands.index(x, y)].rings.emplace_back();
    for (const Vec2 at : simplified(tracer.walk(start), tolerance_px))
      ring.push_back(in_metres(at));
  });
  return masks;
}

}  // namespace terrane
