#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/geometry.hpp"

namespace terrane {

/// The most floats any supported vector holds.
constexpr int kWidestVector = 16;

/// A raster whose first row is its north edge. Rows are padded, so that a vector may start at any
/// pixel and run past the row's end.
template <class Cell>
class GridOf {
 public:
  GridOf() = default;
  GridOf(int width, int height, Cell fill = {})
      : width_(width),
        height_(height),
        stride_((width + 2 * kWidestVector - 1) / kWidestVector * kWidestVector),
        cells_(static_cast<std::size_t>(stride_) * height, fill) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool empty() const { return cells_.empty(); }
  [[nodiscard]] PixelRect rect() const { return {0, 0, width_, height_}; }
  [[nodiscard]] std::size_t bytes() const { return cells_.size() * sizeof(Cell); }

  Cell* row(int y) { return cells_.data() + static_cast<std::ptrdiff_t>(y) * stride_; }
  [[nodiscard]] const Cell* row(int y) const {
    return cells_.data() + static_cast<std::ptrdiff_t>(y) * stride_;
  }
  Cell& operator()(int x, int y) { return row(y)[x]; }
  const Cell& operator()(int x, int y) const { return row(y)[x]; }

  /// The nearest pixel inside the grid.
  [[nodiscard]] Cell clamped(int x, int y) const {
    return row(std::clamp(y, 0, height_ - 1))[std::clamp(x, 0, width_ - 1)];
  }

  /// Bilinear, with the edges continued outwards.
  [[nodiscard]] float sample(Vec2 at) const {
    const int x = floor_to_int(at.x - 0.5F);
    const int y = floor_to_int(at.y - 0.5F);
    const Vec2 share = at - pixel_centre(x, y);
    return blend(blend(clamped(x, y), clamped(x + 1, y), share.x),
                 blend(clamped(x, y + 1), clamped(x + 1, y + 1), share.x), share.y);
  }

  /// A copy of part of the grid, with the edges continued outwards.
  [[nodiscard]] GridOf window(const PixelRect& area) const {
    GridOf part(area.width, area.height);
    const int first = std::clamp(-area.left, 0, area.width);
    const int last = std::clamp(width_ - area.left, first, area.width);
    for (int y = 0; y < area.height; ++y) {
      const Cell* source = row(std::clamp(area.top + y, 0, height_ - 1));
      Cell* target = part.row(y);
      std::fill(target, target + first, source[0]);
      if (last > first) std::copy_n(source + area.left + first, last - first, target + first);
      std::fill(target + last, target + area.width, source[width_ - 1]);
    }
    return part;
  }

 private:
  int width_ = 0;
  int height_ = 0;
  int stride_ = 0;
  std::vector<Cell> cells_;
};

using Grid = GridOf<float>;
using ByteGrid = GridOf<std::uint8_t>;

template <class Visit>
void for_each_pixel(const PixelRect& area, const Visit& visit) {
  for (int y = area.top; y < area.bottom(); ++y) {
    for (int x = area.left; x < area.right(); ++x) visit(x, y);
  }
}

}  // namespace terrane
