#pragma once

#include <cstdint>
#include <vector>

#include "flow/mesh.hpp"

namespace terrane {

constexpr int kNoNode = -1;

/// Where each node's water goes.
struct Flow {
  std::vector<int> receivers;  ///< kNoNode at an outlet
  std::vector<int> uphill;     ///< every node but the outlets, each after its receiver
};

/// Routes water to the outlets by Priority-Flood (Barnes, Lehman and Mulla 2014): down the steepest
/// link where there is one, and out of a hollow over its lowest pass.
Flow route(const Mesh& mesh, const std::vector<float>& heights,
           const std::vector<std::uint8_t>& is_outlet);

/// Routes again over heights that never rise along `flow`. With no hollows this needs no flood.
Flow reroute(const Mesh& mesh, const std::vector<float>& heights, Flow flow);

/// Lists the nodes uphill again, after receivers have changed.
Flow ordered(Flow flow);

/// Turns the course from `pit` down to `exit` around, so that all that drained through `exit` ends
/// at `pit`. The flow must be ordered again afterwards.
void close_basin(Flow& flow, int pit, int exit);

/// Adds to each node's amount those of all the nodes upstream.
std::vector<float> accumulate(const Flow& flow, std::vector<float> amounts);

/// For each node, the node with the greatest amount among those that drain to it, or kNoNode.
std::vector<int> main_donors(const Flow& flow, const std::vector<float>& amounts);

}  // namespace terrane
