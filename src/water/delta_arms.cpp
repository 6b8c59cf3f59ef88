#include "water/channel.hpp"
#include "water/deltas.hpp"

namespace terrane {

void add_delta_reaches(std::vector<Reach>& reaches, const Delta& delta, const Watershed& land,
                       const std::vector<float>& discharge_m3s, float cell_m,
                       const WaterParams& params) {
  const std::vector<Delta::Node>& nodes = delta.nodes;
  const int count = static_cast<int>(nodes.size());
  std::vector<int> heirs(count, -1);  // the child that takes the most water
  for (int i = 1; i < count; ++i) {
    int& heir = heirs[nodes[i].parent];
    if (heir < 0 || nodes[i].weight > nodes[heir].weight) heir = i;
  }
  const auto at = [&](int place, int otherwise) {
    return land.mesh.position(nodes[place < 0 ? otherwise : place].node);
  };
  const auto heading_at = [&](int i) {
    return direction(at(heirs[i], i) - at(nodes[i].parent, i));
  };

  std::vector<float> water(count, discharge_m3s[nodes[0].node]);
  std::vector<float> ranks(count, rank_m3s(water[0], params));
  for (int i = 1; i < count; ++i) {
    const int parent = nodes[i].parent;
    const float share = nodes[i].weight / nodes[parent].weight;
    const Segment line{at(parent, 0), at(i, 0)};
    const bool is_heir = heirs[parent] == i;
    Reach& reach = reaches.emplace_back(Reach{
        .id = land.mesh.seed(nodes[i].node)["arm"].bits(),
        .line = line,
        .from_heading = is_heir ? heading_at(parent) : joining_heading(line, heading_at(parent)),
        .to_heading = heading_at(i),
        .from_level_m = land.level_m[nodes[parent].node],
        .to_level_m = land.level_m[nodes[i].node],
        .area_km2 = land.area_cells[nodes[0].node] * square(cell_m / 1000) * nodes[i].weight /
                    nodes[0].weight,
        .silted = true,
    });
    fill_channel(reach, water[parent] * share, 0, params);
    reach.ease *= 0.22F;  // too young for full loops
    reach.rank_m3s = std::max(reach.rank_m3s, ranks[parent] * (is_heir ? 1 : std::sqrt(share)));
    water[i] = reach.discharge_m3s + discharge_m3s[nodes[i].node];
    ranks[i] = std::max(reach.rank_m3s, rank_m3s(water[i], params));
  }
}

}  // namespace terrane
