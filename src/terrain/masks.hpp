// Land as the user draws it.
#pragma once

#include <cstddef>
#include <vector>

#include "core/frame.hpp"
#include "core/grid.hpp"

namespace terrane {

/// A closed line of either winding. Its first point is not repeated.
using Ring = std::vector<WorldPoint>;

/// A polygon that turns sea into land, or land into sea. Masks act in order, on an empty sea.
struct Mask {
  std::vector<Ring> rings;  ///< the outline, then its holes
  bool subtracts = false;

  bool operator==(const Mask&) const = default;
};

constexpr std::size_t kMostMasks = 100'000;
constexpr std::size_t kMostMaskPoints = 5'000'000;
constexpr double kFarthestMaskM = 1e9;

/// Throws InputError for too many points, a ring of fewer than three, or one that lies too far out.
void check_masks(const std::vector<Mask>& masks);

/// Positive for a ring that runs anticlockwise.
double signed_area_m2(const Ring& ring);

/// The share of each base cell that is land. Beyond the world's edge, the edge is continued.
/// A line costs time for the rows that it crosses, and none for the cells far from it.
Grid land_cover(const std::vector<Mask>& masks, const Frame& frame);

}  // namespace terrane
