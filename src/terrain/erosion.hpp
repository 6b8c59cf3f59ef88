#pragma once

#include <vector>

#include "flow/routing.hpp"

namespace terrane {

/// A steady river's slope is steepness × (catchment in cells)^-concavity (Flint 1974). Rises are
/// per cell of distance, so the law holds at any world size.
struct ErosionParams {
  int passes;
  float concavity;
  float plain_rise_m;   ///< at a divide, with no uplift
  float uplift_rise_m;  ///< added for each unit of uplift
  float least_share;    ///< of the steady slope, kept where a basin fills with sediment
};

/// One value for each node of the mesh.
struct Bedrock {
  std::vector<float> height_m;  ///< at an outlet, its water level
  std::vector<float> uplift;
  std::vector<std::uint8_t> is_outlet;
  std::vector<std::uint8_t> is_sea;  ///< water crosses shallow sea without a slope
};

struct Eroded {
  Flow flow;
  std::vector<float> height_m;  ///< never rises downstream
  std::vector<float> area_cells;
};

/// Lowers the land towards the steady slope. This gives the end state directly, not its history:
/// there are no knickpoints on the move.
Eroded erode(const Mesh& mesh, const Bedrock& bedrock, const ErosionParams& params);

}  // namespace terrane
