// Lakes behind dams, in one straight valley whose answers are known.
#include <gmock/gmock.h>

#include "water/reworking.hpp"

namespace terrane {
namespace {

/// A river runs west along the middle row, between high walls. Its floor rises a metre a node.
class DammedValley : public testing::Test {
 protected:
  static constexpr int kColumns = 300;

  DammedValley() {
    const int nodes = land.mesh.size();
    land.shore_cells.assign(nodes, 10);
    land.level_m.assign(nodes, 5000);
    for (int node = 0; node < nodes; ++node)
      land.flow.receivers.push_back(floor_at(land.mesh.column(node)));
    for (int column = 0; column < kColumns; ++column) {
      land.flow.receivers[floor_at(column)] = column == 0 ? kNoNode : floor_at(column - 1);
      land.level_m[floor_at(column)] = natural_m(column);
    }
    land.flow = ordered(land.flow);
    work.upheaval.touched.resize(nodes);
    work.upheaval.is_outlet.resize(nodes);
    work.upheaval.is_outlet[floor_at(0)] = 1;
    work.upheaval.captors.assign(nodes, kNoNode);
    work.holds.resize(nodes);
  }

  static int floor_at(int column) { return kColumns + column; }
  static float natural_m(int column) { return static_cast<float>(100 + column); }

  void set(int first, int last, float level_m, Handiwork::Hold hold = Handiwork::kUsual) {
    for (int node = floor_at(first); node <= floor_at(last); ++node) {
      land.level_m[node] = level_m;
      work.holds[node] = hold;
      work.upheaval.touched[node] = hold == Handiwork::kOldLake ? 0 : 1;
    }
  }

  /// The lakes' levels, going upstream. The river must be at that level in each, and must have been
  /// lifted nowhere else.
  std::vector<float> flood() {
    std::vector<float> most_m = land.level_m;
    std::vector<float> levels_m;
    for (const Lake& lake : dam_lakes(land, work, std::vector<float>(most_m.size(), 1), 0.01F, 1)) {
      levels_m.push_back(lake.level_m);
      for (const int node : lake.nodes) EXPECT_EQ(land.level_m[node], most_m[node] = lake.level_m);
    }
    for (int column = 1; column < kColumns; ++column) {
      EXPECT_LE(land.level_m[floor_at(column)], most_m[floor_at(column)]) << column;
      EXPECT_GE(land.level_m[floor_at(column)], land.level_m[floor_at(column - 1)]) << column;
    }
    return levels_m;
  }

  Watershed land{Mesh({0, 0, kColumns, 3}, Seed()), {}, {}, {}, {}};
  Handiwork work;
};

TEST_F(DammedValley, AHighDamDrownsThirtyNodes) {
  set(10, 19, 2000);
  EXPECT_THAT(flood(), testing::ElementsAre(natural_m(50)));
}

TEST_F(DammedValley, AHollowInTheDamIsCutThroughAndHoldsNothingUp) {
  set(10, 19, 2000);
  set(10, 10, 1800);
  set(11, 16, 900);
  EXPECT_THAT(flood(), testing::ElementsAre(natural_m(50)));
}

TEST_F(DammedValley, TwoBasinsBehindOneDamShareALevel) {
  set(10, 19, 2000);
  set(40, 49, 1000);
  EXPECT_THAT(flood(), testing::ElementsAre(natural_m(60), natural_m(60)));
}

TEST_F(DammedValley, ALakeIsNoLowerThanAnOldOneThatItDrainsThrough) {
  set(5, 9, 200, Handiwork::kOldLake);
  set(10, 19, 2000);
  EXPECT_THAT(flood(), testing::ElementsAre(200));
}

TEST_F(DammedValley, ALakeStopsShortOfALowerOneThatItWouldRaise) {
  set(5, 9, 105, Handiwork::kOldLake);
  set(10, 10, 2000);
  const std::vector<Lake> lakes =
      dam_lakes(land, work, std::vector<float>(land.mesh.size(), 1), 0.01F, 1);
  ASSERT_EQ(lakes.size(), 1);
  EXPECT_EQ(std::ranges::min(lakes[0].nodes), floor_at(10 + kLakeSpacingCells));
}

TEST_F(DammedValley, AGreatLakeKeepsItsLevel) {
  set(10, 19, 2000);
  set(30, 199, natural_m(30), Handiwork::kOldLake);
  EXPECT_THAT(flood(), testing::ElementsAre(natural_m(30)));
}

/// The valley's head is a pass, beyond which lower ground falls east.
class DammedValleyWithAPass : public DammedValley {
 protected:
  void open_pass(int pass) {
    for (int column = pass + 1; column < kColumns; ++column) {
      land.level_m[floor_at(column)] = 50;
      land.flow.receivers[floor_at(column)] =
          column + 1 < kColumns ? floor_at(column + 1) : kNoNode;
    }
    work.upheaval.is_outlet[floor_at(kColumns - 1)] = 1;
  }

  /// Where the water behind a dam goes.
  int way_out() {
    set(10, 19, 900);
    const Flow old = ordered(land.flow);
    land.flow = redrain(land.mesh, old, land.level_m, work.upheaval, 15);
    return redrain(land.mesh, old, land.level_m, with_breaches(land, work, 1), 15)
        .receivers[floor_at(20)];
  }
};

TEST_F(DammedValleyWithAPass, WaterTakesANearPass) {
  open_pass(70);
  EXPECT_EQ(way_out(), floor_at(21));
}

TEST_F(DammedValleyWithAPass, WaterCutsTheDamRatherThanALongCanyon) {
  open_pass(200);
  EXPECT_EQ(way_out(), floor_at(19));
}

TEST_F(DammedValleyWithAPass, WaterShunsAPassThatLeadsToAHigherLake) {
  open_pass(70);
  set(71, 80, 165, Handiwork::kOldLake);
  EXPECT_EQ(way_out(), floor_at(19));
}

}  // namespace
}  // namespace terrane
