#pragma once

#include <vector>

#include "flow/routing.hpp"
#include "water/reach.hpp"

namespace terrane {

/// Eases the zigzag out of the larger rivers by moving their nodes. No link comes to cross another.
void ease_courses(Mesh& mesh, const Flow& flow, const std::vector<float>& area_cells);

/// One value for each node.
struct Drainage {
  const std::vector<float>& level_m;
  const std::vector<float>& area_cells;
  const std::vector<float>& discharge_m3s;
};

/// A reach for every node that gathers the water of at least one other.
std::vector<Reach> base_reaches(const Mesh& mesh, const Flow& flow, const Drainage& drainage,
                                float cell_km2);

}  // namespace terrane
