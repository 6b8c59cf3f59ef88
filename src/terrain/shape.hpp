#pragma once

#include "core/grid.hpp"

namespace terrane {

/// What a mode hands to erosion: one value for each base cell.
struct Shape {
  Grid shore_cells;  ///< distance to the coast, negative at sea
  Grid height_m;     ///< the seabed, and the land as it would stand without rivers
  Grid uplift;       ///< 0 on still plains, about 1 in young ranges; keeps slopes steep
  Grid basins;       ///< 0 to 1: how readily the land holds lakes
  Grid rockiness;    ///< 0 for a smooth, sandy coast; 1 for coves and cliffs; up to 2 on request
  /// The uplift before the coastal plain is taken into account. Fjords are cut where it is high.
  Grid crags;
  float edge_share = 0.15F;  ///< of the land's height, at which a river leaves by the edge
};

}  // namespace terrane
