#include "water/lakes.hpp"

#include <functional>
#include <queue>

#include "core/grid.hpp"

namespace terrane {
namespace {

constexpr float kOutletChance = 0.075F;  // for a river node in lake country
constexpr float kLeastOutletCells = 9;
constexpr int kLeastLakeNodes = 3;
constexpr float kMostLakeNodes = 260;
constexpr int kSpacingCells = 4;  // between two waters, so that a shore belongs to only one

class LakeMaker {
 public:
  LakeMaker(const Mesh& mesh, const Flow& flow, const LakeCountry& country, float height_scale)
      : mesh_(mesh), flow_(flow), country_(country), scale_(height_scale), taken_(mesh.size()) {}

  [[nodiscard]] bool is_free(int node) const {
    return taken_[node] == 0 && country_.shore_cells[node] > kSpacingCells + 2 &&
           !mesh_.on_border(node);
  }

  /// Drowns the lowest nodes upstream of the outlet.
  [[nodiscard]] Lake flood(int outlet, int most_nodes) const {
    const float level_m = country_.height_m[outlet];
    const float most_sunk_m = scale_ * (25 + 14 * std::sqrt(static_cast<float>(most_nodes)));
    Lake lake{level_m, 0, {}};
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>>
        lowest;
    lowest.emplace(0, outlet);
    while (!lowest.empty() && std::ssize(lake.nodes) < most_nodes) {
      const auto [cost, node] = lowest.top();
      lowest.pop();
      lake.nodes.push_back(node);
      mesh_.for_each_neighbour(node, [&, cost = cost, node = node](int donor) {
        const float sunk_m = country_.height_m[donor] - level_m;
        if (flow_.receivers[donor] != node || sunk_m > most_sunk_m || !is_free(donor)) return;
        if (would_spill(donor, level_m)) return;
        // The toll for each step keeps a lake from running far up its main river.
        lowest.emplace(cost + country_.height_m[donor] - country_.height_m[node] + 0.5F * scale_,
                       donor);
      });
    }
    lake.depth_m = scale_ * 16 * std::sqrt(static_cast<float>(lake.nodes.size()));
    return lake;
  }

  void reserve(const Lake& lake) {
    for (const int node : lake.nodes) {
      const PixelRect cell{node % mesh_.columns(), node / mesh_.columns(), 1, 1};
      for_each_pixel(cell.grown(kSpacingCells).clipped({0, 0, mesh_.columns(), mesh_.rows()}),
                     [&](int x, int y) { taken_[mesh_.node_at(x, y)] = 1; });
    }
  }

 private:
  [[nodiscard]] bool would_spill(int node, float level_m) const {
    bool spills = false;
    mesh_.for_each_neighbour(
        node, [&](int neighbour) { spills = spills || country_.height_m[neighbour] < level_m; });
    return spills;
  }

  const Mesh& mesh_;
  const Flow& flow_;
  const LakeCountry& country_;
  float scale_;
  std::vector<std::uint8_t> taken_;
};

}  // namespace

std::vector<Lake> make_lakes(const Mesh& mesh, const Flow& flow, const LakeCountry& country,
                             float height_scale, Seed seed) {
  LakeMaker maker(mesh, flow, country, height_scale);
  std::vector<Lake> lakes;
  for (const int node : flow.uphill) {
    const Seed draw = seed[node];
    const float area = country.area_cells[node];
    if (area < kLeastOutletCells || draw.unit(0) >= kOutletChance * country.readiness[node])
      continue;
    if (!maker.is_free(node)) continue;
    // Small lakes far outnumber large ones, as on Earth (Downing and others 2006).
    const float size = std::min({5 / (draw.unit(1) + 0.01F), 0.3F * area, kMostLakeNodes});
    Lake lake = maker.flood(node, static_cast<int>(size));
    if (std::ssize(lake.nodes) < kLeastLakeNodes) continue;
    maker.reserve(lake);
    lakes.push_back(std::move(lake));
  }
  return lakes;
}

}  // namespace terrane
