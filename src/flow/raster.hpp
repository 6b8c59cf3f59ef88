#pragma once

#include "core/grid.hpp"
#include "flow/mesh.hpp"

namespace terrane {

/// Draws the triangles that have a corner above sea level into `ground`, which covers the mesh at
/// any resolution. `height_m` has a value for each node.
void draw_land(Grid& ground, const Mesh& mesh, const Grid& height_m);

}  // namespace terrane
