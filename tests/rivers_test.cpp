#include "world/rivers.hpp"

#include <gtest/gtest.h>

#include <complex>
#include <map>

#include "detail/segment_index.hpp"
#include "support.hpp"
#include "world/query.hpp"

namespace terrane {
namespace {

Vec2 in_pixels(const View& view, WorldPoint at) {
  return {static_cast<float>((at.x - view.window().west) / view.pixel_m()),
          static_cast<float>((view.window().north - at.y) / view.pixel_m())};
}

template <class Visit>
void for_each_step(const std::vector<River>& rivers, const Visit& visit) {
  for (const River& river : rivers) {
    for (std::size_t i = 1; i < river.points.size(); ++i)
      visit(river.points[i - 1], river.points[i]);
  }
}

int count_crossings(const std::vector<River>& rivers, const View& view) {
  SegmentIndex index(view.pixels().grown(1));
  int crossings = 0;
  for_each_step(rivers, [&](const RiverPoint& from, const RiverPoint& to) {
    const Segment step{in_pixels(view, from.at), in_pixels(view, to.at)};
    index.for_each_near(step.bounds(0), [&](const Segment& other) {
      crossings += intersect(step, other) && !share_an_end(step, other) ? 1 : 0;
    });
    index.add(step);
  });
  return crossings;
}

void expect_true_ends(const World& world, const View& view, const std::vector<River>& rivers) {
  const Grid water = layer_of(world, view, "water");
  std::map<std::pair<double, double>, float> flowing_on;
  for_each_step(rivers, [&](const RiverPoint& from, const RiverPoint& to) {
    flowing_on[{from.at.x, from.at.y}] = to.discharge_m3s;
  });
  for (const River& river : rivers) {
    const RiverPoint& end = river.points.back();
    const Vec2 at = in_pixels(view, end.at);
    const PixelRect near = Segment{at, at}.bounds(2).clipped(water.rect());
    const auto has = [&](WaterKind kind) {
      const auto share_in = [&](const Grid& kinds, const PixelRect& area) {
        return mean_over(area, [&](int x, int y) { return kind_at(kinds, x, y) == kind; });
      };
      // An inlet can be narrower than a pixel.
      return share_in(water, near) > 0 ||
             share_in(layer_of(world,
                               view_around(world, end.at, std::max(0.25, view.pixel_m() / 16), 128),
                               "water"),
                      {0, 0, 128, 128}) > 0;
    };
    const bool at_edge = Segment{at, at}.bounds(0).clipped(water.rect().grown(-1)).width < 3 ||
                         Segment{at, at}.bounds(0).clipped(water.rect().grown(-1)).height < 3;
    const bool sound =
        (river.ends == RiverEnd::kRiver && flowing_on[{end.at.x, end.at.y}] >= end.discharge_m3s) ||
        (river.ends == RiverEnd::kSea && has(kSeaWater)) ||
        (river.ends == RiverEnd::kLake && has(kLakeWater)) ||
        (river.ends == RiverEnd::kEdge && at_edge);
    EXPECT_TRUE(sound) << name_of(river.ends) << " at " << end.at.x << "," << end.at.y;
  }
}

void expect_sound_rivers(const World& world, const View& view) {
  SCOPED_TRACE(view.pixel_m());
  const std::vector<River> rivers = trace_rivers(world, view);
  ASSERT_FALSE(rivers.empty());
  for_each_step(rivers, [](const RiverPoint& from, const RiverPoint& to) {
    ASSERT_LE(to.level_m, from.level_m);
    ASSERT_GE(to.discharge_m3s, from.discharge_m3s);
  });
  EXPECT_EQ(count_crossings(rivers, view), 0);
  expect_true_ends(world, view, rivers);
}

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
  const World world(recipe_of("tarn"));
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
    const View close = view_around(world, landmark(world, "mountain_river"), 0.25, 64);
    const Grid ground = layer_of(world, close, "elevation");
    EXPECT_TRUE(std::isfinite(mean_over(ground.rect(), ground)));
    EXPECT_EQ(picture_of(world, close).size(), 64 * 64 * 3);
  }
}

}  // namespace
}  // namespace terrane
