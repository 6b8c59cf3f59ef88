#pragma once

#include "render/canvas.hpp"

namespace terrane {

/// Paints the land's biomes, each fading into the next, and returns the share of ground under
/// trees.
Grid paint_biomes(Canvas& canvas, const Factors& factors, const Relief& relief, float pixel_m);

struct Surface {
  const Factors& factors;
  const Relief& relief;
  const Grid& mottle;  ///< fine noise
  const Grid& water_level_m;
  const Grid& rockiness;
};

/// What only a close view resolves: bare rock, beaches and uneven turf. Clears trees from them.
void paint_surface(Canvas& canvas, Grid& trees, const Surface& surface, float pixel_m);

}  // namespace terrane
