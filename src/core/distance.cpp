#include "core/distance.hpp"

#include <array>
#include <utility>

#include "core/parallel.hpp"

namespace terrane {
namespace {

constexpr float kFar = 1e5F;  // pixels; stands for "no contour found"
constexpr int kNearPx = 3;    // within this, the gaps between crossings would show

bool crosses(float from, float to) { return (from > 0) != (to > 0); }

/// How far from one pixel to the next the field is zero. Never quite at either, so signs hold.
float crossing(float from, float to) { return std::clamp(from / (from - to), 1e-3F, 1 - 1e-3F); }

/// Gives `store` the distance from each pixel of a line to the nearest crossing on that line.
template <class Value, class Store>
void measure_along(int count, const Value& value, const Store& store) {
  int next = 0;
  double behind = -kFar;
  const auto measure_up_to = [&](int last, double ahead) {
    for (; next <= last; ++next)
      store(next, static_cast<float>(std::min(next - behind, ahead - next)));
    behind = ahead;
  };
  for (int i = 0; i + 1 < count; ++i) {
    if (crosses(value(i), value(i + 1)))
      measure_up_to(i, i + double{crossing(value(i), value(i + 1))});
  }
  measure_up_to(count - 1, 2 * kFar);
}

/// From distances at right angles to a line, makes squared distances in the plane: the lower
/// envelope of their parabolas (Felzenszwalb and Huttenlocher 2012).
void measure_across(float* line, int count) {
  struct Parabola {
    double at;
    double offset_squared;
    double lowest_from;
  };
  std::vector<Parabola> envelope;
  envelope.reserve(count);
  for (int i = 0; i < count; ++i) {
    if (line[i] >= kFar) continue;
    Parabola next{static_cast<double>(i), double{line[i]} * line[i], -1};
    for (; !envelope.empty(); envelope.pop_back(), next.lowest_from = -1) {
      const Parabola& last = envelope.back();
      next.lowest_from = (next.at + last.at) / 2 +
                         (next.offset_squared - last.offset_squared) / (2 * (next.at - last.at));
      if (next.lowest_from > last.lowest_from) break;
    }
    envelope.push_back(next);
  }
  if (envelope.empty()) envelope.push_back({0, double{kFar} * kFar, -1});
  std::size_t lowest = 0;
  for (int i = 0; i < count; ++i) {
    while (lowest + 1 < envelope.size() && envelope[lowest + 1].lowest_from < i) ++lowest;
    const double along = i - envelope[lowest].at;
    line[i] = static_cast<float>(along * along + envelope[lowest].offset_squared);
  }
}

/// Squared distances to where the contour crosses lines of pixels. `value(i, line)` reads the
/// field, and the result is held the other way round, as (line, i).
template <class Value>
Grid squared_to_crossings(int count, int lines, const Value& value) {
  Grid result = Grid::unset(lines, count);
  parallel_for(lines, [&](int line) {
    measure_along(
        count, [&](int i) { return value(i, line); },
        [&](int i, float distance) { result(line, i) = distance; });
  });
  parallel_for(count, [&](int i) { measure_across(result.row(i), lines); });
  return result;
}

/// Lowers squared distances to those from the contour's pieces between four pixels. At a saddle,
/// the pieces cut off the two corners above zero.
void measure_to_pieces(Grid& squared, const Grid& field, int x, int y) {
  constexpr std::array<Vec2, 5> kCorners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}}};
  const std::array values{field(x, y), field(x + 1, y), field(x + 1, y + 1), field(x, y + 1),
                          field(x, y)};
  std::array<Vec2, 4> ends;
  int count = 0;
  for (int side = 0; side < 4; ++side) {
    if (!crosses(values[side], values[side + 1])) continue;
    ends[count++] = kCorners[side] + (kCorners[side + 1] - kCorners[side]) *
                                         crossing(values[side], values[side + 1]);
  }
  const PixelRect near = PixelRect{x, y, 2, 2}.grown(kNearPx - 1).clipped(field.rect());
  for (int i = values[0] > 0 ? 1 : 0; i < count; i += 2) {
    const Segment piece{ends[i], ends[(i + 1) % count]};
    for_each_pixel(near, [&](int column, int row) {
      const Vec2 point{static_cast<float>(column - x), static_cast<float>(row - y)};
      squared(column, row) = std::min(squared(column, row), distance_squared(point, piece));
    });
  }
}

}  // namespace

Grid signed_distance(const Grid& field) {
  const int width = field.width();
  const int height = field.height();
  const Grid to_rows =
      squared_to_crossings(width, height, [&](int x, int y) { return field(x, y); });
  Grid result = squared_to_crossings(height, width, [&](int y, int x) { return field(x, y); });
  for_each_pixel({0, 0, width - 1, height - 1}, [&](int x, int y) {
    const float here = field(x, y);
    if (crosses(here, field(x + 1, y)) || crosses(here, field(x, y + 1)) ||
        crosses(here, field(x + 1, y + 1))) {
      measure_to_pieces(result, field, x, y);
    }
  });
  parallel_for_each_pixel(field.rect(), [&](int x, int y) {
    const float distance = std::sqrt(std::min(result(x, y), to_rows(y, x)));
    result(x, y) = field(x, y) > 0 ? distance : -distance;
  });
  return result;
}

Regions positive_regions(const Grid& field) {
  Regions regions{GridOf<int>(field.width(), field.height(), -1), 0};
  std::vector<std::pair<int, int>> open;
  const auto is_free = [&](int x, int y) { return field(x, y) > 0 && regions.index(x, y) < 0; };
  // Whole runs of a row at a time, so that few pixels pass through `open`.
  const auto claim_run = [&](int x, int y) {
    int left = x;
    while (left > 0 && is_free(left - 1, y)) --left;
    int right = left;
    while (right < field.width() && is_free(right, y)) regions.index(right++, y) = regions.count;
    for (const int row : {y - 1, y + 1}) {
      for (int column = left; column < right && row >= 0 && row < field.height(); ++column) {
        if (is_free(column, row) && (column == left || !is_free(column - 1, row)))
          open.emplace_back(column, row);
      }
    }
  };
  for_each_pixel(field.rect(), [&](int x, int y) {
    if (!is_free(x, y)) return;
    for (open.emplace_back(x, y); !open.empty();) {
      const auto [column, row] = open.back();
      open.pop_back();
      if (is_free(column, row)) claim_run(column, row);
    }
    ++regions.count;
  });
  return regions;
}

}  // namespace terrane
