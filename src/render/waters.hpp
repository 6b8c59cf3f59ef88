#pragma once

#include <span>

#include "render/canvas.hpp"
#include "world/survey.hpp"

namespace terrane {

/// A piece of a river too narrow to have banks, in a block's pixels.
struct Stream {
  Segment line;
  float half_px;       ///< as drawn: one too narrow to see is widened by its rank
  float true_half_px;  ///< at most the same
};

std::vector<Stream> streams_of(const View& view, std::span<const Reach> rivers);

/// Where a block's water lies.
struct Waters {
  explicit Waters(const Survey& survey);

  float shrink;  ///< the level's pixels in one of the view's
  float pixel_m;
  Grid level_m;
  Grid shore_px;  ///< in the level's pixels, with one more on each side
  bool has_land;
  Plane ripples;
  // Distances in the view's pixels, negative in the water.
  Grid to_shore_px;
  Plane bank_px;  ///< to wide rivers
  Grid river_px;  ///< to all rivers as drawn; empty where there is no land
  /// Of the nearest river, in views close enough to tint a river by it.
  Plane river_level_m;
};

/// The light on the land, and on the beds of seas, lakes and wide rivers.
Grid light_of(const Relief& relief, const Waters& waters);

/// The unlit colour of open water. Returns the fourth root of its depth in metres, which spreads
/// the shallows, where the eye looks.
Grid paint_water(Canvas& canvas, const Waters& waters, const Relief& relief);

}  // namespace terrane
