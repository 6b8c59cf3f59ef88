#pragma once

#include <vector>

#include "flow/routing.hpp"

namespace terrane {

struct Lake {
  float level_m;
  float depth_m;
  std::vector<int> nodes;  ///< the first is the outlet, through which all the others drain
};

/// One value for each node.
struct LakeCountry {
  const std::vector<float>& height_m;
  const std::vector<float>& area_cells;
  const std::vector<float>& shore_cells;
  const std::vector<float>& readiness;  ///< 0 where no lake can be, about 1 in lake country
};

/// Sinks stretches of valley into lakes. Each is level with its outlet and drowns only nodes
/// upstream of it, so rivers run through lakes and still never climb.
std::vector<Lake> make_lakes(const Mesh& mesh, const Flow& flow, const LakeCountry& country,
                             float height_scale, Seed seed);

}  // namespace terrane
