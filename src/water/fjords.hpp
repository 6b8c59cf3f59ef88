#pragma once

#include <vector>

#include "terrain/shape.hpp"
#include "water/reach.hpp"
#include "water/watershed.hpp"

namespace terrane {

struct Fjords {
  std::vector<Reach> pools;  ///< in pixels of level 0
  std::vector<int> nodes;    ///< on their spines, where rivers end
};

/// Grows branching inlets from the coast, along the links of the mesh. `country` has a value for
/// each node, about 1 where the coast is cold and steep. Heights play no part, so no setting that
/// changes them moves a fjord.
Fjords cut_fjords(Watershed& land, const std::vector<float>& country, float pixel_m, Seed seed);

/// Raises the plateau that the ice cut through, in place of the coastal plain.
void wall_fjords(Shape& shape, const Mesh& mesh, const Fjords& fjords, float height_m);

}  // namespace terrane
