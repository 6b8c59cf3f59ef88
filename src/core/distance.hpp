#pragma once

#include "core/grid.hpp"

namespace terrane {

/// The distance in pixels to a field's zero contour, with the field's sign (zero counts as below).
Grid signed_distance(const Grid& field);

struct Regions {
  GridOf<int> index;  ///< from 0; -1 outside every region
  int count = 0;
};

/// Numbers the side-connected patches where a field is above zero.
Regions positive_regions(const Grid& field);

}  // namespace terrane
