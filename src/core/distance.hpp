#pragma once

#include "core/grid.hpp"

namespace terrane {

/// The distance in pixels to a field's zero contour, with the field's sign (zero counts as below).
/// It is the exact distance to the contour's crossings of the rows and columns, and within three
/// pixels, to the straight pieces between them. The time depends on the area, not on the contour.
Grid signed_distance(const Grid& field);

struct Regions {
  GridOf<int> index;  ///< from 0; -1 outside every region
  int count = 0;
};

/// Numbers the side-connected patches where a field is above zero.
Regions positive_regions(const Grid& field);

}  // namespace terrane
