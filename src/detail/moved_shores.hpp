#pragma once

#include "core/grid.hpp"

namespace terrane {

/// A pixel's new distance depends on no pixel further off than this.
constexpr int kShoreReachPx = 11;

/// Mends a field of distances to the shore, after the pixels that are `flipped` have changed
/// between land and water. There the shore is the contour of the water's level; elsewhere it stays.
void move_shores(Grid& shore_px, const Grid& ground_m, const Grid& level_m,
                 const ByteGrid& flipped);

}  // namespace terrane
