#pragma once

#include <vector>

#include "core/frame.hpp"
#include "core/grid.hpp"

namespace terrane {

/// From a level's pixels to shares of the way across and down the world.
std::pair<double, double> world_shares(const Frame& frame, int level, double x, double y);

/// A heightmap, stretched over a frame's bounds and read on its lattice.
class Source {
 public:
  Source(const Frame& frame, Grid height_m);

  /// The size of its pixels; the smaller side if they are not square.
  [[nodiscard]] double pixel_m() const;
  /// Whether it has detail enough for a level, which then shows it and invents nothing.
  [[nodiscard]] bool supplies(int level) const { return frame_.pixel_m(level) > 0.45 * pixel_m(); }

  /// An area of a level's pixels. Level -2 has one for each cell of the base.
  [[nodiscard]] Grid heights_m(int level, const PixelRect& area) const;
  /// At a position in a level's pixels, from the full resolution.
  [[nodiscard]] float height_m(int level, double x, double y) const;

  /// The finest of its reductions with at most so many pixels.
  [[nodiscard]] const Grid& reduced(int most_pixels) const;

 private:
  Frame frame_;
  std::vector<Grid> reductions_;  // the first is the heightmap, and each next one half its size
};

}  // namespace terrane
