#include "water/lakes.hpp"

#include <ranges>
#include <set>

#include "core/frame.hpp"

namespace terrane {
namespace {

constexpr float kOutletChance = 0.15F;  // for a river node in lake country
constexpr float kLeastOutletCells = 9;
constexpr float kPanChance = 0.02F;  // for a river node in a desert
constexpr float kLeastPanCells = 45;
constexpr int kLeastPanNodes = 6;

/// A distance from a pan's centre, whose contours have two and three lobes: a salt lake on a level
/// floor would otherwise be a disc.
float lobed_distance(Vec2 offset, Seed draw) {
  const auto cosine = [&](int axis) {
    return dot(direction(offset),
               direction({draw[axis].between(-1, 1, 0), draw[axis].between(-1, 1, 1)}));
  };
  const float two = 2 * square(cosine(0)) - 1;
  const float three = cosine(1) * (4 * square(cosine(1)) - 3);
  return length(offset) * (1 + 0.3F * two + 0.2F * three);
}

class LakeMaker {
 public:
  LakeMaker(Watershed& land, const LakeCountry& country, int most_nodes, float height_scale)
      : land_(land),
        country_(country),
        sites_(land),
        most_nodes_(static_cast<float>(most_nodes)),
        scale_(height_scale) {}

  /// Works downstream, as a basin takes its water from those below it.
  void close_desert_basins(Seed seed) {
    std::vector<float> inflow = country_.runoff_m3s;
    for (const int node : std::views::reverse(land_.flow.uphill)) {
      const bool chosen = land_.area_cells[node] >= kLeastPanCells && sites_.is_free(node) &&
                          seed[node].unit() < kPanChance * country_.aridity[node];
      const int receiver = land_.flow.receivers[node];
      if (!chosen || !try_pan(node, inflow[node], seed[node])) inflow[receiver] += inflow[node];
    }
    land_.rejoin();
  }

  void sink_fresh_lakes(Seed seed) {
    for (const int node : land_.flow.uphill) {
      const Seed draw = seed[node];
      const float area = land_.area_cells[node];
      const float readiness = country_.readiness[node];
      if (area < kLeastOutletCells || draw.unit(0) >= kOutletChance * readiness) continue;
      if (!sites_.is_free(node)) continue;
      // Small lakes far outnumber large ones, as on Earth (Downing and others 2006).
      const float size = std::min({4.5F / (draw.unit(1) + 0.012F), 0.4F * area, most_nodes_});
      Lake lake{land_.level_m[node], 0, flood(node, land_.level_m[node], size), {}};
      if (std::ssize(lake.nodes) < kLeastLakeNodes) continue;
      lake.depth_m = scale_ * 16 * std::sqrt(static_cast<float>(lake.nodes.size()));
      keep(lake.nodes, lake);
    }
  }

  std::vector<Lake> take() { return std::move(lakes_); }

 private:
  /// The lowest nodes upstream of an outlet, each after the one that it drains to.
  [[nodiscard]] std::vector<int> flood(int outlet, float level_m, float size) const {
    const std::vector<float>& height_m = land_.level_m;
    const float most_sunk_m = scale_ * (25 + 14 * std::sqrt(size));
    std::vector<int> nodes;
    LowestFirst lowest;
    lowest.emplace(0, outlet);
    while (!lowest.empty() && std::ssize(nodes) < static_cast<int>(size)) {
      const auto [cost, node] = lowest.top();
      lowest.pop();
      nodes.push_back(node);
      land_.mesh.for_each_neighbour(node, [&](int donor) {
        if (land_.flow.receivers[donor] != node || height_m[donor] - level_m > most_sunk_m) return;
        if (!sites_.is_free(donor) || would_spill(donor, level_m)) return;
        // The toll for each step keeps a lake from running far up its main river.
        lowest.emplace(cost + height_m[donor] - height_m[node] + 0.5F * scale_, donor);
      });
    }
    return nodes;
  }

