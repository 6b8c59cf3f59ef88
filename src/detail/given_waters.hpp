// The seas and lakes of ground that is given. Their shores are its own contours.
#pragma once

#include "detail/base.hpp"

namespace terrane {

/// See `Base::hollows`.
Grid inland_hollows(const Source& source);

/// Whether ground below sea level, at a position in a level's pixels, is cut off from the sea.
bool in_hollow(const Base& base, int level, double x, double y);

/// The distance to the shore, in pixels of a level. `ground_m` holds an area of them.
Grid given_shore_px(const Base& base, const Grid& ground_m, int level, const PixelRect& area);

/// Land is usually raised to sea level. This undoes that away from the shore.
void keep_hollows(Grid& ground_m, const Grid& unraised_m, const Grid& shore_px);

}  // namespace terrane
