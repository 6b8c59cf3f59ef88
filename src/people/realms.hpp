// Who holds each cell, and the outlines of what they hold.
#pragma once

#include "people/country.hpp"

namespace terrane {

constexpr int kNobody = -1;

/// Grows a realm from each seat by the cost of travel, so that they meet at ridges and great
/// rivers. They reach a little way out to sea. Returns each cell's seat, by its place in the list.
/// `may_enter` is given that place and a cell.
std::vector<int> grow_realms(const Country& country, std::span<const int> seats,
                             const std::function<bool(int, int)>& may_enter);

/// For each owner, the cell that lies deepest in its dry lowland, or kNobody.
std::vector<int> heartlands_of(const Country& country, const std::vector<int>& owners, int count);

/// An outline, and then its holes.
using Polygon = std::vector<Path>;

/// The polygons of each owner, largest first. Neighbours share the points of their common border,
/// as long as `parts` is the same: it splits the owners further, or equals them.
std::vector<std::vector<Polygon>> outlines_of(const Country& country,
                                              const std::vector<int>& owners,
                                              const std::vector<int>& parts, int count);

/// The cells whose centres lie in a polygon.
std::vector<int> cells_within(const Country& country, const Polygon& polygon);

}  // namespace terrane
