#pragma once

#include <vector>

#include "terrain/sheet.hpp"

namespace terrane {

struct Continents {
  std::vector<Vec2> centres;
  std::vector<float> sizes;  ///< around 1
  GridOf<int> nearest;
  Grid inland_km;  ///< roughly how far inside a continent a cell lies; negative between them
  Grid apart;      ///< 1 in the lanes that keep continents from each other and from the edge

  /// The size of gulfs and lanes: 1 for up to three continents, and less for more.
  [[nodiscard]] float scale() const {
    return std::min(1.F, std::sqrt(3 / static_cast<float>(centres.size())));
  }
};

/// Places that leave each continent room.
std::vector<Vec2> continent_centres(const Sheet& sheet, int count);

/// Grows each continent as a trunk with tapering limbs, which become its peninsulas.
Continents lay_out_continents(const Sheet& sheet, int count, float land_share);

}  // namespace terrane
