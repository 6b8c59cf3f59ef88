// Steps from a field that is higher where land is likelier to a coast, shared by the modes.
#pragma once

#include "terrain/continents.hpp"

namespace terrane {

/// Shape::rockiness: patches of hard rock, and all coasts that ranges reach.
Grid rockiness_of(const Sheet& sheet, const Grid& ranges, float fracture);

/// Lowers the field until `share` of the world lies above zero. With a `fairness` of 1, each
/// continent first gets a sea level of its own, so that none drowns because its noise happens to
/// be low; with 0 they share one.
void flood(Grid& field, const Sheet& sheet, const Continents& continents, float share,
           float fairness);

/// Makes land of seas too small to be more than a lake.
void fill_puddles(Grid& field);

/// Shape::shore_cells. Where the world has no coast, one is taken to lie a little beyond its edge.
Grid shore_distance(const Grid& field);

}  // namespace terrane
