// What each brush and feature does to the land.
#include <gmock/gmock.h>

#include "sculpting_support.hpp"
#include "world/query.hpp"

namespace terrane {
namespace {

double fine_detail_m(const Grid& ground_m) {
  // Twice over, so that an even curve counts for nothing.
  Grid detail_m = ground_m;
  for (int pass = 0; pass < 2; ++pass) {
    const Grid soft_m = blurred(detail_m, 4);
    for_each_pixel(detail_m.rect(), [&](int x, int y) { detail_m(x, y) -= soft_m(x, y); });
  }
  return std::sqrt(
      mean_over(detail_m.rect().grown(-9), [&](int x, int y) { return square(detail_m(x, y)); }));
}

class Brushes : public testing::Test {
 protected:
  World hills{recipe_of("brush", {"lakes.amount=0"})};
  WorldPoint peak = landmark(hills, "highest_range");

  static Recipe flat(const char* height) {
    Recipe recipe = recipe_of("flat", {height, "flat.texture=0"});
    recipe.mode = "flat";
    return recipe;
  }
  static float height_at(const World& world, WorldPoint at, double pixel_m) {
    return ground_of(world, view_around(world, at, pixel_m, 2))(0, 0);
  }
};

TEST_F(Brushes, OneSmoothRemovesTheFineDetailAndRoughenBringsItBack) {
  for (const double radius_m : {600.0, 5000.0, 60000.0}) {
    SCOPED_TRACE(radius_m);
    // On a level's own pixels, as resampling rounds by millimetres at this height.
    const int level = view_around(hills, peak, radius_m / 200, 1).level();
    const PixelRect area = pixels_over(hills.frame(), level, bounds_of({&peak, 1}, radius_m / 4));
    const auto tiles_of = [&](const World& world) {
      return world.pyramid().cover(level, area).window(kGroundM, area);
    };
    const double before_m = fine_detail_m(tiles_of(hills));
    const World smoothed = with(hills, {mark_of(Tool::kSmooth, radius_m, {peak})});
    EXPECT_LT(fine_detail_m(tiles_of(smoothed)), 0.01 * before_m);
    const Mark roughen = mark_of(Tool::kRoughen, radius_m, {peak});
    const World restored = with(smoothed, {roughen});
    EXPECT_NEAR(fine_detail_m(tiles_of(restored)) / before_m, 1, 0.15);
    EXPECT_EQ(count_differences(tiles_of(restored), tiles_of(with(restored, {roughen}))), 0);
  }
}

TEST_F(Brushes, SmoothAndRoughenNeverMoveTheCoast) {
  const WorldPoint mouth = landmark(hills, "largest_mouth");
  for (const double radius_m : {300.0, 4000.0, 50000.0}) {
    const View view = view_around(hills, mouth, radius_m / 100, 300);
    const Grid before = layer_of(hills, view, "water");
    for (const Tool tool : {Tool::kSmooth, Tool::kRoughen}) {
      const Mark mark = mark_of(tool, radius_m, {mouth});
      const Grid after = layer_of(with(hills, {mark, mark}), view, "water");
      EXPECT_EQ(mean_over(after.rect(),
                          [&](int x, int y) {
                            return (kind_at(before, x, y) == kSeaWater) !=
                                   (kind_at(after, x, y) == kSeaWater);
                          }),
                0)
          << radius_m;
    }
  }
}

TEST_F(Brushes, SmoothAndRoundDrownNoShoreWhoseGroundIsUnderTheSea) {
  const World world(recipe_of("spindle"));
  const Base& base = world.base();
  std::vector<Mark> marks;
  for_each_pixel(base.ground_m.rect(), [&](int x, int y) {
    if (base.shore_px(x, y) <= 0 || base.ground_m(x, y) > 0) return;
    const WorldPoint at = world.frame().cell_centre(x / 2, y / 2);
    marks.push_back(x < base.ground_m.width() / 2 ? mark_of(Tool::kRound, 40000, {at}, 100)
                                                  : mark_of(Tool::kSmooth, 40000, {at}));
  });
  ASSERT_FALSE(marks.empty());
  const World smoothed = with(world, marks);
  const Base& after = smoothed.base();
  int drowned = 0;
  for_each_pixel(base.ground_m.rect(), [&](int x, int y) {
    const bool is_sea = after.shore_px(x, y) <= 0 && after.water_level_m(x / 2, y / 2) == 0;
    drowned += base.shore_px(x, y) > 0 && is_sea ? 1 : 0;
  });
  EXPECT_EQ(drowned, 0);
}

TEST_F(Brushes, LevelledGroundStaysLevelDownToTheClosestZoom) {
  for (const double radius_m : {100.0, 3000.0, 50000.0}) {
    SCOPED_TRACE(radius_m);
    const World world = with(hills, {mark_of(Tool::kLevel, radius_m, {peak})});
    EXPECT_NEAR(height_at(world, peak, 0.25), height_at(hills, peak, radius_m / 8),
                0.15 * radius_m);
    for (double pixel_m = radius_m / 200; pixel_m >= 0.25; pixel_m /= 4) {
      const Range range = range_of(ground_of(world, view_around(world, peak, pixel_m, 100)));
      EXPECT_LT(range.most - range.least, 0.02 * 100 * pixel_m) << pixel_m;
      EXPECT_GT(range.most, range.least);
    }
  }
}

TEST_F(Brushes, ALaterLargerLevelErasesASmallStrokeAndAnEarlierOneDoesNot) {
  const Mark mound = mark_of(Tool::kRaise, 50, {peak}, 30);
  const Mark level = mark_of(Tool::kLevel, 40000, {peak}, 1000);
  const float plain_m = height_at(with(hills, {level}), peak, 1);
  EXPECT_NEAR(plain_m, 1000, 40);
  EXPECT_EQ(height_at(with(hills, {mound, level}), peak, 1), plain_m);
  EXPECT_NEAR(height_at(with(hills, {level, mound}), peak, 1), plain_m + 30, 3);
}

TEST_F(Brushes, HaveTheirOwnProfilesAndNoCeiling) {
  const World table =
      with(World(flat("flat.height=400")), {mark_of(Tool::kLevel, 3e5, {{0, 0}}, 400)});
  const auto rise_m = [&](const Mark& mark, double east_m) {
    return height_at(with(table, {mark}), {east_m, 0}, 2) - height_at(table, {east_m, 0}, 2);
  };
  EXPECT_NEAR(rise_m(mark_of(Tool::kRaise, 1000, {{0, 0}}, 100), 500), 50, 4);
  EXPECT_NEAR(rise_m(mark_of(Tool::kLower, 1000, {{0, 0}}, 100), 0), -100, 4);
  EXPECT_NEAR(rise_m(mark_of(Tool::kCone, 1000, {{0, 0}}, 100), 750), 25, 4);
  EXPECT_NEAR(rise_m(mark_of(Tool::kBlob, 1000, {{0, 0}}, 100), 600), 80, 4);
  EXPECT_NEAR(rise_m(mark_of(Tool::kSlopeUp, 500, {{0, 0}, {3000, 0}}), 2000), 40, 3);
  EXPECT_NEAR(rise_m(mark_of(Tool::kSlopeDown, 500, {{0, 0}, {3000, 0}}), 1000), -20, 3);
  EXPECT_NEAR(rise_m(mark_of(Tool::kRound, 1000, {{0, 0}}, 100), 0), -200, 15);
  EXPECT_NEAR(height_at(with(table, std::vector(5, mark_of(Tool::kRaise, 1e5, {{0, 0}}, 10000))),
                        {0, 0}, 1000),
              50400, 1500);
}

TEST_F(Brushes, ARampHasNoStepInsideABend) {
  Mark ramp = mark_of(Tool::kSlopeUp, 400, {{-1000, 0}, {0, 0}, {0, 1000}});
  ramp.slope = 0.1F;
  const World world = with(World(flat("flat.height=100")), {ramp});
  const Grid ground_m = ground_of(world, view_around(world, {-100, 100}, 2, 100));
  for_each_pixel(ground_m.rect().grown(-1), [&](int x, int y) {
    EXPECT_LT(std::abs(ground_m(x + 1, y) - ground_m(x, y)) / 2, 3 * ramp.slope);
  });
}

TEST_F(Brushes, TheTopOfASheerBankHasNoLumps) {
  Mark bank = mark_of(Tool::kRaise, 200, {{0, 0}}, 100);
  bank.feather_m = 0;
  const World world = with(World(flat("flat.height=100")), {bank});
  const Range range = range_of(ground_of(world, view_around(world, {0, 0}, 1, 600)));
  EXPECT_LT(range.most - range.least, 1.3 * bank.height());
}

TEST_F(Brushes, ErodeDeepensValleysAndMountainsHaveTheirOwn) {
  const View view = view_around(hills, peak, 1000, 60);
  const auto mean_m = [&](const World& world) {
    return mean_over(view.pixels(), ground_of(world, view));
  };
  EXPECT_LT(mean_m(with(hills, {mark_of(Tool::kErode, 60000, {peak})})), mean_m(hills) - 100);

  const World plain(flat("flat.height=100"));
  const View near = view_around(plain, {0, 0}, 500, 120);
  const auto made = [&](Tool tool) {
    return ground_of(with(plain, {mark_of(tool, 60000, {{-5e4, 0}, {5e4, 0}})}), near);
  };
  EXPECT_GT(range_of(made(Tool::kMountains)).most, 2500);
  EXPECT_GT(fine_detail_m(made(Tool::kMountains)), 2 * fine_detail_m(made(Tool::kHills)));
  EXPECT_GT(fine_detail_m(made(Tool::kHills)), 3 * fine_detail_m(ground_of(plain, near)));
}

TEST_F(Brushes, MakeLandSeaAndLakesAtAnyScale) {
  const World ocean(flat("flat.height=-800"));
  const World plain(flat("flat.height=150"));
  for (const double size_m : {150.0, 5000.0, 80000.0}) {
    SCOPED_TRACE(size_m);
    Mark square =
        mark_of(Tool::kMask, size_m / 2,
                {{-size_m, -size_m}, {size_m, -size_m}, {size_m, size_m}, {-size_m, size_m}});
    square.exact = true;
    const View view = view_around(ocean, {0, 0}, size_m / 50, 200);
    const auto share = [&](const World& world, const Mark& mark, WaterKind kind) {
      return share_of(layer_of(with(world, {mark}), view, "water"), kind);
    };
    EXPECT_NEAR(share(ocean, square, kSeaWater), 0.75, 0.03);
    square.makes_sea = true;
    EXPECT_NEAR(share(plain, square, kSeaWater), 0.25, 0.03);
    EXPECT_NEAR(share(ocean, mark_of(Tool::kPlain, size_m, {{0, 0}}), kSeaWater), 0.92, 0.05);
    EXPECT_NEAR(share(plain, mark_of(Tool::kSea, size_m, {{0, 0}}), kSeaWater), 0.08, 0.05);
    EXPECT_NEAR(share(plain, mark_of(Tool::kLake, size_m, {{0, 0}}), kLakeWater), 0.1, 0.08);
  }
}

TEST_F(Brushes, EveryLakeOnAMountainsideHoldsWater) {
  std::vector<Mark> lakes;
  for_each_pixel(PixelRect{-1, -1, 3, 3}, [&](int x, int y) {
    lakes.push_back(mark_of(Tool::kLake, 8000, {peak + WorldPoint{3e4 * x, 3e4 * y}}));
  });
  const World world = with(hills, lakes);
  for (const Mark& lake : lakes) {
    const Grid water = layer_of(world, view_around(world, lake.points[0], 250, 64), "water");
    EXPECT_GT(share_of(water, kLakeWater), 0.04) << lake.points[0].x << ", " << lake.points[0].y;
  }
}

TEST_F(Brushes, ALakeBesideTheSeaIsNoDeeperThanItsHeight) {
  const World coast =
      with(World(flat("flat.height=60")), {mark_of(Tool::kLower, 12000, {{14000, 0}}, 2000)});
  const World world = with(coast, {mark_of(Tool::kLake, 5000, {{0, 0}}, 40)});
  EXPECT_THAT(height_at(world, {0, 0}, 100), testing::AllOf(testing::Gt(-40), testing::Lt(0)));
}

TEST_F(Brushes, AVolcanoKeepsItsCraterCloseUp) {
  const World plain(flat("flat.height=500"));
  for (const double radius_m : {1200.0, 5000.0, 20000.0}) {
    const Mark volcano = mark_of(Tool::kVolcano, radius_m, {{0, 0}});
    const World world = with(plain, {volcano});
    const Grid top_m = ground_of(world, view_around(world, {0, 0}, radius_m / 200, 120));
    EXPECT_GT(range_of(top_m).most - top_m(60, 60), 0.1 * volcano.height()) << radius_m;
  }
}

TEST_F(Brushes, AVolcanoIsLittleGulliedUntilItIsRoughened) {
  const World plain(flat("flat.height=500"));
  const View flank = view_around(plain, {1600, 0}, 15, 100);
  const World young = with(plain, {mark_of(Tool::kVolcano, 5000, {{0, 0}})});
  const World old = with(young, {mark_of(Tool::kRoughen, 4000, {{0, 0}})});
  const double share =
      fine_detail_m(ground_of(young, flank)) / fine_detail_m(ground_of(old, flank));
  EXPECT_THAT(share, testing::AllOf(testing::Gt(0.2), testing::Lt(0.7)));
}

TEST_F(Brushes, ASteepMountainHasMoreDetailThanAGentleOne) {
  const World plain(flat("flat.height=500"));
  const View view = view_around(plain, {0, 0}, 20, 100);
  for (const Tool tool : {Tool::kMountains, Tool::kRaise, Tool::kVolcano}) {
    const auto detail_m = [&](float height_m) {
      return fine_detail_m(ground_of(with(plain, {mark_of(tool, 1800, {{0, 0}}, height_m)}), view));
    };
    EXPECT_GT(detail_m(1800), detail_m(400)) << info_of(tool).name;
  }
}

TEST_F(Brushes, PaintAndEraseBiomesInEachPlace) {
  Recipe recipe = hills.recipe();
  recipe.biomes =
      R"([{"name": "weed", "place": "surface", "colour": "#508040", "rules": {"temperature_c": {"above": 99}}}])";
  const World bare(recipe, hills);
  const WorldPoint offshore{bare.frame().bounds().west + 5000, 0};
  for (const auto& [name, at] :
       {std::pair{"desert", peak}, {"shore", offshore}, {"weed", offshore}}) {
    Mark paint = mark_of(Tool::kBiome, 3000, {at});
    paint.biome = name;
    const World painted = with(bare, {paint});
    const View view = view_around(bare, at, 100, 64);
    EXPECT_NE(query(bare, at).biome_name, name);
    EXPECT_EQ(query(painted, at).biome_name, name);
    EXPECT_NE(picture_of(painted, view), picture_of(bare, view));
    EXPECT_EQ(count_differences(
                  layer_of(with(painted, {mark_of(Tool::kEraseBiome, 7000, {at})}), view, "biome"),
                  layer_of(bare, view, "biome")),
              0);
  }
}

std::vector<Mark> every_feature(WorldPoint at, double size_m) {
  std::vector<Mark> marks;
  for (const Tool tool :
       {Tool::kRange, Tool::kRange, Tool::kRange, Tool::kSubduction, Tool::kRift, Tool::kHotspot}) {
    const auto turn = static_cast<double>(marks.size()) - 2.5;
    marks.push_back(
        mark_of(tool, size_m,
                {at + WorldPoint{-3 * size_m, turn * size_m}, at, at + WorldPoint{3 * size_m, 0}}));
    marks.back().style = static_cast<RangeStyle>(marks.size() % 3);
  }
  marks.push_back(mark_of(Tool::kVolcano, size_m, {at}));
  return marks;
}

TEST_F(Brushes, FeaturesGiveTheSameGroundInAnyOrder) {
  for (const double size_m : {2000.0, 60000.0}) {
    std::vector<Mark> marks = every_feature(landmark(hills, "largest_mouth"), size_m);
    const View view = view_around(hills, marks.back().points[0], size_m / 30, 300);
    const Grid one = ground_of(with(hills, marks), view);
    std::ranges::reverse(marks);
    EXPECT_EQ(count_differences(one, ground_of(with(hills, marks), view)), 0);
    EXPECT_GT(count_differences(one, ground_of(hills, view)), 30000);
  }
}

TEST_F(Brushes, FeaturesFadeToNothingAtTheirEdges) {
  const Clay clay{axes_of(hills.frame(), 0, {800, 400, 400, 400}), 2000, Seed(3)};
  for (const Mark& mark : every_feature({0, 0}, 60000)) {
    const Placed placed(mark, hills.frame(), 0);
    const Form form = form_of(clay, mark, placed.path);
    const Grid distance_m = footprint_of(clay.axes, placed.path, mark.radius_m).distance_m;
    float edge_m = 0;
    for_each_pixel(distance_m.rect(), [&](int x, int y) {
      if (distance_m(x, y) > 0.98 * mark.radius_m)
        edge_m = std::max(edge_m, std::abs(form.relief_m(x, y)));
    });
    const Range range = range_of(form.relief_m);
    EXPECT_GT(range.most - range.least, 0.7 * mark.height()) << info_of(mark.tool).name;
    EXPECT_LT(edge_m, 0.01 * mark.height()) << info_of(mark.tool).name;
  }
}

TEST_F(Brushes, ChangingOneFeatureRecomputesOnlyThatOne) {
  const World world = with(hills, every_feature({0, 0}, 60000));
  Recipe next = world.recipe();
  next.marks[2].height_m = 1234;
  const World changed(next, world);
  ASSERT_EQ(changed.forms().size(), next.marks.size());
  for (const auto& [id, form] : changed.forms())
    EXPECT_EQ(form.second == world.forms().at(id).second, id != next.marks[2].id);
}

TEST_F(Brushes, AHotspotChainAgesAlongItsLength) {
  const World world =
      with(World(flat("flat.height=-3000")), {mark_of(Tool::kHotspot, 40000, {{0, 0}, {6e5, 0}})});
  const auto top_m = [&](double east_m) {
    return range_of(ground_of(world, view_around(world, {east_m, 0}, 1000, 120))).most;
  };
  EXPECT_GT(top_m(0), 1500);
  EXPECT_LT(top_m(5.5e5), 0);
  EXPECT_GT(top_m(5.5e5), -1500);
}

TEST_F(Brushes, WorkOnAHeightmapAndLeaveTheRestAsGiven) {
  Recipe recipe = recipe_of("given");
  recipe.mode = "heightmap";
  recipe.set_size("60x60km");
  recipe.heightmap = {
      std::make_shared<const Grid>(ground_of(hills, view_around(hills, peak, 40, 1500))), true};
  const World given(recipe);
  const World world = with(
      given, {mark_of(Tool::kRaise, 2000, {{0, 0}}, 300), mark_of(Tool::kSea, 3000, {{15000, 0}}),
              mark_of(Tool::kLevel, 400, {{0, 15000}})});
  EXPECT_NEAR(height_at(world, {0, 0}, 40) - height_at(given, {0, 0}, 40), 230, 90);
  EXPECT_EQ(query(world, {15000, 0}).water, kSeaWater);
  const auto spread_m = [](const World& of) {
    const Range range = range_of(ground_of(of, view_around(of, {0, 15000}, 4, 64)));
    return range.most - range.least;
  };
  EXPECT_LT(spread_m(world), 0.1 * spread_m(given));
  const View far = view_around(world, {-20000, -20000}, 40, 100);
  EXPECT_EQ(count_differences(ground_of(world, far), ground_of(given, far)), 0);
}

}  // namespace
}  // namespace terrane
