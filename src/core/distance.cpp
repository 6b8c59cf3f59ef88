#include "core/distance.hpp"

#include <array>
#include <utility>

#include "core/parallel.hpp"

namespace terrane {
namespace {

constexpr float kFar = 1e4F;  // pixels; stands for "no contour found"
constexpr std::array<std::pair<int, int>, 4> kSides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

/// The step to the contour from a pixel beside it: to the line through its crossings of both axes.
Vec2 step_to_contour(const Grid& field, int x, int y) {
  const float here = field(x, y);
  Vec2 inverse;  // of the signed distances to the crossings
  for (const auto& [dx, dy] : kSides) {
    const float there = field.clamped(x + dx, y + dy);
    if ((here > 0) == (there > 0)) continue;
    const float closeness = 1 / std::max(here / (here - there), 1e-3F);
    float& axis = dx != 0 ? inverse.x : inverse.y;
    if (closeness > std::abs(axis)) axis = closeness * static_cast<float>(dx + dy);
  }
  return inverse == Vec2{} ? Vec2{kFar, kFar} : inverse * (1 / length_squared(inverse));
}

/// Hands nearest points on from the row before and along the row (Danielsson 1980).
void sweep(GridOf<Vec2>& steps, int down) {
  const auto offer = [&](int x, int y, int dx, int dy) {
    const Vec2 step = steps(x + dx, y + dy) + Vec2{static_cast<float>(dx), static_cast<float>(dy)};
    if (length_squared(step) < length_squared(steps(x, y))) steps(x, y) = step;
  };
  for (int row = 1; row < steps.height(); ++row) {
    const int y = down > 0 ? row : steps.height() - 1 - row;
    for (int x = 0; x < steps.width(); ++x) offer(x, y, 0, -down);
    for (int x = 1; x < steps.width(); ++x) offer(x, y, -1, -down), offer(x, y, -1, 0);
    for (int x = steps.width() - 2; x >= 0; --x) offer(x, y, 1, -down), offer(x, y, 1, 0);
  }
}

}  // namespace

Grid signed_distance(const Grid& field) {
  GridOf<Vec2> steps(field.width(), field.height());
  parallel_for_each_pixel(field.rect(),
                          [&](int x, int y) { steps(x, y) = step_to_contour(field, x, y); });
  sweep(steps, 1);
  sweep(steps, -1);
  return tabulate(field.width(), field.height(), [&](int x, int y) {
    return field(x, y) > 0 ? length(steps(x, y)) : -length(steps(x, y));
  });
}

Regions positive_regions(const Grid& field) {
  Regions regions{GridOf<int>(field.width(), field.height(), -1), 0};
  std::vector<std::pair<int, int>> open;
  const auto claim = [&](int x, int y) {
    if (x < 0 || y < 0 || x >= field.width() || y >= field.height()) return;
    if (field(x, y) <= 0 || regions.index(x, y) >= 0) return;
    regions.index(x, y) = regions.count;
    open.emplace_back(x, y);
  };
  for_each_pixel(field.rect(), [&](int x, int y) {
    claim(x, y);
    if (open.empty()) return;
    while (!open.empty()) {
      const auto [column, row] = open.back();
      open.pop_back();
      for (const auto& [dx, dy] : kSides) claim(column + dx, row + dy);
    }
    ++regions.count;
  });
  return regions;
}

}  // namespace terrane