  [[nodiscard]] bool would_spill(int node, float level_m) const {
    bool spills = false;
    land_.mesh.for_each_neighbour(
        node, [&](int neighbour) { spills = spills || land_.level_m[neighbour] < level_m; });
    return spills;
  }

  bool try_pan(int outlet, float inflow_m3s, Seed draw) {
    const float level_m = land_.level_m[land_.flow.receivers[outlet]] - 8 * scale_;
    const float wet_nodes = inflow_m3s / country_.thirst_m3s[outlet];
    const float size = 1.7F * wet_nodes + draw.between(8, 30, 1);
    if (level_m < scale_ || size > std::min(most_nodes_, 0.5F * land_.area_cells[outlet]))
      return false;
    std::vector<int> pan = flood(outlet, level_m, size);
    if (std::ssize(pan) < std::max(kLeastPanNodes, static_cast<int>(1.2F * wet_nodes)))
      return false;

    Vec2 centre;
    for (const int node : pan)
      centre = centre + land_.mesh.position(node) * (1 / static_cast<float>(pan.size()));
    std::ranges::stable_sort(pan, {}, [&](int node) {
      return lobed_distance(land_.mesh.position(node) - centre, draw["lobes"]);
    });
    close_basin(land_.flow, pan[0], outlet);
    const int wet = static_cast<int>(wet_nodes + 1);
    keep(
        pan,
        {level_m, 9 * scale_, {pan.begin(), pan.begin() + (wet < kLeastLakeNodes ? 0 : wet)}, pan});
    return true;
  }

  void keep(const std::vector<int>& floor, const Lake& lake) {
    sites_.reserve(floor);
    for (const int node : floor) land_.level_m[node] = lake.level_m;
    lakes_.push_back(lake);
  }

  Watershed& land_;
  const LakeCountry& country_;
  LakeSites sites_;
  float most_nodes_;
  float scale_;
  std::vector<Lake> lakes_;
};

}  // namespace

std::vector<Lake> make_lakes(Watershed& land, const LakeCountry& country, int most_nodes,
                             float height_scale, Seed seed) {
  LakeMaker maker(land, country, most_nodes, height_scale);
  maker.close_desert_basins(seed["pans"]);
  maker.sink_fresh_lakes(seed);
  return maker.take();
}

void add_lake_arms(std::vector<Reach>& pools, const Watershed& land, const Lake& lake,
                   float pixel_m) {
  const std::set<int> nodes(lake.nodes.begin(), lake.nodes.end());
  std::set<int> fed;
  for (const int node : nodes) fed.insert(land.flow.receivers[node]);
  const auto half_m = [&](int node) {
    const bool is_end = !fed.contains(node) || !nodes.contains(land.flow.receivers[node]);
    return pixel_m * (is_end ? 0.75F : land.mesh.seed(node)["arm"].between(0.8F, 2));
  };
  for (const int node : nodes) {
    const int receiver = land.flow.receivers[node];
    if (!nodes.contains(receiver)) continue;
    const Segment line{land.mesh.position(receiver), land.mesh.position(node)};
    const Seed draw = land.mesh.seed(node)["lake"];
    const Reach arm{
        .id = draw.bits(),
        .line = line,
        .from_heading =
            direction(line.step() + perpendicular(line.step()) * draw.between(-0.5F, 0.5F, 0)),
        .to_heading =
            direction(line.step() + perpendicular(line.step()) * draw.between(-0.5F, 0.5F, 1)),
        .from_level_m = lake.level_m,
        .to_level_m = lake.level_m,
        .from_half_m = half_m(receiver),
        .to_half_m = half_m(node)};
    pools.push_back(arm);
    // A tip shows only at finer levels, and in a steep valley would leave its stream hanging.
    bool gentle = true;
    land.mesh.for_each_neighbour(node, [&](int near) {
      gentle = gentle && land.level_m[near] - lake.level_m < 0.02F * kCellPixels * pixel_m;
    });
    if (gentle && !fed.contains(node)) pools.push_back(arm.tip(1));
  }
}

}  // namespace terrane
