// Shores and river banks are refined in plan, as distance fields, and the ground is then fitted to
// them. So no setting that changes heights can move a coast.
#pragma once

#include "detail/tile.hpp"

namespace terrane {

/// A distance field at one level, before and after that level's wiggles.
struct Waterline {
  Grid before;
  Plane after;
};

struct ShoreForces {
  const Grid& noise;
  const Grid& exposure;  ///< broader noise
  const Grid& rockiness;
  const Grid& away;  ///< from channels, as in Draft
  const Grid& river_level_m;
  const Grid& level_m;
  const Plane& plain;
};

/// How far this level moves each shore, towards the water.
Grid shore_push_px(const ShoreForces& forces, const Level& level);

/// `halved` is the parent's field, doubled in resolution but still in the parent's pixels.
Waterline wiggle(Grid halved, const Grid& push_px);

/// Lowers a tile's distance field to the distance from a reach's water.
void draw_waterline(Grid& distance_px, const Reach& reach, const Level& level);

struct TileWaters {
  const Plane& shore_px;
  const Plane& bank_px;  ///< a wide river's bed runs on through the shore
  const Grid& level_m;
};

struct Coast {
  const Grid& before_px;
  const Grid& roughness;
  const Grid& rockiness;
};

/// Brings the ground to the water's level at the shore: in cliffs where it is rocky, and over a
/// beach where it is not.
void fit_coast(Grid& ground_m, const Coast& coast, const TileWaters& waters, const Level& level);

/// Keeps land above the sea and beds under their water, whatever has been carved since.
void keep_sides(Grid& ground_m, const TileWaters& waters, const Level& level);

/// Digs the beds of wide rivers and brings their banks down to the water.
void fit_river_beds(Grid& ground_m, const Grid& before_px, const Grid& level_m,
                    const TileWaters& waters, const Level& level);

}  // namespace terrane
