#pragma once

#include <vector>

#include "detail/tile.hpp"

namespace terrane {

/// How far beyond its area `inherit_reaches` reads, in the new level's pixels.
constexpr int kInheritMargin = 56;

/// The parent's channels in and around `area`, measured from its corner. Each reach is split at a
/// wandering midpoint, which stays so far from other water that no two rivers come to cross.
std::vector<Reach> inherit_reaches(const Mosaic& parent, const Level& level, const PixelRect& area);

}  // namespace terrane
