// Masks from a seed, for a user who wants something to edit.
#pragma once

#include "terrain/masks.hpp"

namespace terrane {

/// One closed outline with capes and gulfs, which covers about `share` of the world.
Mask random_land_shape(const Frame& frame, float share, Seed seed);

/// Continents and islands, grown over Lloyd-relaxed Voronoi cells until `share` of the world is
/// land.
std::vector<Mask> random_land_map(const Frame& frame, int continents, float share, Seed seed);

}  // namespace terrane
