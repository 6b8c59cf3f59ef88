// The coarse grid on which the weather is worked out, and how air carries things across it.
#pragma once

#include <array>
#include <vector>

#include "core/frame.hpp"
#include "core/grid.hpp"

namespace terrane {

/// The weather's own grid. It covers the world exactly, so on a whole planet its east edge meets
/// its west.
class Sky {
 public:
  explicit Sky(const Frame& frame);

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] bool wraps() const { return wraps_; }
  /// A cell's size as the weather feels it. On a whole planet, cells narrow towards the poles.
  [[nodiscard]] Vec2 cell_km(int y) const { return {widths_km_[y], height_km_}; }
  /// The same for a cell of the base.
  [[nodiscard]] float base_cell_km() const { return base_cell_km_; }
  [[nodiscard]] float latitude(int y) const;

  /// The nearest column that exists, or on a whole planet the same one.
  [[nodiscard]] int column(int x) const {
    if (!wraps_) return std::clamp(x, 0, columns_ - 1);
    return x >= 0 && x < columns_ ? x : x - floor_div(x, columns_) * columns_;
  }

  /// A grid of `value(x, y)`. It is too small to be worth sharing among threads.
  template <class Value>
  [[nodiscard]] Grid map(const Value& value) const {
    Grid grid = Grid::unset(columns_, rows_);
    for_each_pixel(grid.rect(), [&](int x, int y) { grid(x, y) = value(x, y); });
    return grid;
  }

  /// From the base's cells to the sky's, and back.
  [[nodiscard]] Grid coarsened(const Grid& base) const;
  [[nodiscard]] Grid refined(const Grid& coarse) const;
  /// `blurred` for a grid of the sky's cells, and for one of the base's.
  [[nodiscard]] Grid softened(const Grid& coarse, int radius) const;
  [[nodiscard]] Grid softened_base(const Grid& base, int radius) const;

 private:
  [[nodiscard]] Grid window(const Grid& coarse, const PixelRect& area) const;
  [[nodiscard]] Grid base_window(const Grid& base, const PixelRect& area) const;

  Frame frame_;
  int columns_;
  int rows_;
  bool wraps_;
  float base_cell_km_;
  float height_km_;
  std::vector<float> widths_km_;
};

/// Directions in which air moves, east and south, as one cell along an axis and a lean across it.
/// The first four blow eastwards.
inline constexpr std::array<Vec2, 8> kCourses{{{1, -0.414F},
                                               {1, 0.414F},
                                               {0.414F, -1},
                                               {0.414F, 1},
                                               {-1, -0.414F},
                                               {-1, 0.414F},
                                               {-0.414F, -1},
                                               {-0.414F, 1}}};

/// Air arriving in a cell, after a step of `km`.
struct Arrival {
  int x;
  int y;
  float km;
};

/// Follows the air along one course. `beyond` holds what it brings in over the world's edge, and
/// `change(value, arrival)` is what a cell makes of that.
template <class Change>
Grid carried(const Sky& sky, Vec2 course, Grid beyond, const Change& change) {
  const int east = course.x > 0 ? 1 : -1;
  const int south = course.y > 0 ? 1 : -1;
  const bool zonal = std::abs(course.x) == 1;
  const float lean = std::abs(zonal ? course.y : course.x);
  std::vector<float> km(sky.rows());
  for (int y = 0; y < sky.rows(); ++y) {
    km[y] = length({course.x * sky.cell_km(y).x, course.y * sky.cell_km(y).y});
  }
  // Each front reads the one before it. The first reads itself, so its values wait in `front`.
  Grid values = std::move(beyond);
  const int fronts = zonal ? sky.columns() : sky.rows();
  std::vector<float> front(zonal ? sky.rows() : sky.columns());
  const int laps = zonal && sky.wraps() ? 2 : 1;  // by the second, the air has forgotten its start
  for (int step = 0; step < laps * fronts; ++step) {
    const int at = (zonal ? east : south) > 0 ? step % fronts : fronts - 1 - step % fronts;
    for (int i = 0; i < std::ssize(front); ++i) {
      const int x = zonal ? at : i;
      const int y = zonal ? i : at;
      const int from_x = sky.column(x - east);
      const int from_y = std::clamp(y - south, 0, sky.rows() - 1);
      const float straight = zonal ? values(from_x, y) : values(x, from_y);
      front[i] = change(blend(straight, values(from_x, from_y), lean), Arrival{x, y, km[y]});
    }
    for (int i = 0; i < std::ssize(front); ++i) values(zonal ? at : i, zonal ? i : at) = front[i];
  }
  return values;
}

/// The mean of a field over about `km` upwind of each cell.
Grid upwind_mean(const Sky& sky, const Grid& field, Vec2 course, float km);

/// Its mean over about `km` on every side.
Grid broad_mean(const Sky& sky, Grid field, float km);

/// The rise of a field over 1,000 km, east and south.
Vec2 gradient(const Sky& sky, const Grid& field, int x, int y);

/// To about 1e-4, from -90° to 90°, by the Taylor series.
constexpr float sine_of_degrees(float degrees) {
  const float angle = degrees * 0.017453293F;
  const float squared = angle * angle;
  return angle * (1 - squared / 6 * (1 - squared / 20 * (1 - squared / 42)));
}

}  // namespace terrane
