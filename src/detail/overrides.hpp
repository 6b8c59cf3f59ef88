#pragma once

#include <functional>

#include "core/grid.hpp"

namespace terrane {

/// Where hand-made ground enters the pyramid. Each hook is given a level and an area
/// of its pixels, and must depend on position alone. The base is level -1. A channel that must keep
/// its line is a reach marked `fixed`.
struct Overrides {
  /// Changes a level's heights before the next level grows from them, so finer streams respond.
  std::function<void(int level, const PixelRect& area, Grid& ground_m)> edit_heights =
      [](int, const PixelRect&, Grid&) {};
  /// How much invented detail the next level adds, from 0 to 1. An empty grid means all of it.
  std::function<Grid(int level, const PixelRect& area)> detail_strength =
      [](int, const PixelRect&) { return Grid(); };
};

}  // namespace terrane
