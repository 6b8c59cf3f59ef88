#pragma once

#include <vector>

#include "terrain/sheet.hpp"

namespace terrane {

/// Cells of about even size that cover a sheet.
struct Voronoi {
  std::vector<Vec2> sites;
  std::vector<float> areas;  ///< in cells of the base, within the world
  std::vector<std::vector<int>> neighbours;

  // Each site starts in a square of its own and stays near it, so few need be searched.
  Vec2 corner;
  Vec2 square_km;
  int columns = 0;
  int rows = 0;

  [[nodiscard]] int nearest(Vec2 point) const;
  [[nodiscard]] float total_area() const;
};

/// Random sites, each moved twice to the middle of its cell (Lloyd 1982).
Voronoi relaxed_voronoi(const Sheet& sheet, float spacing_km);

}  // namespace terrane
