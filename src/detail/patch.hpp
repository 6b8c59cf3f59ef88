#pragma once

#include "terrain/clay.hpp"
#include "water/reach.hpp"

namespace terrane {

/// Part of one level, with its marks made.
struct Patch {
  int level;
  PixelRect area;  ///< in the level's pixels
  Grid before_m;
  Clay clay;
  // As they were before the marks.
  Grid shore_px;
  Grid water_level_m;          ///< for each pixel
  std::vector<Reach> reaches;  ///< the wet ones, measured from the area's corner
};

inline PixelRect whole_cells(const PixelRect& area) {
  const PixelRect cells = area.coarsened(kCellPixels);
  return {cells.left * kCellPixels, cells.top * kCellPixels, cells.width * kCellPixels,
          cells.height * kCellPixels};
}

/// A node's position in its level's pixels, in 1/256ths.
using NodeKey = std::pair<std::int64_t, std::int64_t>;
inline NodeKey key_of(Vec2 at, const PixelRect& area) {
  return {std::int64_t{area.left} * 256 + floor_to_int(at.x * 256),
          std::int64_t{area.top} * 256 + floor_to_int(at.y * 256)};
}

}  // namespace terrane
