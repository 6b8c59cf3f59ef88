// Water that a small mark holds back: behind a bank, or in a pit.
#pragma once

#include "detail/lifted_streams.hpp"

namespace terrane {

/// A pond reaches at most this far beyond its stroke.
constexpr int kPondMarginPx = 48;

struct Ponds {
  static constexpr float kNone = -1e9F;

  PixelRect area;         ///< in the level's pixels
  Grid level_m;           ///< for each pixel; kNone on dry land. Empty if there are no ponds.
  Grid nearest_m;         ///< the level for each cell that is nearer to a pond than to older water
  LiftedStreams streams;  ///< with those that the ponds back up
  std::map<NodeKey, float> gorges_m;  ///< the levels of the streams that still run in raised ground
};

/// A gentle swell is cut through by its streams, and holds no water.
bool may_pond(const Placed& placed);

/// The patch must be of whole cells.
Ponds ponds_of(const Placed& placed, const Patch& patch);

}  // namespace terrane
