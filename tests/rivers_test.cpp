#include "world/rivers.hpp"

#include <gtest/gtest.h>

#include <complex>
#include <map>

#include "river_checks.hpp"
#include "support.hpp"
#include "world/query.hpp"

namespace terrane {
namespace {

class Rivers : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Seeds, Rivers, testing::Values("alder", "beech", "larch"),
                         [](const auto& seed) { return seed.param; });

TEST_P(Rivers, NeverClimbNarrowCrossOrStopShort) {
  const World world(recipe_of(GetParam()));
  expect_sound_rivers(world, whole_view(world, 2000));
  for (const char* name : {"mountain_river", "largest_mouth"}) {
    const WorldPoint site = landmark(world, name);
    for (const double pixel_m : {500.0, 90.0, 15.625, 2.0})
      expect_sound_rivers(world, view_around(world, site, pixel_m, 600));
  }
}

TEST_P(Rivers, LieInValleysAtTheLevelOfTheGround) {
  const World world(recipe_of(GetParam()));
  const View view = view_around(world, landmark(world, "mountain_river"), 125, 384);
  const Grid ground = layer_of(world, view, "elevation");
  const Grid around = blurred(ground, 12);
  double points = 0;
  double in_valley = 0;
  double gap_m = 0;
  for_each_step(trace_rivers(world, view), [&](const RiverPoint& point, const RiverPoint&) {
    const Vec2 at = in_pixels(view, point.at);
    ++points;
    in_valley += ground.sample(at) < around.sample(at) ? 1 : 0;
    gap_m += std::abs(ground.sample(at) - point.level_m);
  });
  EXPECT_GT(in_valley / points, 0.9);
  EXPECT_LT(gap_m / points, 15);
}

TEST_P(Rivers, DoNotHangInTheAirBesideDeeperValleys) {
  const World world(recipe_of(GetParam()));
  const View view = view_around(world, landmark(world, "mountain_river"), 16, 1200);
  const Grid ground = layer_of(world, view, "elevation");
  float highest_m = 0;
  for_each_step(trace_rivers(world, view), [&](const RiverPoint& point, const RiverPoint&) {
    highest_m = std::max(highest_m, point.level_m - ground.sample(in_pixels(view, point.at)));
  });
  EXPECT_LT(highest_m, 60);
}

TEST_P(Rivers, MeetAtAnAngleAndNeverAlongOneLine) {
  const World world(recipe_of(GetParam(), {"climate.wetness=2"}));
  const View view = view_around(world, landmark(world, "mountain_river"), 62.5, 2400);
  std::map<std::pair<double, double>, std::complex<double>> arrivals;
  int forks = 0;
  for_each_step(trace_rivers(world, view), [&](const RiverPoint& from, const RiverPoint& to) {
    const std::complex<double> step(to.at.x - from.at.x, to.at.y - from.at.y);
    const auto [first, is_new] = arrivals.try_emplace({to.at.x, to.at.y}, step);
    if (is_new) return;
    ++forks;
    EXPECT_GT(std::abs(std::arg(step / first->second)), 0.07) << to.at.x << ", " << to.at.y;
  });
  EXPECT_GT(forks, 500);
}

TEST_P(Rivers, FavourNoDirectionOfTheGrid) {
  const World world(recipe_of(GetParam()));
  for (const double fold : {4, 8}) {
    std::complex<double> sum;
    double total = 0;
    for_each_step(trace_rivers(world, whole_view(world, 1000)),
                  [&](const RiverPoint& from, const RiverPoint& to) {
                    const std::complex<double> step(to.at.x - from.at.x, to.at.y - from.at.y);
                    sum += std::polar(std::abs(step), fold * std::arg(step));
                    total += std::abs(step);
                  });
    EXPECT_LT(std::abs(sum) / total, 0.1) << fold;
  }
}

TEST_P(Rivers, HaveTheirTrueWidthAndABedUnderTheirWater) {
  const World world(recipe_of(GetParam()));
  const WorldPoint site = landmark(world, "mountain_river");
  const Spot spot = query(world, site);
  ASSERT_EQ(spot.water, kRiverWater);
  EXPECT_LT(spot.elevation_m, *spot.water_level_m);
  EXPECT_GT(spot.elevation_m, *spot.water_level_m - 15);

  const float width_m = *spot.width_m;
  const View view = view_around(world, site, width_m / 24, 400);
  double expected_m2 = 0;
  for_each_step(trace_rivers(world, view), [&](const RiverPoint& from, const RiverPoint& to) {
    expected_m2 += std::hypot(to.at.x - from.at.x, to.at.y - from.at.y) * to.width_m;
  });
  const Grid water = layer_of(world, view, "water");
  const double share =
      mean_over(water.rect(), [&](int x, int y) { return kind_at(water, x, y) == kRiverWater; });
  EXPECT_NEAR(share * view.window().width() * view.window().height() / expected_m2, 1, 0.15);
}

TEST(Lakes, AreLevelAndPassOnAllTheirWater) {
  const World world(recipe_of("tarn", {"climate.wetness=4", "latitude.south=40"}));
  ASSERT_TRUE(world.base().pans.empty());
  const Base& base = world.base();
  ASSERT_GT(base.lake_count, 10);
  std::map<float, float> inflow;  // by the lake's level
  std::map<float, float> outflow;
  for (const Reach& reach : base.reaches) {
    const Vec2 cell = reach.line.from * (1.F / kCellPixels);
    const float lake_m = base.water_level_m(floor_to_int(cell.x), floor_to_int(cell.y));
    if (lake_m == 0) continue;
    if (reach.from_level_m > lake_m && reach.to_level_m == lake_m)
      inflow[lake_m] += reach.discharge_m3s;
    if (reach.from_level_m == lake_m && reach.to_level_m < lake_m)
      outflow[lake_m] += reach.discharge_m3s;
  }
  EXPECT_EQ(outflow.size(), base.lake_count);
  for (const auto& [lake_m, discharge] : inflow) EXPECT_GT(outflow[lake_m], discharge);
  EXPECT_EQ(World(recipe_of("tarn", {"lakes.amount=0"})).base().lake_count, 0);
}

TEST(Worlds, OfExtremeSizesAndSettingsAreSound) {
  Recipe tiny = recipe_of("tiny", {"mountains.height=2", "coast.fracture=2", "lakes.amount=4"});
  tiny.set_size("10x10km");
  Recipe planet = recipe_of("planet", {"latitude.north=90", "latitude.south=-90", "plates.count=60",
                                       "land.continents=12"});
  planet.set_size("50000x25000km");
  Recipe strip = recipe_of(
      "strip", {"land.share=90", "land.continents=1", "plates.count=2", "coast.fracture=0"});
  strip.set_size("300x2400km");
  for (const Recipe& recipe : {tiny, planet, strip}) {
    SCOPED_TRACE(recipe.seed);
    const World world(recipe);
    expect_sound_rivers(world, whole_view(world, 500));
    const Range heights = range_of(layer_of(world, whole_view(world, 500), "elevation"));
    EXPECT_LT(std::max(heights.most, -heights.least), 2e4);
    const View close = view_around(world, landmark(world, "mountain_river"), 0.25, 64);
    const Grid ground = layer_of(world, close, "elevation");
    EXPECT_TRUE(std::isfinite(mean_over(ground.rect(), ground)));
    EXPECT_EQ(picture_of(world, close).size(), 64 * 64 * 3);
  }
}

}  // namespace
}  // namespace terrane
