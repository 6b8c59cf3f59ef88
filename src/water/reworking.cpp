#include "water/reworking.hpp"

#include <map>
#include <ranges>

namespace terrane {
namespace {

constexpr int kMostDrownedNodes = 50;  // of ground that no edit has touched

struct Hollow {
  int pit = kNoNode;
  bool wanted = false;
  bool sunken = false;
};

class LakeDammer {
 public:
  LakeDammer(const Watershed& land, const Handiwork& work)
      : land_(land),
        work_(work),
        spill_m_(land.level_m),
        exits_(spill_m_.size(), kNoNode),
        seen_(spill_m_.size()) {
    for (const int node : land.flow.uphill) {
      const int receiver = land.flow.receivers[node];
      if (land.level_m[node] >= spill_m_[receiver] || work.upheaval.captors[node] != kNoNode)
        continue;
      spill_m_[node] = spill_m_[receiver];
      Hollow& hollow =
          hollows_[exits_[node] = exits_[receiver] == kNoNode ? node : exits_[receiver]];
      if (hollow.pit == kNoNode || land.level_m[node] < land.level_m[hollow.pit]) hollow.pit = node;
      hollow.sunken = hollow.sunken || work.holds[node] == Handiwork::kSunken;
      hollow.wanted = hollow.wanted || work.holds[node] == Handiwork::kWanted ||
                      work.holds[receiver] == Handiwork::kOldLake;
    }
  }

  std::vector<Lake> lakes(const std::vector<float>& inflow_m3s, float thirst_m3s, float scale) {
    constexpr float kNoLimit = 1e9F;
    std::vector<Lake> lakes;
    for (const auto& [exit, hollow] : hollows_) {
      if (!land_.is_land(hollow.pit) || work_.holds[hollow.pit] == Handiwork::kDry) continue;
      const float depth_m = spill_m_[exit] - land_.level_m[hollow.pit];
      const float breach_m =
          scale * (10 + 2.5F * portable_pow(inflow_m3s[exit] + 1e-3F, 0.4F)) + 0.25F * depth_m;
      const float level_m = spill_m_[exit] - (hollow.wanted ? 0 : breach_m);
      Lake lake = flood(exit, hollow, std::max(level_m, kLowestOutletM),
                        hollow.wanted ? kNoLimit : inflow_m3s[exit] / thirst_m3s);
      // The sea's own shore would be taken for this one's.
      const bool inland =
          std::ranges::all_of(lake.nodes, [&](int node) { return land_.shore_cells[node] > 2; });
      if (hollow.wanted || hollow.sunken ? !lake.nodes.empty()
                                         : inland && std::ssize(lake.nodes) >= kLeastLakeNodes)
        lakes.push_back(std::move(lake));
    }
    return lakes;
  }

 private:
  Lake flood(int exit, const Hollow& hollow, float level_m, float most_nodes) {
    Lake lake{level_m, 0, {}, {}};
    LowestFirst lowest;
    const auto reach = [&](int node) {
      if (exits_[node] == exit && land_.is_land(node) && std::exchange(seen_[node], 1) == 0)
        lowest.emplace(land_.level_m[node], node);
    };
    reach(hollow.pit);
    float risen_m = land_.level_m[hollow.pit];
    for (int drowned = 0; !lowest.empty() && lowest.top().first < level_m;) {
      const auto [height_m, node] = lowest.top();
      lowest.pop();
      // An old lake that is raised has taken no more land than its new shore.
      drowned +=
          work_.upheaval.touched[node] == 0 && work_.holds[node] != Handiwork::kOldLake ? 1 : 0;
      const bool is_full =
          drowned > kMostDrownedNodes || static_cast<float>(lake.nodes.size()) > most_nodes;
      if (is_full && height_m > std::max(risen_m, 1.F)) {
        lake.level_m = height_m;
        break;
      }
      risen_m = std::max(risen_m, height_m);
      lake.nodes.push_back(node);
      land_.mesh.for_each_neighbour(node, reach);
    }
    return lake;
  }

