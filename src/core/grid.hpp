#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/buffer.hpp"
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
  GridOf(int width, int height, Cell fill = {}) : GridOf(unset(width, height)) {
    std::fill_n(cells_.data(), cells_.size(), fill);
  }

  /// For a caller that will write every pixel.
  static GridOf unset(int width, int height) {
    GridOf grid;
    grid.width_ = width;
    grid.height_ = height;
    grid.stride_ = (width + 2 * kWidestVector - 1) / kWidestVector * kWidestVector;
    grid.cells_ = Buffer<Cell>(static_cast<std::size_t>(grid.stride_) * height);
    // Vectors read the padding. Stray bits there could be subnormal numbers, which are slow.
    for (int y = 0; y < height; ++y) {
      std::fill_n(grid.row(y) + grid.stride_ - kWidestVector, kWidestVector, Cell{});
      std::fill_n(grid.row(y) + width, kWidestVector, Cell{});
    }
    return grid;
  }
  [[nodiscard]] GridOf unset_like() const { return unset(width_, height_); }

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool empty() const { return cells_.size() == 0; }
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
    const Cell* upper = row(std::clamp(y, 0, height_ - 1));
    const Cell* lower = row(std::clamp(y + 1, 0, height_ - 1));
    const int left = std::clamp(x, 0, width_ - 1);
    const int right = std::clamp(x + 1, 0, width_ - 1);
    return blend(blend(upper[left], upper[right], share.x),
                 blend(lower[left], lower[right], share.x), share.y);
  }

  /// A copy of part of the grid, with the edges continued outwards.
  [[nodiscard]] GridOf window(const PixelRect& area) const {
    GridOf part = unset(area.width, area.height);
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
  Buffer<Cell> cells_;
};

using Grid = GridOf<float>;
using ByteGrid = GridOf<std::uint8_t>;

/// A grid's values, held as one number where they are all the same.
struct Plane {
  Grid grid;
  float constant = 0;

  [[nodiscard]] float at(int x, int y) const { return grid.empty() ? constant : grid(x, y); }
  [[nodiscard]] Grid to_grid(int width, int height) && {
    return grid.empty() ? Grid(width, height, constant) : std::move(grid);
  }
};

template <class Visit>
void for_each_pixel(const PixelRect& area, const Visit& visit) {
  for (int y = area.top; y < area.bottom(); ++y) {
    for (int x = area.left; x < area.right(); ++x) visit(x, y);
  }
}

}  // namespace terrane
