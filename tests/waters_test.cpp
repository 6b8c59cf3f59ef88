// Meanders, deltas, estuaries, fjords and salt basins, and the settings for them.
#include <gtest/gtest.h>

#include <set>

#include "core/distance.hpp"
#include "core/parallel.hpp"
#include "river_checks.hpp"
#include "sculpting_support.hpp"
#include "water/channel.hpp"
#include "world/query.hpp"

namespace terrane {
namespace {

double total_m(const std::vector<River>& rivers) {
  double sum = 0;
  for_each_step(
      rivers, [&](const RiverPoint& from, const RiverPoint& to) { sum += gap_m(from.at, to.at); });
  return sum;
}

WorldPoint start_of(const World& world, const Reach& reach) {
  const double pixel_m = world.frame().pixel_m(0);
  return world.frame().to_world(reach.line.from.x * pixel_m, reach.line.from.y * pixel_m);
}

/// The largest river on a flood plain, well above the sea and away from any lake.
WorldPoint flood_plain_of(const World& world) {
  const Base& base = world.base();
  return start_of(world, std::ranges::max(base.reaches, {}, [&](const Reach& reach) {
                    const bool inland = base.shore_px.sample(reach.line.from * 0.5F) > 10;
                    return inland && reach.ease > 0.9F ? reach.discharge_m3s : 0;
                  }));
}

class Waters : public testing::TestWithParam<const char*> {};
INSTANTIATE_TEST_SUITE_P(Seeds, Waters, testing::Values("reed", "sedge"),
                         [](const auto& seed) { return seed.param; });

TEST_P(Waters, RiversWindOnFloodPlainsAndLeaveOxbows) {
  const World winding(recipe_of(GetParam()));
  const World calm(recipe_of(GetParam(), {"rivers.meanders=0"}));
  const WorldPoint site = flood_plain_of(calm);
  const View view = view_around(calm, site, 50, 1000);
  const auto largest_length_m = [&](const World& world) {
    return total_m({trace_rivers(world, view).front()});
  };
  EXPECT_GT(largest_length_m(winding), 1.25 * largest_length_m(calm));
  expect_sound_rivers(winding, view);
  expect_sound_rivers(winding, view_around(winding, site, 8, 1000));

  const PixelRect area = surveyed_area(view, view.pixels());
  const auto oxbows = [&](const World& world) {
    return std::ranges::count_if(world.pyramid().cover(view.level(), area).pools(area, 50),
                                 [](const Reach& pool) { return bool{pool.wound}; });
  };
  EXPECT_GT(oxbows(winding), 0);
  EXPECT_EQ(oxbows(calm), 0);
}

TEST_P(Waters, ADeltaBuildsLandAndSharesItsWaterAmongSeveralMouths) {
  const World world(recipe_of(GetParam()));
  const View view = view_around(world, landmark(world, "largest_delta"), 250, 700);
  expect_sound_rivers(world, view);
  const World bare(recipe_of(GetParam(), {"rivers.deltas=0"}));
  EXPECT_TRUE(bare.base().deltas.empty());
  EXPECT_LT(share_of(layer_of(world, view, "water"), kSeaWater),
            share_of(layer_of(bare, view, "water"), kSeaWater) - 0.01);

  const std::vector<Reach>& reaches = world.base().reaches;
  int forks = 0;
  for (const Reach& arm : reaches) {
    if (!arm.silted) continue;
    float leaving = 0;
    float arriving = 0;
    for (const Reach& other : reaches) {
      leaving += other.line.from == arm.line.from ? other.discharge_m3s : 0;
      arriving += other.line.to == arm.line.from ? other.discharge_m3s : 0;
    }
    forks += leaving > arm.discharge_m3s ? 1 : 0;
    EXPECT_NEAR(leaving, arriving, 0.02 * arriving + 8);  // and the rain on the cells at the node
  }
  EXPECT_GE(forks, 4);
}

TEST_P(Waters, ALargeRiverWithNoDeltaFlaresIntoAnEstuary) {
  const World world(recipe_of(GetParam(), {"rivers.deltas=0"}));
  const View view = view_around(world, landmark(world, "largest_mouth"), 60, 300);
  const PixelRect area = surveyed_area(view, view.pixels());
  const Reach widest = std::ranges::max(world.pyramid().cover(view.level(), area).reaches(area, 60),
                                        {}, &Reach::to_half_m);
  EXPECT_GT(2 * widest.to_half_m, 2.5 * widest.width_m);
}

TEST_P(Waters, FjordsCutOnlyColdCoasts) {
  const auto sea_share = [](const World& world) {
    return share_of(layer_of(world, whole_view(world, 1500), "water"), kSeaWater);
  };
  const auto fjords = [](const World& world) {
    return std::ranges::count(world.base().pools, 0.F, &Reach::to_level_m);
  };
  const World cold(recipe_of(GetParam(), {"latitude.north=75", "latitude.south=60"}));
  const World plain(
      recipe_of(GetParam(), {"latitude.north=75", "latitude.south=60", "coast.fjords=0"}));
  EXPECT_GT(fjords(cold), 100);
  EXPECT_EQ(fjords(plain), 0);
  EXPECT_GT(sea_share(cold), sea_share(plain) + 0.002);
  EXPECT_EQ(fjords(World(recipe_of(GetParam(), {"latitude.north=30"}))), 0);
  const auto fjord = std::ranges::find(cold.base().pools, 0.F, &Reach::to_level_m);
  expect_sound_rivers(cold, view_around(cold, start_of(cold, *fjord), 400, 1200));
}

TEST(Fjords, KeepTheirShoresOnZoomingIn) {
  const World world(recipe_of("aster"));
  const View coarse = view_around(world, {-321e3, 531e3}, 1000, 128);  // a maze of fjords and isles
  const auto sea_in = [&](const View& view) {
    const Grid water = layer_of(world, view, "water");
    return tabulate(water.width(), water.height(),
                    [&](int x, int y) { return kind_at(water, x, y) == kSeaWater ? 1 : 0; });
  };
  const Grid few = sea_in(coarse);
  const Grid many = block_means(sea_in(View(world.frame(), coarse.window(), 1024)), 8);
  const double moved =
      mean_over(few.rect(), [&](int x, int y) { return std::abs(few(x, y) - many(x, y)) > 0.5F; });
  EXPECT_LT(moved, 0.015);
}

TEST_P(Waters, DesertRiversEndInSaltLakesAndSinks) {
  const World dry(recipe_of(GetParam(), {"climate.wetness=0.4", "latitude.north=40"}));
  EXPECT_GT(dry.base().sink_count, 0);
  EXPECT_GT(std::ssize(dry.base().pans), dry.base().sink_count);
  expect_sound_rivers(dry, whole_view(dry, 2500));
  expect_sound_rivers(dry, view_around(dry, landmark(dry, "largest_salt_pan"), 300, 600));
}

TEST(Channels, NarrowIntoGorgesAsTheySteepen) {
  Reach gentle;
  Reach steep;
  fill_channel(gentle, 100, 1e-4F, {});
  fill_channel(steep, 100, 0.03F, {});
  EXPECT_NEAR(gentle.width_m, 72, 8);
  EXPECT_LT(steep.width_m, 0.65 * gentle.width_m);
  EXPECT_EQ(gentle.ease, 1);
  EXPECT_EQ(steep.ease, -1);
}

TEST(RiverSettings, SetDensityAndWidth) {
  const World usual(recipe_of("reed"));
  const World changed(recipe_of("reed", {"rivers.density=2", "rivers.width=0.5"}));
  const std::vector<River> few = trace_rivers(usual, whole_view(usual, 1000));
  const std::vector<River> many = trace_rivers(changed, whole_view(usual, 1000));
  EXPECT_NEAR(total_m(many) / total_m(few), 2.2, 0.7);
  EXPECT_FLOAT_EQ(many[0].points.back().width_m, few[0].points.back().width_m / 2);
}

TEST(RiverSettings, KeepSpringsHighAndMoist) {
  const World high(recipe_of("reed", {"rivers.spring_height=800"}));
  const World moist(recipe_of("reed", {"rivers.spring_moisture=1500"}));
  const auto springs = [](const World& world) {
    std::set<std::pair<float, float>> fed;
    for (const Reach& reach : world.base().reaches) {
      if (reach.wet()) fed.emplace(reach.line.to.x, reach.line.to.y);
    }
    std::vector<Reach> first;
    std::ranges::copy_if(world.base().reaches, std::back_inserter(first), [&](const Reach& reach) {
      return reach.wet() && !fed.contains({reach.line.from.x, reach.line.from.y});
    });
    return first;
  };
  const std::size_t usual = springs(World(recipe_of("reed"))).size();
  for (const World* world : {&high, &moist}) {
    EXPECT_LT(springs(*world).size(), usual / 2);
    expect_sound_rivers(*world, whole_view(*world, 1500));
  }
  // A reach begins one node below its spring, which lies within a cell.
  for (const Reach& reach : springs(moist)) {
    const auto [x, y] = moist.frame().cell_at(start_of(moist, reach));
    EXPECT_GE(range_of(moist.base().climate.rain_mm.window({x - 2, y - 2, 5, 5})).most, 1500);
  }
}

TEST(Lakes, KeepToTheSizeAllowed) {
  const World world(recipe_of("reed", {"lakes.largest=0.01", "lakes.amount=3"}));
  const Grid water = layer_of(world, whole_view(world, 1000), "water");
  const Regions lakes = positive_regions(tabulate(water.width(), water.height(), [&](int x, int y) {
    return kind_at(water, x, y) == kLakeWater ? 1.F : 0.F;
  }));
  std::vector<int> pixels(lakes.count);
  for_each_pixel(water.rect(), [&](int x, int y) {
    if (lakes.index(x, y) >= 0) ++pixels[lakes.index(x, y)];
  });
  ASSERT_GT(lakes.count, 50);
  EXPECT_LT(std::ranges::max(pixels), 1.3e-4 * water.width() * water.height());
}

}  // namespace
}  // namespace terrane
