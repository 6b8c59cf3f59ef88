// The noise, guided and flat modes.
#include <gtest/gtest.h>

#include <numbers>

#include "core/distance.hpp"
#include "support.hpp"
#include "terrain/ridges.hpp"
#include "world/rivers.hpp"
#include "world/terrain_version.hpp"

namespace terrane {
namespace {

using Assignments = std::initializer_list<const char*>;

Recipe recipe_in(const std::string& mode, Assignments assignments = {},
                 std::vector<Mask> masks = {}) {
  Recipe recipe = recipe_of("modes", assignments);
  recipe.mode = mode;
  recipe.masks = std::move(masks);
  return recipe;
}

Shape shape_in(const std::string& mode, Assignments assignments = {},
               std::vector<Mask> masks = {}) {
  return shape_of(plan_of(recipe_in(mode, assignments, std::move(masks))));
}

Frame usual_frame() { return frame_of(Recipe()); }

double land_share(const Shape& shape) {
  return mean_over(shape.shore_cells.rect().grown(-2),
                   [&](int x, int y) { return shape.shore_cells(x, y) > 0; });
}

/// In cells.
double coast_length(const Shape& shape) {
  const PixelRect all = shape.shore_cells.rect();
  return all.width * all.height *
         mean_over(all, [&](int x, int y) { return std::abs(shape.shore_cells(x, y)) < 0.5F; });
}

double mean_land_m(const Shape& shape) {
  return mean_over(shape.height_m.rect(),
                   [&](int x, int y) { return std::max(0.F, shape.height_m(x, y)); });
}

std::int64_t count_larger(const Grid& field, double least_share) {
  const Regions regions = positive_regions(field);
  std::vector<double> cells(regions.count);
  for_each_pixel(field.rect(), [&](int x, int y) {
    if (regions.index(x, y) >= 0) ++cells[regions.index(x, y)];
  });
  return std::ranges::count_if(
      cells, [&](double count) { return count > least_share * field.width() * field.height(); });
}

Ring circle(WorldPoint centre, double radius_m, int points = 720) {
  Ring ring;
  for (int i = 0; i < points; ++i) {
    const double angle = 2 * std::numbers::pi * i / points;
    ring.push_back({centre.x + radius_m * std::cos(angle), centre.y + radius_m * std::sin(angle)});
  }
  return ring;
}

float value_at(const Grid& cells, WorldPoint point) {
  const auto [x, y] = usual_frame().cell_at(point);
  return cells(x, y);
}

class Coasted : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Modes, Coasted, testing::Values("noise", "guided"));

TEST_P(Coasted, HasTheLandShareAskedFor) {
  EXPECT_NEAR(land_share(shape_in(GetParam(), {"land.share=8"})), 0.08, 0.015);
  EXPECT_NEAR(land_share(shape_in(GetParam())), 0.4, 0.02);
  EXPECT_NEAR(land_share(shape_in(GetParam(), {"land.share=80"})), 0.8, 0.03);
}

TEST_P(Coasted, HasRangesShelvesAndDeeps) {
  const Shape shape = shape_in(GetParam());
  const Range range = range_of(shape.height_m);
  EXPECT_GT(range.most, 3000);
  EXPECT_LT(range.most, 9000);
  EXPECT_LT(range.least, -4000);
  for_each_pixel(shape.height_m.rect(), [&](int x, int y) {
    ASSERT_EQ(shape.height_m(x, y) > 0, shape.shore_cells(x, y) > 0);
    ASSERT_TRUE(std::abs(shape.shore_cells(x, y)) > 0.7F || shape.height_m(x, y) > -150);
  });
}

TEST_P(Coasted, OnlyFractureMovesTheCoastAndNothingTheCrags) {
  const Shape usual = shape_in(GetParam());
  const Shape other =
      shape_in(GetParam(), {"coast.plain_width=300", "coast.shelf_width=0", "coast.land_rise=4",
                            "coast.seabed_fall=0.3", "mountains.height=2"});
  EXPECT_EQ(count_differences(usual.shore_cells, other.shore_cells), 0);
  EXPECT_EQ(count_differences(usual.crags, other.crags), 0);
  EXPECT_GT(count_differences(usual.height_m, other.height_m), 50000);
  EXPECT_GT(coast_length(usual), 1.08 * coast_length(shape_in(GetParam(), {"coast.fracture=0"})));
}

TEST_P(Coasted, IsTheSameOnOneThread) {
  const Shape usual = shape_in(GetParam());
  const auto limit = limit_threads(1);
  EXPECT_EQ(count_differences(usual.height_m, shape_in(GetParam()).height_m), 0);
}

TEST(NoiseMode, FineLayersRoughenTheCoast) {
  const auto length_with = [](const char* assignment) {
    return coast_length(shape_in("noise", {"coast.fracture=0", assignment}));
  };
  EXPECT_GT(length_with("noise.octaves=7"), 1.1 * length_with("noise.octaves=2"));
  EXPECT_GT(length_with("noise.persistence=0.8"), 1.3 * length_with("noise.persistence=0.3"));
  EXPECT_GT(length_with("noise.lacunarity=3"), 1.1 * length_with("noise.lacunarity=1.5"));
  EXPECT_GT(length_with("noise.scale=500"), 1.3 * length_with("noise.scale=3000"));
  EXPECT_GT(length_with("noise.warp=3"), 1.05 * length_with("noise.warp=0"));
}

TEST(NoiseMode, BiasGathersLandAndCarvingPartsIt) {
  for (const int count : {1, 2, 5}) {
    const std::string continents = "land.continents=" + std::to_string(count);
    const Shape shape =
        shape_in("noise", {continents.c_str(), "noise.continent_bias=1", "noise.ocean_carving=0"});
    EXPECT_EQ(count_larger(shape.shore_cells, 0.4 / 3 / count), count);
  }
  const auto pieces = [](const char* carving) {
    return count_larger(shape_in("noise", {"land.continents=1", carving}).shore_cells, 0.003);
  };
  EXPECT_GT(pieces("noise.ocean_carving=1"), pieces("noise.ocean_carving=0"));
}

TEST(NoiseMode, FalloffKeepsLandFromTheEdge) {
  const auto land_at_edge = [](const char* falloff) {
    const Grid shore = shape_in("noise", {"noise.continent_bias=0", falloff}).shore_cells;
    return mean_over({0, 0, shore.width(), 1}, [&](int x, int) {
      return shore(x, 2) > 0 || shore(x, shore.height() - 3) > 0;
    });
  };
  EXPECT_GT(land_at_edge("noise.island_falloff=0"), 0.2);
  EXPECT_EQ(land_at_edge("noise.island_falloff=1"), 0);
}

TEST(NoiseMode, SeaLevelAndPowerLowerTheLand) {
  EXPECT_LT(land_share(shape_in("noise", {"noise.sea_level=600"})), 0.35);
  EXPECT_GT(land_share(shape_in("noise", {"noise.sea_level=-600"})), 0.45);
  EXPECT_LT(mean_land_m(shape_in("noise", {"noise.redistribution=3"})),
            0.7 * mean_land_m(shape_in("noise", {"noise.redistribution=1"})));
}

TEST(NoiseMode, RiversTakeTheValleysWhichSpareCoastAndMountains) {
  const Shape plain = shape_in("noise");
  const Shape cut = shape_in("noise", {"noise.valleys=1"});
  EXPECT_EQ(count_differences(plain.shore_cells, cut.shore_cells), 0);
  for_each_pixel(plain.height_m.rect(), [&](int x, int y) {
    ASSERT_TRUE(plain.uplift(x, y) < 0.6F || cut.height_m(x, y) == plain.height_m(x, y));
  });
  const auto share_in_valleys = [&](const char* valleys) {
    const World world(recipe_in("noise", {valleys}));
    double inside = 0;
    double all = 0;
    for (const River& river : trace_rivers(world, whole_view(world, 1000))) {
      for (const RiverPoint& point : river.points) {
        inside += value_at(cut.height_m, point.at) < 0.6F * value_at(plain.height_m, point.at) &&
                          value_at(plain.height_m, point.at) > 0
                      ? 1
                      : 0;
        ++all;
      }
    }
    return inside / all;
  };
  EXPECT_GT(share_in_valleys("noise.valleys=1"), 1.5 * share_in_valleys("noise.valleys=0"));
}

TEST(GuidedMode, FollowsAMaskExactlyOrRoughly) {
  const Frame frame = usual_frame();
  const auto worst_km = [&](const char* fracture) {
    const Shape shape = shape_in("guided", {fracture}, {{{circle({3e5, -1e5}, 8e5)}}});
    double worst = 0;
    for_each_pixel(shape.shore_cells.rect(), [&](int x, int y) {
      if (std::abs(shape.shore_cells(x, y)) > 1) return;
      const WorldPoint at = frame.cell_centre(x, y);
      const double inland_m = 8e5 - std::hypot(at.x - 3e5, at.y + 1e5);
      worst = std::max(worst, std::abs(shape.shore_cells(x, y) * frame.cell_m() - inland_m));
    });
    return worst / 1000;
  };
  EXPECT_LT(worst_km("coast.fracture=0"), 1.5);
  EXPECT_GT(worst_km("coast.fracture=1"), 20);
  EXPECT_LT(worst_km("coast.fracture=1"), 110);
}

TEST(GuidedMode, AppliesMasksInOrderWhateverTheirWinding) {
  Ring backwards = circle({0, 0}, 9e5);
  std::ranges::reverse(backwards);
  const Grid cover = land_cover({{{circle({1.5e6, 0}, 1e5)}, true},
                                 {{backwards, circle({0, 6e5}, 1e5)}},
                                 {{circle({0, 0}, 3e5)}, true},
                                 {{circle({0, 0}, 1e5)}},
                                 {{circle({1.5e6, 0}, 2e5)}},
                                 {{circle({-2e6, 1.2e6}, 3e5)}}},
                                usual_frame());
  for (const WorldPoint land : {WorldPoint{0, 0}, {0, -6e5}, {1.5e6, 0}, {-2.01e6, 1.21e6}})
    EXPECT_EQ(value_at(cover, land), 1) << land.x << "," << land.y;
  for (const WorldPoint sea : {WorldPoint{2e5, 0}, {0, 6e5}, {1.1e6, 0}, {2.01e6, 1.21e6}})
    EXPECT_EQ(value_at(cover, sea), 0) << sea.x << "," << sea.y;
}

TEST(GuidedMode, KeepsSmallIslandsAndLakes) {
  std::vector<Mask> masks{{{circle({1e6, 0}, 9e5)}}};
  for (int i = 0; i < 9; ++i) {
    masks.push_back({{circle({-1e6, -8e5 + 2e5 * i}, 2e4)}});
    masks.push_back({{circle({1e6, -6e5 + 1.5e5 * i}, 2e4)}, true});
  }
  const Shape shape = shape_in("guided", {}, masks);
  for (int i = 0; i < 9; ++i) {
    EXPECT_GT(value_at(shape.shore_cells, {-1e6, -8e5 + 2e5 * i}), 0);
    EXPECT_LT(value_at(shape.shore_cells, {1e6, -6e5 + 1.5e5 * i}), 0);
  }
  EXPECT_GT(range_of(shape.uplift).most, 0.6) << "the continent should have a range";
}

TEST(GuidedMode, HasRidgesBetweenContinentsButNotRoundIslands) {
  const auto ridges_beside = [](double radius_m) {
    const Shape shape =
        shape_in("guided", {}, {{{circle({-1.2e6, 0}, 6e5)}}, {{circle({1.2e6, 0}, radius_m)}}});
    return ridges_between_continents(Sheet(usual_frame(), Seed(1)), shape.shore_cells).height;
  };
  const Grid between = ridges_beside(6e5);
  EXPECT_GT(value_at(between, {0, 0}), 0.4);
  EXPECT_EQ(value_at(between, {-5e5, 0}), 0);
  EXPECT_EQ(range_of(ridges_beside(9e4)).most, 0);
}

TEST(GuidedMode, RandomMasksAreOrdinaryOnes) {
  for (const int count : {1, 3, 6}) {
    Recipe recipe = recipe_in("guided", {"coast.fracture=0"});
    recipe.settings.set("land.continents", count);
    const Shape implied = shape_of(plan_of(recipe));
    EXPECT_EQ(count_larger(implied.shore_cells, 0.4 / 4 / count), count);
    recipe.masks = random_map_of(recipe);
    EXPECT_GT(std::ssize(recipe.masks), count + 3) << "it should have islands too";
    EXPECT_EQ(count_differences(implied.height_m, shape_of(plan_of(recipe)).height_m), 0);
  }
  const Recipe recipe = recipe_of("shape", {"land.share=25"});
  const Mask shape = random_shape_of(recipe, 0);
  ASSERT_EQ(shape.rings.size(), 1);
  EXPECT_NEAR(std::abs(signed_area_m2(shape.rings[0])) / (4e6 * 2.4e6), 0.25, 0.03);
  EXPECT_FALSE(shape == random_shape_of(recipe, 1));
}

TEST(FlatMode, StaysNearItsHeight) {
  for (const double height_m : {-3000, -5, 10, 100, 2000}) {
    Recipe recipe = recipe_in("flat");
    recipe.settings.set("flat.height", height_m);
    const World world(recipe);
    const Grid ground = layer_of(world, whole_view(world, 250), "elevation");
    const Grid water = layer_of(world, whole_view(world, 250), "water");
    const double leeway_m = 15 + 0.1 * std::abs(height_m);
    EXPECT_NEAR(mean_over(ground.rect(), ground), height_m, 0.5 * leeway_m);
    EXPECT_GT(mean_over(ground.rect(),
                        [&](int x, int y) { return std::abs(ground(x, y) - height_m) < leeway_m; }),
              0.9);
    EXPECT_EQ(
        mean_over(water.rect(), [&](int x, int y) { return kind_at(water, x, y) == kSeaWater; }),
        height_m < 0 ? 1 : 0);
  }
}

TEST(FlatMode, TextureSetsTheUnevenness) {
  const auto spread_m = [](const char* texture) {
    const Range range = range_of(shape_in("flat", {"flat.height=900", texture}).height_m);
    return range.most - range.least;
  };
  EXPECT_EQ(spread_m("flat.texture=0"), 0);
  EXPECT_GT(spread_m("flat.texture=4"), 3 * spread_m("flat.texture=1"));
}

}  // namespace
}  // namespace terrane
