#pragma once

#include <span>

#include "detail/draft.hpp"

namespace terrane {

/// The reaches and pools that can shape a tile, measured from its corner.
struct NearWaters {
  std::vector<Reach> reaches;
  std::vector<Reach> pools;
};

/// Refines a tile's shores and banks, fits its ground to them, and carves the valleys.
void shape_by_water(Tile& tile, const Base& base, const Draft& draft, const NearWaters& near);

/// Takes a tile's ground from the heightmap, and its shores from that.
void trace_given_ground(Tile& tile, const Base& base, const Draft& draft, const NearWaters& near);

}  // namespace terrane
