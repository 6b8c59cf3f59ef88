#pragma once

#include <algorithm>
#include <cmath>

#include "core/hash.hpp"
#include "core/math.hpp"

namespace terrane {

/// Metres from the world's centre, x east and y north.
struct WorldPoint {
  double x = 0;
  double y = 0;
  bool operator==(const WorldPoint&) const = default;
};

/// Exact at both ends, and never turns back.
inline WorldPoint partway(WorldPoint from, WorldPoint to, double share) {
  return {std::lerp(from.x, to.x, share), std::lerp(from.y, to.y, share)};
}

struct WorldRect {
  double west = 0;
  double south = 0;
  double east = 0;
  double north = 0;

  [[nodiscard]] double width() const { return east - west; }
  [[nodiscard]] double height() const { return north - south; }
  [[nodiscard]] bool holds(WorldPoint point) const {
    return point.x >= west && point.x <= east && point.y >= south && point.y <= north;
  }
  [[nodiscard]] bool meets(const WorldRect& other) const {
    return west <= other.east && other.west <= east && south <= other.north && other.south <= north;
  }
  [[nodiscard]] WorldRect grown(double margin) const {
    return {west - margin, south - margin, east + margin, north + margin};
  }
  [[nodiscard]] WorldRect joined(const WorldRect& other) const {
    return {std::min(west, other.west), std::min(south, other.south), std::max(east, other.east),
            std::max(north, other.north)};
  }
  [[nodiscard]] WorldRect clipped(const WorldRect& other) const {
    return {std::max(west, other.west), std::max(south, other.south), std::min(east, other.east),
            std::min(north, other.north)};
  }
};

/// Whole pixels of some raster, x east and y south.
struct PixelRect {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;

  [[nodiscard]] int right() const { return left + width; }
  [[nodiscard]] int bottom() const { return top + height; }
  [[nodiscard]] bool empty() const { return width <= 0 || height <= 0; }
  [[nodiscard]] PixelRect joined(const PixelRect& other) const {
    const int x = std::min(left, other.left);
    const int y = std::min(top, other.top);
    return {x, y, std::max(right(), other.right()) - x, std::max(bottom(), other.bottom()) - y};
  }
  [[nodiscard]] PixelRect moved(int dx, int dy) const {
    return {left + dx, top + dy, width, height};
  }
  [[nodiscard]] PixelRect grown(int margin) const {
    return {left - margin, top - margin, width + 2 * margin, height + 2 * margin};
  }
  [[nodiscard]] PixelRect clipped(const PixelRect& other) const {
    const int x = std::max(left, other.left);
    const int y = std::max(top, other.top);
    return {x, y, std::min(right(), other.right()) - x, std::min(bottom(), other.bottom()) - y};
  }
  /// The pixels that cover this rectangle in a raster `factor` times as coarse.
  [[nodiscard]] PixelRect coarsened(int factor) const {
    const int x = floor_div(left, factor);
    const int y = floor_div(top, factor);
    return {x, y, floor_div(right() - 1, factor) + 1 - x, floor_div(bottom() - 1, factor) + 1 - y};
  }
};

/// A position or step within one raster, whose pixel (i, j) has its centre at (i + ½, j + ½).
struct Vec2 {
  float x = 0;
  float y = 0;
  bool operator==(const Vec2&) const = default;
};

constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec2 operator*(Vec2 a, float scale) { return {a.x * scale, a.y * scale}; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr Vec2 perpendicular(Vec2 a) { return {-a.y, a.x}; }
constexpr float length_squared(Vec2 a) { return dot(a, a); }
inline float length(Vec2 a) { return std::sqrt(dot(a, a)); }
inline Vec2 direction(Vec2 a) { return a * (1 / (length(a) + 1e-12F)); }
constexpr Vec2 pixel_centre(int x, int y) {
  return {static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F};
}

inline Vec2 random_direction(Seed seed) {
  for (int attempt = 0;; ++attempt) {
    const Vec2 point{seed[attempt].between(-1, 1, 0), seed[attempt].between(-1, 1, 1)};
    if (length_squared(point) <= 1 && length_squared(point) > 0.01F) return direction(point);
  }
}

/// Rounds to 1/256 of a pixel. Floats then act as fixed-point numbers: sums and differences are
/// exact, so a result does not depend on which tile's corner the positions are measured from.
constexpr Vec2 snapped(Vec2 a) {
  return {static_cast<float>(floor_to_int(a.x * 256 + 0.5F)) / 256,
          static_cast<float>(floor_to_int(a.y * 256 + 0.5F)) / 256};
}

struct Segment {
  Vec2 from;
  Vec2 to;
  bool operator==(const Segment&) const = default;

  [[nodiscard]] Vec2 step() const { return to - from; }
  /// Every pixel with a point within `radius` of the segment lies in here.
  [[nodiscard]] PixelRect bounds(float radius) const {
    const int margin = static_cast<int>(radius) + 1;
    const int left = floor_to_int(std::min(from.x, to.x));
    const int top = floor_to_int(std::min(from.y, to.y));
    return PixelRect{left, top, floor_to_int(std::max(from.x, to.x)) + 1 - left,
                     floor_to_int(std::max(from.y, to.y)) + 1 - top}
        .grown(margin);
  }
};

inline bool overlap(const PixelRect& a, const PixelRect& b) {
  return a.left < b.right() && b.left < a.right() && a.top < b.bottom() && b.top < a.bottom();
}

/// How far along a segment, from 0 to 1, its nearest point lies.
inline float share_along(Vec2 point, const Segment& segment) {
  const Vec2 step = segment.step();
  return saturate(dot(point - segment.from, step) / (dot(step, step) + 1e-12F));
}

inline float distance_squared(Vec2 point, const Segment& segment) {
  return length_squared(point - segment.from - segment.step() * share_along(point, segment));
}

/// The gap between two segments that do not cross.
inline float gap_between(const Segment& a, const Segment& b) {
  return std::sqrt(std::min({distance_squared(a.from, b), distance_squared(a.to, b),
                             distance_squared(b.from, a), distance_squared(b.to, a)}));
}

inline bool share_an_end(const Segment& a, const Segment& b) {
  return a.from == b.from || a.from == b.to || a.to == b.from || a.to == b.to;
}

/// Whether two segments cross or touch. Exact for snapped ends.
inline bool intersect(const Segment& a, const Segment& b) {
  const auto side = [](const Segment& line, Vec2 point) {
    const Vec2 step = line.step();
    const Vec2 offset = point - line.from;
    return double{step.x} * offset.y - double{step.y} * offset.x;
  };
  return side(a, b.from) * side(a, b.to) <= 0 && side(b, a.from) * side(b, a.to) <= 0 &&
         overlap(a.bounds(0), b.bounds(0));
}

}  // namespace terrane
