#include <gtest/gtest.h>

#include "core/distance.hpp"
#include "support.hpp"
#include "terrain/plates.hpp"
#include "world/terrain_version.hpp"

namespace terrane {
namespace {

Shape shape_of(const Recipe& recipe) { return shape_of(plan_of(recipe)); }

/// Each landmass's share of all land, largest first.
std::vector<double> landmass_shares(const Shape& shape) {
  const Regions lands = positive_regions(shape.shore_cells);
  std::vector<double> shares(lands.count);
  double total = 0;
  for_each_pixel(lands.index.rect(), [&](int x, int y) {
    if (lands.index(x, y) >= 0) ++shares[lands.index(x, y)], ++total;
  });
  for (double& share : shares) share /= total;
  std::ranges::sort(shares, std::greater<>());
  return shares;
}

double land_changed(const Shape& a, const Shape& b) {
  return mean_over(a.shore_cells.rect(), [&](int x, int y) {
    return (a.shore_cells(x, y) > 0) != (b.shore_cells(x, y) > 0);
  });
}

TEST(Shape, HasTheLandShareAskedFor) {
  for (const double percent : {5, 40, 85}) {
    Recipe recipe = recipe_of("share");
    recipe.settings.set("land.share", percent);
    const World world(recipe);
    const Grid water = layer_of(world, whole_view(world, 500), "water");
    EXPECT_NEAR(100 * mean_over(water.rect(),
                                [&](int x, int y) { return kind_at(water, x, y) != kSeaWater; }),
                percent, 1.5);
  }
}

TEST(Shape, HasTheContinentsAskedFor) {
  for (const int count : {1, 2, 3, 5, 8}) {
    for (const char* seed : {"a", "b", "c"}) {
      Recipe recipe = recipe_of(seed);
      recipe.settings.set("land.continents", count);
      const std::vector<double> shares = landmass_shares(shape_of(recipe));
      // A continent has at least a third of an even share; anything less is an island.
      EXPECT_EQ(
          std::ranges::count_if(shares, [&](double share) { return share * count > 1.0 / 3; }),
          count)
          << seed;
      EXPECT_GT(std::ssize(shares), count + 5) << "it should have islands too";
    }
  }
}

TEST(Shape, DiffersBetweenSeeds) {
  EXPECT_GT(land_changed(shape_of(recipe_of("ash")), shape_of(recipe_of("ash2"))), 0.1);
}

TEST(Shape, OneMorePlateChangesOnlyPartOfTheMap) {
  for (const char* seed : {"a", "b", "c"}) {
    const Shape before = shape_of(recipe_of(seed, {"plates.count=14"}));
    const Shape after = shape_of(recipe_of(seed, {"plates.count=15"}));
    const double reshaped = mean_over(before.height_m.rect(), [&](int x, int y) {
      return std::abs(before.height_m(x, y) - after.height_m(x, y)) > 300;
    });
    EXPECT_GT(reshaped, 0.002) << seed;
    EXPECT_LT(reshaped, 0.25) << seed;
    EXPECT_LT(land_changed(before, after), 0.06) << seed;
  }
}

TEST(Shape, OnlyFractureMovesTheCoastAtAnyZoom) {
  const World usual(recipe_of("coast", {"rivers.deltas=0"}));
  const WorldPoint mouth = landmark(usual, "largest_mouth");
  const auto sea_moved = [&](const World& other) {
    int moved = 0;
    for (const View& view : {whole_view(usual, 500), view_around(usual, mouth, 60, 128),
                             view_around(usual, mouth, 1, 128)}) {
      const Grid a = layer_of(usual, view, "water");
      const Grid b = layer_of(other, view, "water");
      for_each_pixel(a.rect(), [&](int x, int y) {
        moved += (kind_at(a, x, y) == kSeaWater) != (kind_at(b, x, y) == kSeaWater) ? 1 : 0;
      });
    }
    return moved;
  };
  EXPECT_EQ(sea_moved(World(recipe_of(
                "coast", {"rivers.deltas=0", "coast.plain_width=300", "coast.shelf_width=0",
                          "coast.land_rise=4", "coast.seabed_fall=0.3"}))),
            0);
  EXPECT_GT(sea_moved(World(recipe_of("coast", {"rivers.deltas=0", "coast.fracture=1.5"}))), 1000);
}

TEST(Shape, CoastalSettingsChangeTheProfileTheirWay) {
  const auto mean_m = [](const char* assignment, float side) {
    const Shape shape = shape_of(recipe_of("profile", {assignment}));
    return mean_over(shape.height_m.rect(),
                     [&](int x, int y) { return std::max(0.F, side * shape.height_m(x, y)); });
  };
  EXPECT_LT(mean_m("coast.plain_width=200", 1), 0.8 * mean_m("coast.plain_width=20", 1));
  EXPECT_LT(mean_m("coast.land_rise=0.3", 1), 0.8 * mean_m("coast.land_rise=3", 1));
  EXPECT_LT(mean_m("mountains.height=0.5", 1), 0.8 * mean_m("mountains.height=1.5", 1));
  EXPECT_LT(mean_m("coast.shelf_width=200", -1), 0.8 * mean_m("coast.shelf_width=20", -1));
  EXPECT_LT(mean_m("coast.seabed_fall=0.3", -1), 0.8 * mean_m("coast.seabed_fall=3", -1));
}

TEST(Shape, SmallIslandsRiseToHills) {
  const Shape shape = shape_of(recipe_of("isles"));
  const Regions lands = positive_regions(shape.shore_cells);
  std::vector<float> radius(lands.count);
  std::vector<float> summit(lands.count);
  for_each_pixel(lands.index.rect(), [&](int x, int y) {
    const int land = lands.index(x, y);
    if (land < 0) return;
    radius[land] = std::max(radius[land], shape.shore_cells(x, y));
    summit[land] = std::max(summit[land], shape.height_m(x, y));
  });
  EXPECT_GT(std::ranges::count_if(radius, [](float cells) { return cells > 1 && cells < 6; }), 3);
  for (int land = 0; land < lands.count; ++land)
    EXPECT_TRUE(radius[land] < 1 || summit[land] > 150) << summit[land];
}

TEST(Plates, RaiseRangesWhereTheyMeetAndRidgesWhereTheyPart) {
  const Sheet sheet(plan_of(recipe_of("x")).frame, Seed(1));
  const auto forces_at = [&](float speed) {
    return apply_plates(
        sheet, {{{-900, 0}, {speed, 0}, 1, Seed(1)}, {{900, 0}, {-speed, 0}, -1, Seed(2)}});
  };
  const PlateForces meeting = forces_at(1);
  const PlateForces parting = forces_at(-1);
  for (const Grid* raised :
       {&meeting.range, &meeting.arc, &meeting.trench, &parting.ridge, &parting.rift}) {
    EXPECT_GT(range_of(*raised).most, 0.7);
    EXPECT_EQ((*raised)(10, 150), 0) << "far from the boundary";
  }
  EXPECT_EQ(range_of(meeting.ridge).most, 0);
  EXPECT_EQ(range_of(parting.range).most, 0);
}

}  // namespace
}  // namespace terrane
