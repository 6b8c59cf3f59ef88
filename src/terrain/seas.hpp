#pragma once

#include "core/grid.hpp"

namespace terrane {

/// Tells the sea from inland hollows: 1 in the sea, -1 in other ground at or below sea level, and
/// 0 on the rest. The sea is what reaches the edge, and whatever a strait too narrow for the pixels
/// could join to that.
Grid seas_and_hollows(const Grid& height_m);

}  // namespace terrane