  const Watershed& land_;
  const Handiwork& work_;
  std::vector<float> spill_m_;
  std::vector<int> exits_;
  std::vector<std::uint8_t> seen_;
  std::map<int, Hollow> hollows_;  // by exit
};

}  // namespace

void incise(Watershed& land, const Handiwork& work, float cell_m, float height_scale,
            float loose_share) {
  constexpr float kSteepness = 0.5F;  // of the raised ground, over one cell at a divide
  const Mesh& mesh = land.mesh;
  const Flow old = land.flow;
  const auto heights_for_routing = [&](const std::vector<float>& ground_m, float lumpiness) {
    return per_node(mesh, [&](int, int, int node) {
      // As in `bedrock_of`, a slight tilt leads rivers away from the shore.
      if (!land.is_land(node)) return 0.01F * land.shore_cells[node];
      return std::max(1e-3F, ground_m[node]) + lumpiness * work.raised_m[node] * work.lumps[node];
    });
  };
  const std::vector<float> worked = per_node(mesh, [&](int, int, int node) {
    return work.raised_m[node] > 0 || work.wear[node] > 0 ? 1.F : 0.F;
  });
  land.level_m = work.ground_m;
  for (const float lumpiness : {0.2F, 0.06F}) {
    land.flow = redrain(mesh, old, heights_for_routing(land.level_m, lumpiness), work.upheaval,
                        15 * height_scale);
    // A river that only crosses the new ground counts for no more than a stream that rises on it,
    // or it would cut through every dam.
    std::vector<float> kept_m(mesh.size());
    const std::vector<float> cells = accumulate(land.flow, worked);
    for (const int node : land.flow.uphill) {
      if (worked[node] == 0) continue;
      const float ground_m = work.ground_m[node];
      const float loose_m = loose_share * work.raised_m[node] +
                            work.wear[node] * std::max(0.F, ground_m - work.raised_m[node]);
      const int receiver = land.flow.receivers[node];
      const bool is_free = work.upheaval.captors[node] == kNoNode;
      const float below_m = is_free ? land.level_m[receiver] : 0;
      // Of the loose ground, a river keeps what its steady slope has built up from downstream.
      const float concavity = portable_pow(cells[node], -0.56F);
      const float steady_m =
          (is_free ? kept_m[receiver] : loose_m) +
          std::clamp(0.25F * cell_m, 0.2F * loose_m, kSteepness * loose_m) * concavity;
      const float valley = 1 - portable_pow(cells[node], -0.3F);
      // Lowlands are built of what rivers carry, and are cut less.
      const float lofty = loose_m / (loose_m + 400 * height_scale + 1e-3F);
      const float cut_m =
          lofty * std::clamp(loose_m - steady_m, 0.6F * valley * std::min(loose_m, 0.22F * cell_m),
                             (0.6F + 0.4F * valley) * loose_m);
      land.level_m[node] =
          std::max(ground_m - cut_m,
                   std::min(ground_m, below_m + (20 * height_scale + 0.05F * loose_m) * concavity));
      kept_m[node] = loose_m - (ground_m - land.level_m[node]);
    }
  }
}

std::vector<Lake> dam_lakes(Watershed& land, const Handiwork& work,
                            const std::vector<float>& runoff_m3s, float thirst_m3s,
                            float height_scale) {
  std::vector<Lake> lakes =
      LakeDammer(land, work).lakes(accumulate(land.flow, runoff_m3s), thirst_m3s, height_scale);
  std::vector<std::uint8_t> settled = work.upheaval.is_outlet;
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) land.level_m[node] = lake.level_m, settled[node] = 1;
  }
  for (const int node : std::views::reverse(land.flow.uphill)) {
    const int receiver = land.flow.receivers[node];
    if (settled[receiver] == 0 && work.holds[receiver] != Handiwork::kOldLake)
      land.level_m[receiver] = std::min(land.level_m[receiver], land.level_m[node]);
  }
  land.restore_fall();
  return lakes;
}

}  // namespace terrane
