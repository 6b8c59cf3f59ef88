#pragma once

#include "terrain/masks.hpp"

namespace terrane {

/// One polygon, with its holes, for each patch where a field is above zero. The field is stretched
/// over `bounds`. Points are dropped while the line stays within `tolerance_px`.
std::vector<Mask> trace_outlines(const Grid& field, const WorldRect& bounds, float tolerance_px);

}  // namespace terrane
