#pragma once

#include <vector>

#include "terrain/sheet.hpp"

namespace terrane {

struct Continents {
  std::vector<Vec2> centres;
  Grid inland_km;  ///< roughly how far inside a continent a cell lies; negative between them
  Grid apart;      ///< 1 in the lanes that keep continents from each other and from the edge
};

/// Grows each continent as a trunk with tapering limbs, which become its peninsulas.
Continents lay_out_continents(const Sheet& sheet, int count, float land_share);

}  // namespace terrane
