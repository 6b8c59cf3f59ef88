#include "water/courses.hpp"

namespace terrane {

void ease_courses(Mesh& mesh, const Flow& flow, const std::vector<float>& area_cells) {
  constexpr float kEasing = 0.35F;
  const std::vector<int> donors = main_donors(flow, area_cells);
  for (const int node : flow.uphill) {
    if (donors[node] == kNoNode || mesh.on_border(node)) continue;
    const Vec2 middle = (mesh.position(donors[node]) + mesh.position(flow.receivers[node])) * 0.5F;
    mesh.try_move(node, mesh.position(node) + (middle - mesh.position(node)) * kEasing);
  }
}

std::vector<Reach> base_reaches(const Mesh& mesh, const Flow& flow, const Drainage& drainage,
                                float cell_km2) {
  const std::vector<int> donors = main_donors(flow, drainage.area_cells);
  const auto heading_at = [&](int node) {
    const int before = donors[node] == kNoNode ? node : donors[node];
    const int after = flow.receivers[node] == kNoNode ? node : flow.receivers[node];
    return direction(mesh.position(after) - mesh.position(before));
  };
  std::vector<Reach> reaches;
  for (int node = 0; node < mesh.size(); ++node) {
    const int receiver = flow.receivers[node];
    if (receiver == kNoNode || donors[node] == kNoNode) continue;
    const Segment line{mesh.position(node), mesh.position(receiver)};
    const float discharge = drainage.discharge_m3s[node];
    reaches.push_back({
        .id = mesh.seed(node).bits(),
        .line = line,
        .from_heading = heading_at(node),
        .to_heading = donors[receiver] == node ? heading_at(receiver)
                                               : joining_heading(line, heading_at(receiver)),
        .from_level_m = drainage.level_m[node],
        .to_level_m = drainage.level_m[receiver],
        .area_km2 = drainage.area_cells[node] * cell_km2,
        .discharge_m3s = discharge < kLeastDischargeM3s ? 0 : discharge,
    });
  }
  return reaches;
}

}  // namespace terrane
