#include "water/hollows.hpp"

#include <optional>
#include <ranges>

namespace terrane {
namespace {

class HollowFiller {
 public:
  HollowFiller(Watershed& land, const std::vector<float>& ground_m, const LakeCountry& country,
               int most_nodes)
      : land_(land),
        ground_m_(ground_m),
        country_(country),
        most_nodes_(most_nodes),
        sites_(land),
        spill_m_(ground_m),
        exits_(ground_m.size(), kNoNode),
        pits_(exits_),
        seen_(ground_m.size()) {
    for (const int node : land.flow.uphill) {
      const int receiver = land.flow.receivers[node];
      if (ground_m[node] >= spill_m_[receiver]) continue;
      spill_m_[node] = spill_m_[receiver];
      const int exit = exits_[node] = exits_[receiver] == kNoNode ? node : exits_[receiver];
      if (pits_[exit] == kNoNode || ground_m[node] < ground_m[pits_[exit]]) pits_[exit] = node;
    }
  }

  std::vector<Lake> fill() {
    std::vector<Lake> lakes;
    std::vector<float> inflow = country_.runoff_m3s;
    for (const int node : std::views::reverse(land_.flow.uphill)) {
      const int receiver = land_.flow.receivers[node];
      if (std::optional<Lake> lake =
              exits_[node] == node ? lake_behind(node, inflow[node]) : std::nullopt) {
        lakes.push_back(std::move(*lake));
        if (!lakes.back().pan.empty()) {
          close_basin(land_.flow, pits_[node], node);
          continue;
        }
      }
      inflow[receiver] += inflow[node];
    }
    return lakes;
  }

 private:
  /// A sample of a slope is this uncertain, and a narrow gorge can hide in it.
  [[nodiscard]] float doubt_m(int exit) const {
    float sum = 0;
    float count = 0;
    land_.mesh.for_each_neighbour(land_.flow.receivers[exit], [&](int near) {
      sum += std::abs(ground_m_[near] - spill_m_[exit]);
      ++count;
    });
    return 0.3F * sum / count;
  }

  std::optional<Lake> lake_behind(int exit, float inflow_m3s) {
    const int pit = pits_[exit];
    if (!land_.is_land(pit)) return std::nullopt;
    const float breach_m = 2.5F * portable_pow(inflow_m3s + 1e-3F, 0.4F) + doubt_m(exit);
    const float outlet_m = std::max(spill_m_[exit] - breach_m, kLowestOutletM);
    if (outlet_m <= ground_m_[pit]) return std::nullopt;

    Lake lake{outlet_m, 0, {}, {}};
    const bool dries = flood(lake, exit, inflow_m3s);
    if (lake.level_m == 0) lake.level_m = -kLowestOutletM;
    bool crowded = !std::ranges::all_of(lake.nodes, [&](int node) {
      // Below sea level there is no way out, however close the next lake is.
      return lake.level_m > 0 ? sites_.is_free(node) : land_.shore_cells[node] > kLakeSpacingCells;
    });
    if (crowded && lake.level_m > 0 && ground_m_[pit] < 0) {
      // At the sea's own level it can lie as close to the sea as it likes.
      std::erase_if(lake.nodes, [&](int node) { return ground_m_[node] >= kLowestOutletM; });
      lake.level_m = kLowestOutletM;
      crowded = false;
    }
    const bool is_small = std::ssize(lake.nodes) < kLeastLakeNodes;
    if (!dries && (is_small || crowded || country_.readiness[pit] == 0)) return std::nullopt;
    if (dries) lake.pan = lake.nodes.empty() ? std::vector{pit} : lake.nodes;
    if (is_small || crowded) {
      lake.nodes.clear();
      lake.level_m = ground_m_[pit];
    }
    sites_.reserve(lake.nodes);
    return lake;
  }

  /// Raises the water from the pit to the lake's level at most. True if it all evaporates first.
  bool flood(Lake& lake, int exit, float inflow_m3s) {
    LowestFirst lowest;
    const auto reach = [&](int node) {
      if (exits_[node] != exit || std::exchange(seen_[node], 1) != 0) return;
      lowest.emplace(ground_m_[node], node);
    };
    reach(pits_[exit]);
    float level_m = ground_m_[pits_[exit]];
    std::size_t under = 0;  // the nodes that the water covered before it last rose
    while (!lowest.empty() && lowest.top().first < lake.level_m) {
      const auto [height_m, node] = lowest.top();
      lowest.pop();
      if (height_m > level_m) level_m = height_m, under = lake.nodes.size();
      inflow_m3s -= country_.thirst_m3s[node];
      const bool dries = inflow_m3s < 0;
      if (dries || (std::ssize(lake.nodes) >= most_nodes_ && level_m > kLowestOutletM)) {
        lake.nodes.resize(under);
        lake.level_m = level_m;
        return dries;
      }
      lake.nodes.push_back(node);
      land_.mesh.for_each_neighbour(node, reach);
    }
    return false;
  }

  Watershed& land_;
  const std::vector<float>& ground_m_;
  const LakeCountry& country_;
  int most_nodes_;
  LakeSites sites_;
  std::vector<float> spill_m_;
  std::vector<int> exits_;  // for a node in a hollow, the last node of the hollow on its way out
  std::vector<int> pits_;   // for an exit, the lowest node behind it
  std::vector<std::uint8_t> seen_;
};

}  // namespace

std::vector<Lake> fill_hollows(Watershed& land, const std::vector<float>& ground_m,
                               const LakeCountry& country, int most_nodes) {
  std::vector<Lake> lakes = HollowFiller(land, ground_m, country, most_nodes).fill();
  land.flow = ordered(std::move(land.flow));
  land.level_m = per_node(
      land.mesh, [&](int, int, int node) { return land.is_land(node) ? ground_m[node] : 0; });
  std::vector<std::uint8_t> settled(land.mesh.size());
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) land.level_m[node] = lake.level_m, settled[node] = 1;
  }
  for (const int node : std::views::reverse(land.flow.uphill)) {
    const int receiver = land.flow.receivers[node];
    if (settled[receiver] == 0 && land.is_land(receiver))
      land.level_m[receiver] = std::min(land.level_m[receiver], land.level_m[node]);
  }
  land.rejoin();
  return lakes;
}

}  // namespace terrane
