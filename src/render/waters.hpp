#pragma once

#include <span>

#include "render/canvas.hpp"
#include "world/survey.hpp"

namespace terrane {

/// The distance in pixels to the edge of the nearest river as drawn, negative within it. Rivers too
/// narrow to see are widened by their rank.
Grid river_distance(const Survey& survey, std::span<const Reach> rivers, float least_discharge_m3s);

/// The level of the nearest river, in views close enough to tint a river by it.
Plane river_levels_m(const PixelRect& area, std::span<const Reach> rivers, float pixel_m);

struct Waters {
  const Grid& level_m;
  const Plane& river_level_m;
  const Grid& shore_px;  ///< in the level's pixels, with one more on each side
  const Grid& river_px;  ///< empty where there is no land
  const Relief& relief;
  const Plane& ripples;
  float shrink;  ///< the level's pixels in one of the canvas's
  float pixel_m;
};

/// Rivers, then seas and lakes tinted by depth over their shaded beds, then the shoreline.
void paint_waters(Canvas& canvas, const Waters& waters);

}  // namespace terrane
