#pragma once

#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "water/reach.hpp"
#include "water/watershed.hpp"

namespace terrane {

/// Cells between two waters, so that a shore belongs to only one.
constexpr int kLakeSpacingCells = 3;
constexpr int kLeastLakeNodes = 3;
/// Not 0, which stands for the sea.
constexpr float kLowestOutletM = 0.05F;

/// Heights with their nodes. Ties break by the node, so the order is the same in every library.
using LowestFirst =
    std::priority_queue<std::pair<float, int>, std::vector<std::pair<float, int>>, std::greater<>>;

struct Lake {
  float level_m;
  float depth_m;
  std::vector<int> nodes;  ///< under water; none in a dry sink
  std::vector<int> pan;    ///< the salt floor of a basin with no outlet; none for a fresh lake
};

/// One value for each node.
struct LakeCountry {
  const std::vector<float>& readiness;  ///< 0 where no lake can be, about 1 in lake country
  const std::vector<float>& runoff_m3s;
  const std::vector<float>& thirst_m3s;  ///< what open water would lose there, beyond the rain
  const std::vector<float>& aridity;     ///< 1 in a desert, 0 where there is a surplus
};

/// Keeps lakes clear of the sea and of each other.
class LakeSites {
 public:
  explicit LakeSites(const Watershed& land) : land_(land), taken_(land.mesh.size()) {}

  [[nodiscard]] bool is_free(int node) const {
    return taken_[node] == 0 && land_.shore_cells[node] > kLakeSpacingCells + 2 &&
           !land_.mesh.on_border(node);
  }
  void reserve(const std::vector<int>& nodes) {
    for (const int node : nodes)
      land_.mesh.for_each_within(node, kLakeSpacingCells, [&](int near) { taken_[near] = 1; });
  }

 private:
  const Watershed& land_;
  std::vector<std::uint8_t> taken_;
};

/// Sinks stretches of valley into lakes. A fresh one is level with its outlet and drowns only nodes
/// upstream of it, so rivers run through lakes and still never climb. In a desert a basin has no
/// outlet, and holds as much water as its rivers can keep from evaporating.
std::vector<Lake> make_lakes(Watershed& land, const LakeCountry& country, int most_nodes,
                             float height_scale, Seed seed);

/// Pools along the valleys that a lake has drowned, in pixels of level 0.
void add_lake_arms(std::vector<Reach>& pools, const Watershed& land, const Lake& lake,
                   float pixel_m);

}  // namespace terrane
