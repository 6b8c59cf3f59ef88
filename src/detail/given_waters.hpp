// The seas and lakes of ground that is given. Their shores are its own contours.
#pragma once

#include "detail/base.hpp"

namespace terrane {

/// For each cell, above 0 in or beside a hollow that lies below sea level but is not the sea.
Grid inland_hollows(const Source& source, const Frame& frame);

/// The distance to the shore, in pixels of a level. `ground_m` holds an area of them.
Grid given_shore_px(const Base& base, const Grid& ground_m, int level, const PixelRect& area);

}  // namespace terrane
