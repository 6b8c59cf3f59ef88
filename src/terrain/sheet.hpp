#pragma once

#include <string_view>

#include "core/frame.hpp"
#include "core/noise.hpp"
#include "core/parallel.hpp"

namespace terrane {

/// The plane on which shapes are laid out: the base's cells, in kilometres from the centre of a
/// world with the default area. A seed thus gives the same map at any size.
struct Sheet {
  static constexpr float kCellKm = 8;

  Grid x;
  Grid y;
  Vec2 half_size;
  Seed seed;

  Sheet(const Frame& frame, Seed shape_seed);

  [[nodiscard]] Vec2 at(int column, int row) const { return {x(column, row), y(column, row)}; }
  /// The reverse: a point's position in cells.
  [[nodiscard]] Vec2 in_cells(Vec2 point) const {
    return Vec2{point.x - x(0, 0), y(0, 0) - point.y} * (1 / kCellKm) + Vec2{0.5F, 0.5F};
  }

  [[nodiscard]] Grid noise(std::string_view purpose, const Fractal& fractal) const {
    return fractal_noise(x, y, fractal, seed[purpose]);
  }

  /// The sheet with its positions pushed about by noise, which bends all that is laid out on it.
  [[nodiscard]] Sheet warped(std::string_view purpose, const Fractal& fractal, float km) const;

  template <class Value>
  [[nodiscard]] Grid map(const Value& value) const {
    return tabulate(x.width(), x.height(), value);
  }
};

/// Evenly spread points (Mitchell's best candidate, 1991). Asking for one more moves no other.
/// `edge_weight` above 0 keeps them off the edges: by 2 they shun an edge like a mirrored point.
std::vector<Vec2> spread_points(int count, Vec2 half_size, int candidates, float edge_weight,
                                Seed seed);

}  // namespace terrane
