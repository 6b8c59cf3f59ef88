#include "water/courses.hpp"

#include <ranges>

#include "core/frame.hpp"
#include "water/channel.hpp"

namespace terrane {
namespace {

/// Each node's slope, shared with the links next to it, so that a river changes its form gradually.
std::vector<float> even_slopes(const Watershed& land, const std::vector<int>& donors,
                               float cell_m) {
  return per_node(land.mesh, [&](int, int, int node) {
    const int receiver = land.flow.receivers[node];
    if (receiver == kNoNode) return 0.F;
    const int next = land.flow.receivers[receiver];
    const bool has_trunk =
        donors[node] != kNoNode && land.area_cells[donors[node]] > 0.7F * land.area_cells[node];
    const int upper = has_trunk ? donors[node] : node;
    const int lower = donors[receiver] == node && next != kNoNode ? next : receiver;
    const float cells = length(land.mesh.position(upper) - land.mesh.position(lower)) / kCellPixels;
    return (land.level_m[upper] - land.level_m[lower]) / (cells * cell_m);
  });
}

}  // namespace

std::vector<float> discharges_m3s(const Watershed& land, const std::vector<float>& runoff_m3s,
                                  const std::vector<float>& rain_mm, const WaterParams& params) {
  std::vector<float> discharge = accumulate(land.flow, runoff_m3s);
  std::vector<std::uint8_t> fed(land.mesh.size());
  for (const int node : std::views::reverse(land.flow.uphill)) {
    if (fed[node] != 0 || params.allows_spring(land.level_m[node], rain_mm[node])) {
      fed[land.flow.receivers[node]] = 1;
    } else {
      discharge[node] = 0;
    }
  }
  return discharge;
}

void ease_courses(Watershed& land, const std::function<bool(int)>& may_move) {
  constexpr float kEasing = 0.35F;
  Mesh& mesh = land.mesh;
  const std::vector<int> donors = main_donors(land.flow, land.area_cells);
  for (const int node : land.flow.uphill) {
    if (donors[node] == kNoNode || mesh.on_border(node) || (may_move && !may_move(node))) continue;
    const Vec2 middle =
        (mesh.position(donors[node]) + mesh.position(land.flow.receivers[node])) * 0.5F;
    mesh.try_move(node, mesh.position(node) + (middle - mesh.position(node)) * kEasing);
  }
}

std::vector<Reach> base_reaches(const Watershed& land, const std::vector<float>& discharge_m3s,
                                float cell_m, const WaterParams& params) {
  const Mesh& mesh = land.mesh;
  const std::vector<int>& receivers = land.flow.receivers;
  const std::vector<int> donors = main_donors(land.flow, land.area_cells);
  const std::vector<float> slopes = even_slopes(land, donors, cell_m);
  const auto heading_at = [&](int node) {
    const int before = donors[node] == kNoNode ? node : donors[node];
    const int after = receivers[node] == kNoNode ? node : receivers[node];
    return direction(mesh.position(after) - mesh.position(before));
  };
  std::vector<Reach> reaches;
  std::vector<float> half_m(mesh.size());
  for (const int node : land.flow.uphill) {
    if (land.area_cells[node] <= 1) continue;
    const int receiver = receivers[node];
    const bool carries_on = donors[receiver] == node;
    const Segment line{mesh.position(node), mesh.position(receiver)};
    Reach& reach = reaches.emplace_back(Reach{
        .id = mesh.seed(node).bits(),
        .line = line,
        .from_heading = heading_at(node),
        .to_heading =
            carries_on ? heading_at(receiver) : joining_heading(line, heading_at(receiver)),
        .from_level_m = land.level_m[node],
        .to_level_m = land.level_m[receiver],
        .area_km2 = land.area_cells[node] * square(cell_m / 1000),
    });
    fill_channel(reach, discharge_m3s[node], slopes[node], params);
    half_m[node] = reach.from_half_m;
    if (carries_on && half_m[receiver] > 0)
      reach.to_half_m = std::min(half_m[receiver], 1.12F * reach.from_half_m);
  }
  return reaches;
}

}  // namespace terrane
