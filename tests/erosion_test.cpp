#include "terrain/erosion.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "core/frame.hpp"
#include "core/grid.hpp"
#include "water/courses.hpp"

namespace terrane {
namespace {

constexpr ErosionParams kParams{
    .passes = 4, .concavity = 0.5F, .plain_rise_m = 10, .uplift_rise_m = 90, .least_share = 0.15F};

Bedrock island(const Mesh& mesh, Seed seed) {
  Bedrock bedrock;
  for (int node = 0; node < mesh.size(); ++node) {
    bedrock.is_outlet.push_back(mesh.on_border(node) ? 1 : 0);
    bedrock.height_m.push_back(mesh.on_border(node) ? 0 : seed[node].between(1, 900));
    bedrock.uplift.push_back(seed[node].unit(1));
  }
  bedrock.is_sea = bedrock.is_outlet;
  return bedrock;
}

/// A single row of nodes, with the sea at one end, has a catchment of A = L - x. The steady slope
/// k·A^-½ then integrates to z = 2k·(√L - √(L - x)).
TEST(Erosion, GivesTheClosedFormProfile) {
  constexpr int kNodes = 2000;
  const Mesh mesh({0, 0, kNodes, 1}, Seed(3));
  Bedrock bedrock{std::vector<float>(kNodes, 1e6F),
                  std::vector<float>(kNodes, 1),
                  std::vector<std::uint8_t>(kNodes),
                  {}};
  bedrock.height_m[0] = 0;
  bedrock.is_outlet[0] = 1;
  bedrock.is_sea = bedrock.is_outlet;
  const Eroded land = erode(mesh, bedrock, kParams);

  // Jitter makes the way along the nodes a little longer than the row.
  double way_cells = 0;
  for (int node = 1; node < kNodes; ++node)
    way_cells += length(mesh.position(node) - mesh.position(node - 1)) / kCellPixels;
  const double steepness =
      (kParams.plain_rise_m + kParams.uplift_rise_m) * way_cells / (kNodes - 1);
  for (int node = 200; node < kNodes; node += 200) {
    const double exact = 2 * steepness * (std::sqrt(kNodes - 0.5) - std::sqrt(kNodes - 0.5 - node));
    EXPECT_NEAR(land.height_m[node], exact, 0.01 * exact) << node;
  }
}

RC_GTEST_PROP(Erosion, DrainsEveryNodeDownhillAndLosesNoWater, (std::uint64_t seed)) {
  const Mesh mesh({0, 0, *rc::gen::inRange(3, 30), *rc::gen::inRange(3, 30)}, Seed(seed));
  const Bedrock bedrock = island(mesh, Seed(seed)["heights"]);
  const Eroded land = erode(mesh, bedrock, kParams);
  float arrived = 0;
  for (int node = 0; node < mesh.size(); ++node) {
    const int receiver = land.flow.receivers[node];
    RC_ASSERT((receiver == kNoNode) == mesh.on_border(node));
    if (receiver == kNoNode) {
      arrived += land.area_cells[node];
    } else {
      RC_ASSERT(land.height_m[node] > land.height_m[receiver]);
    }
  }
  RC_ASSERT(arrived == static_cast<float>(mesh.size()));
}

RC_GTEST_PROP(Mesh, LinksNeverCrossEvenAfterEasing, (std::uint64_t seed)) {
  Watershed watershed{Mesh({-5, 7, 11, 10}, Seed(seed))};
  const Mesh& mesh = watershed.mesh;
  const Eroded land = erode(mesh, island(mesh, Seed(seed)["heights"]), kParams);
  watershed.flow = land.flow;
  watershed.area_cells = land.area_cells;
  ease_courses(watershed);
  std::vector<Segment> links;
  for (int node = 0; node < mesh.size(); ++node) {
    mesh.for_each_neighbour(node, [&](int other) {
      if (other > node) links.push_back({mesh.position(node), mesh.position(other)});
    });
  }
  int crossings = 0;
  for (const Segment& a : links) {
    for (const Segment& b : links) crossings += !share_an_end(a, b) && intersect(a, b) ? 1 : 0;
  }
  RC_ASSERT(links.size() == std::size_t{10 * 10 + 11 * 9 + 10 * 9});
  RC_ASSERT(crossings == 0);
}

}  // namespace
}  // namespace terrane
