#pragma once

#include "flow/routing.hpp"

namespace terrane {

/// One value for each node.
struct Upheaval {
  std::vector<std::uint8_t> touched;  ///< free to drain any way
  std::vector<std::uint8_t> is_outlet;
  std::vector<int> captors;  ///< a node that must take its water, however far off; or kNoNode
};

/// Routes water again after part of the ground has changed. A node that is not touched keeps its
/// receiver, unless that way is dammed by `toll_m` more than another.
Flow redrain(const Mesh& mesh, const Flow& old, const std::vector<float>& heights,
             const Upheaval& upheaval, float toll_m);

}  // namespace terrane
