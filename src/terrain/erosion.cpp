#include "terrain/erosion.hpp"

#include "core/frame.hpp"

namespace terrane {

Eroded erode(const Mesh& mesh, const Bedrock& bedrock, const ErosionParams& params) {
  Eroded land{{}, bedrock.height_m, {}};
  for (int pass = 0; pass < params.passes; ++pass) {
    land.flow = pass == 0 ? route(mesh, land.height_m, bedrock.is_outlet)
                          : reroute(mesh, land.height_m, std::move(land.flow));
    land.area_cells = accumulate(land.flow, std::vector<float>(mesh.size(), 1));
    for (const int node : land.flow.uphill) {
      const int receiver = land.flow.receivers[node];
      const float below_m = land.height_m[receiver];
      if (bedrock.is_sea[node] != 0) {
        land.height_m[node] = std::max(below_m, bedrock.height_m[node]);
        continue;
      }
      const float cells = length(mesh.position(node) - mesh.position(receiver)) / kCellPixels;
      const float rise_m = (params.plain_rise_m + params.uplift_rise_m * bedrock.uplift[node]) *
                           portable_pow(land.area_cells[node], -params.concavity) * cells;
      const float foot_m = std::max(0.F, below_m);
      land.height_m[node] =
          foot_m + std::clamp(bedrock.height_m[node] - foot_m, params.least_share * rise_m, rise_m);
    }
  }
  return land;
}

}  // namespace terrane
