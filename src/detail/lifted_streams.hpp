// What becomes of inherited streams under ground that a small mark has raised.
#pragma once

#include <map>
#include <set>

#include "detail/patch.hpp"

namespace terrane {

struct LiftedStreams {
  std::map<NodeKey, float> level_m;  ///< of the nodes that rise; it never climbs downstream
  std::set<std::uint64_t> dried;     ///< reaches that become gullies
};

/// A stream rises with the ground as far as its sources do. One that would still be deeply buried
/// dries up, unless it comes from beyond the patch: that one keeps its course, in a gorge.
LiftedStreams lifted_streams(const Patch& patch);

}  // namespace terrane
