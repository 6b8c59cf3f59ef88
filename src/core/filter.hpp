#pragma once

#include <span>
#include <vector>

#include "core/grid.hpp"

namespace terrane {

struct Range {
  float least;
  float most;
};

Range range_of(const Grid& grid);

/// A plane without its grid, if all its values are the same.
Plane compacted(Plane plane);

/// Binomial blur with a standard deviation of √(radius / 2) pixels. The result lacks a border of
/// `radius` pixels, so all of it is exact.
Grid blurred_interior(const Grid& grid, int radius);

/// The same, with the edges continued outwards.
Grid blurred(const Grid& grid, int radius);

/// Removes ripples two pixels long and little else. They are the grid's own trace, left where it
/// samples a sharp crease. The result lacks a border of kRippleMargin pixels.
Grid without_ripples(const Grid& grid);
constexpr int kRippleMargin = 2;

/// The source pixels that `doubled` reads on each side.
constexpr int kDoublingMargin = 2;

/// Part of a grid at twice the resolution, by the dual four-point scheme (Dyn, Floater and Hormann
/// 2005). Its curvature is continuous, so shading shows no trace of the grid.
Grid doubled(const Grid& grid, const PixelRect& area);

/// All of a grid but kDoublingMargin, at twice the resolution.
Grid doubled_interior(const Grid& grid);

/// A whole grid at twice the resolution, with the edges continued outwards.
Grid doubled(const Grid& grid);

/// Catmull-Rom weights that take a raster to new positions along one axis.
class Taps {
 public:
  /// `positions` ascend, in source pixels. Above a `spacing` of 1 the filter widens to average.
  Taps(std::span<const double> positions, double spacing);

  /// The source pixels read are `start()` to `start() + extent()`, exclusive.
  [[nodiscard]] int start() const { return start_; }
  [[nodiscard]] int extent() const { return extent_; }
  [[nodiscard]] bool is_copy() const { return weights_.height() == 1 && extent_ == size(); }
  [[nodiscard]] int size() const { return weights_.width(); }
  /// For each position, the first pixel read, counted from `start()`.
  [[nodiscard]] const int* firsts() const { return firsts_.row(0); }
  /// One row for each tap, one column for each position.
  [[nodiscard]] const Grid& weights() const { return weights_; }

 private:
  int start_ = 0;
  int extent_ = 0;
  GridOf<int> firsts_;
  Grid weights_;
};

struct Resampler {
  Taps columns;
  Taps rows;

  [[nodiscard]] PixelRect source_area() const {
    return {columns.start(), rows.start(), columns.extent(), rows.extent()};
  }
  /// `source` holds exactly `source_area()`.
  [[nodiscard]] Grid operator()(Grid source) const;
};

/// A whole grid stretched or shrunk to a new size, with the edges continued outwards.
Grid resized(const Grid& grid, int width, int height);

}  // namespace terrane
