// How rivers, lakes and rain follow edits.
#include <gtest/gtest.h>

#include "detail/edited_rivers.hpp"
#include "people/locality.hpp"
#include "river_checks.hpp"
#include "sculpting_support.hpp"
#include "world/query.hpp"

namespace terrane {
namespace {

Mark river_of(std::vector<WorldPoint> points, const char* name) {
  Mark river = mark_of(Tool::kRiver, 0, std::move(points));
  river.name = name;
  return river;
}

std::vector<River> named(const World& world, const View& view, const std::string& name) {
  std::vector<River> rivers = trace_rivers(world, view);
  std::erase_if(rivers, [&](const River& river) { return river.name != name; });
  return rivers;
}

double gap_to_m(const std::vector<River>& rivers, WorldPoint point) {
  double least = 1e9;
  for_each_step(rivers, [&](const RiverPoint& from, const RiverPoint& to) {
    const auto from_point = [&](WorldPoint at) {
      return Vec2{static_cast<float>(at.x - point.x), static_cast<float>(at.y - point.y)};
    };
    least = std::min<double>(
        least, std::sqrt(distance_squared({}, {from_point(from.at), from_point(to.at)})));
  });
  return least;
}

class EditedWaters : public testing::TestWithParam<const char*> {
 protected:
  World plain{recipe_of(GetParam(), {"climate.wetness=2", "latitude.south=40"})};
  WorldPoint site = heartland_of(plain);

  /// The largest reach that is well inland, and where it begins.
  [[nodiscard]] std::pair<Reach, WorldPoint> great_river() const {
    const Reach river = std::ranges::max(plain.base().reaches, {}, [&](const Reach& reach) {
      return plain.base().shore_px.sample(reach.line.from * 0.5F) > 20 && reach.from_level_m > 60
                 ? reach.discharge_m3s
                 : 0;
    });
    return {river, plain.frame().to_world(river.line.from.x * 2000.0, river.line.from.y * 2000.0)};
  }

  /// The middle of the longest small stream near the site, and its way downstream.
  [[nodiscard]] std::pair<WorldPoint, WorldPoint> brookside() const {
    const std::vector<River> rivers = trace_rivers(plain, view_around(plain, site, 10, 1000));
    const River longest = std::ranges::max(rivers, {}, [](const River& river) {
      return river.points.back().discharge_m3s < 0.5F ? river.points.size() : 0;
    });
    const std::size_t middle = longest.points.size() * 2 / 3;
    const WorldPoint from = longest.points[middle - 2].at;
    const WorldPoint to = longest.points[middle + 2].at;
    return {longest.points[middle].at,
            {(to.x - from.x) / gap_m(from, to), (to.y - from.y) / gap_m(from, to)}};
  }
};
INSTANTIATE_TEST_SUITE_P(Seeds, EditedWaters, testing::Values("weir", "leat"),
                         [](const auto& seed) { return seed.param; });

TEST_P(EditedWaters, ARidgeTurnsRiversAndCastsARainShadow) {
  const World world =
      with(plain, {mark_of(Tool::kRaise, 60000,
                           {site + WorldPoint{0, -1e5}, site + WorldPoint{0, 1e5}}, 3000)});
  expect_sound_rivers(world, view_around(world, site, 1000, 500));
  expect_sound_rivers(world, view_around(world, site, 100, 600));
  const auto rain_gain = [&](double east_m) {
    return query(world, site + WorldPoint{east_m, 0}).precipitation_mm /
           query(plain, site + WorldPoint{east_m, 0}).precipitation_mm;
  };
  EXPECT_GT(rain_gain(-30000), 1.2 * rain_gain(80000));
  EXPECT_LT(rain_gain(80000), 0.9);
}

TEST_P(EditedWaters, ATarnOnAHillOverARiverDoesNotLiftTheLandUpstream) {
  const WorldPoint near = great_river().second;
  const std::vector<River> rivers = trace_rivers(plain, view_around(plain, near, 30, 300));
  const River river = std::ranges::max(
      rivers, {}, [](const River& one) { return one.points.back().discharge_m3s; });
  const WorldPoint at = river.points[river.points.size() / 2].at;
  const Path ring{at + WorldPoint{-1200, -1200}, at + WorldPoint{1200, -1200},
                  at + WorldPoint{1200, 1200},   at + WorldPoint{-1200, 1200},
                  at + WorldPoint{-1200, -1200}, at};
  const View view = view_around(plain, at, 60, 300);
  const Grid before = ground_of(plain, view);
  for (const Tool tool : {Tool::kLower, Tool::kLake}) {
    const Grid after = ground_of(
        with(plain, {mark_of(Tool::kRaise, 1500, ring, 600), mark_of(tool, 1200, {at}, 100)}),
        view);
    float most_m = 0;
    for_each_pixel(after.rect(), [&](int x, int y) {
      if (length(pixel_centre(x, y) - Vec2{150, 150}) > 100)
        most_m = std::max(most_m, after(x, y) - before(x, y));
    });
    EXPECT_LT(most_m, 100);
  }
}

TEST_P(EditedWaters, ASmallRangeOverARiverLeavesNoneInTheAir) {
  const WorldPoint near = great_river().second;
  const View view = view_around(plain, near, 2000, 150);
  for (int i = 0; i < 8; ++i) {
    const Seed draw = Seed()["ranges"][i];
    const WorldPoint at = near + WorldPoint{draw.between(-4e4, 4e4, 0), draw.between(-4e4, 4e4, 1)};
    const WorldPoint half{draw.between(-5e4, 5e4, 2), draw.between(-5e4, 5e4, 3)};
    const World world =
        with(plain,
             {mark_of(Tool::kRange, 11000, {at + half, at + WorldPoint{-half.x, -half.y}}, 2200)});
    const Grid after = ground_of(world, view);
    float most_m = 0;
    for_each_step(trace_rivers(world, view), [&](const RiverPoint& point, const RiverPoint&) {
      const Vec2 pixel = in_pixels(view, point.at);
      most_m = std::max(most_m, point.level_m - after.sample(pixel));
    });
    EXPECT_LT(most_m, 300) << i;
    const PixelRect area = Locality::area_over(world.frame(), 0, view.window());
    const std::vector<Reach> reaches = world.pyramid().cover(0, area).reaches(area, 2000);
    for (const Reach& gully : reaches) {
      const auto river = std::ranges::find_if(reaches, [&](const Reach& reach) {
        return reach.wet() && reach.line.from == gully.line.to;
      });
      if (gully.wet() || river == reaches.end()) continue;
      EXPECT_LT(gully.to_level_m, river->from_level_m + 100) << i;
    }
  }
}

TEST_P(EditedWaters, PondsSideBySideEachKeepOneLevel) {
  constexpr int kPonds = 6;
  const auto centre = [&](int i) { return site + WorldPoint{260.0 * i, 0}; };
  std::vector<Mark> ponds;
  ponds.reserve(kPonds);
  for (int i = 0; i < kPonds; ++i) ponds.push_back(mark_of(Tool::kLake, 100, {centre(i)}));
  const World world = with(plain, ponds);
  std::set<float> all_m;
  for (int i = 0; i < kPonds; ++i) {
    std::set<float> levels_m;
    for_each_pixel({-5, -5, 11, 11}, [&](int x, int y) {
      const Spot spot = query(world, centre(i) + WorldPoint{12.0 * x, 12.0 * y}, 4);
      if (spot.water == kLakeWater) levels_m.insert(spot.water_level_m.value_or(0));
    });
    EXPECT_LE(levels_m.size(), 1) << i;
    all_m.merge(levels_m);
  }
  EXPECT_GT(all_m.size(), kPonds / 2);
}

TEST_P(EditedWaters, ADamMakesALake) {
  const auto [river, at] = great_river();
  const WorldPoint across{river.from_heading.y * 90000.0, river.from_heading.x * 90000.0};
  const World world = with(
      plain,
      {mark_of(Tool::kRaise, 20000, {at + across, at + WorldPoint{-across.x, -across.y}}, 900)});
  const View view = view_around(world, at, 1000, 240);
  EXPECT_GT(share_of(layer_of(world, view, "water"), kLakeWater),
            share_of(layer_of(plain, view, "water"), kLakeWater) + 0.002);
  expect_sound_rivers(world, view);
}

TEST_P(EditedWaters, ADrawnRiverKeepsItsLineAndNameGathersWaterAndRunsOn) {
  const Path line{site + WorldPoint{-90000, -30000}, site + WorldPoint{-20000, 20000},
                  site + WorldPoint{30000, 0}, site + WorldPoint{90000, 40000}};
  const World world = with(
      plain,
      {river_of(line, "Anduar"), river_of({site + WorldPoint{-20000, 80000}, line[1]}, "Branch")});
  const View view = view_around(world, site, 1000, 400);
  const std::vector<River> drawn = named(world, view, "Anduar");
  ASSERT_EQ(drawn.size(), 1);
  for (const WorldPoint point : line) EXPECT_LT(gap_to_m(drawn, point), 600);
  EXPECT_GT(drawn[0].points.back().discharge_m3s, 5 * drawn[0].points.front().discharge_m3s);
  EXPECT_EQ(named(world, view, "Branch").at(0).ends, RiverEnd::kRiver);
  expect_sound_rivers(world, view);
  expect_sound_rivers(world, view_around(world, line[1], 60, 600));
}

TEST_P(EditedWaters, ARiverThatWouldClimbCutsThroughAndIsReported) {
  const WorldPoint peak = landmark(plain, "highest_range");
  const World world =
      with(plain, {river_of({peak + WorldPoint{-60000, 0}, peak + WorldPoint{60000, 0}}, "Gap")});
  const std::vector<Conflict> conflicts = world.conflicts();
  ASSERT_EQ(conflicts.size(), 1);
  EXPECT_EQ(conflicts[0].mark, 1);
  EXPECT_LT(query(world, conflicts[0].at).elevation_m,
            query(plain, conflicts[0].at).elevation_m - 200);
  EXPECT_TRUE(plain.conflicts().empty());
}

TEST_P(EditedWaters, ALakeOutlastsARiverDrawnIntoItThroughItOrOutOfIt) {
  const auto [river, middle] = great_river();
  const WorldPoint down{river.from_heading.x * 50000.0, river.from_heading.y * -50000.0};
  const WorldPoint above = middle + WorldPoint{-down.x, -down.y};
  const World painted = with(plain, {mark_of(Tool::kLake, 20000, {middle})});
  const View view = view_around(plain, middle, 1000, 200);
  const double share = share_of(layer_of(painted, view, "water"), kLakeWater);
  const std::optional<float> level_m = query(painted, middle, 1000).water_level_m;
  ASSERT_TRUE(level_m);
  for (const Path& line :
       {Path{above, middle}, Path{above, middle, middle + down}, Path{middle, middle + down}}) {
    const World world = with(painted, {river_of(line, "Drawn")});
    EXPECT_NEAR(share_of(layer_of(world, view, "water"), kLakeWater), share, 0.1 * share);
    EXPECT_EQ(query(world, middle + WorldPoint{down.y / 10, -down.x / 10}, 1000).water_level_m,
              level_m);
    const River drawn = named(world, view, "Drawn").at(0);
    if (line.back() == middle) {
      EXPECT_EQ(drawn.ends, RiverEnd::kLake);
    } else if (line.front() == middle) {
      EXPECT_EQ(drawn.points.front().level_m, level_m);
    }
    expect_sound_rivers(world, view);
  }
}

TEST_P(EditedWaters, WaterStepsUpOnlyAtADrawnRiversEndAndThatIsReported) {
  for (int trial = 0; trial < 14; ++trial) {
    const auto point = [&](int i) {
      const Seed draw = Seed()[trial][i];
      return site + WorldPoint{draw.between(-2e5F, 2e5F, 0), draw.between(-2e5F, 2e5F, 1)};
    };
    const World world = with(plain, {mark_of(Tool::kRange, 40000, {point(0), point(1)}),
                                     mark_of(Tool::kRift, 40000, {point(2), point(3)}),
                                     river_of({point(4), point(5), point(6)}, "Drawn")});
    std::map<std::pair<float, float>, const Reach*> leaving;
    for (const Reach& reach : world.base().reaches)
      leaving[{reach.line.from.x, reach.line.from.y}] = &reach;
    const bool is_reported = std::ranges::any_of(world.conflicts(), [](const Conflict& conflict) {
      return conflict.message.find("below the water") != std::string::npos;
    });
    float end_step_m = 0;
    for (const Reach& reach : world.base().reaches) {
      const auto next = leaving.find({reach.line.to.x, reach.line.to.y});
      if (next == leaving.end()) continue;
      const float step_m = next->second->from_level_m - reach.to_level_m;
      if (reach.mark != 0 && next->second->mark == 0) {
        end_step_m = step_m;
      } else {
        EXPECT_LE(step_m, 0) << trial;
      }
    }
    EXPECT_EQ(is_reported, end_step_m > least_conflict_m(2000)) << trial;
  }
}

TEST_P(EditedWaters, ARiverThatLoopsOrLeavesTheWorldIsReported) {
  const auto near = [&](double east_km, double north_km) {
    return site + WorldPoint{1000 * east_km, 1000 * north_km};
  };
  const auto reports = [](const World& world, std::string_view words) {
    return std::ranges::any_of(world.conflicts(), [&](const Conflict& conflict) {
      return conflict.message.find(words) != std::string::npos;
    });
  };
  const World looped = with(
      plain,
      {river_of({near(-90, 0), near(40, 0), near(40, 60), near(-20, 60), near(-20, -80)}, "Loop")});
  EXPECT_TRUE(reports(looped, "crosses itself"));
  const View view = view_around(looped, site, 1000, 300);
  EXPECT_LT(gap_to_m(named(looped, view, "Loop"), near(-20, -80)), 2500);
  expect_sound_rivers(looped, view);

  const WorldPoint beyond{site.x + 1e5, plain.frame().bounds().north + 2e5};
  EXPECT_TRUE(
      reports(with(plain, {river_of({site, beyond, near(300, 0)}, "Stray")}), "leaves the world"));
}

TEST_P(EditedWaters, ARiverDrawnAcrossADeltaCrossesNoneOfItsArms) {
  const WorldPoint delta = landmark(plain, "largest_delta");
  const World world = with(
      plain,
      {river_of({delta + WorldPoint{-50000, -20000}, delta + WorldPoint{50000, 20000}}, "Cut")});
  const View view = view_around(world, delta, 300, 500);
  EXPECT_EQ(count_crossings(trace_rivers(world, view), view), 0);
}

TEST_P(EditedWaters, ALakeOpenedToTheSeaTakesItsLevel) {
  const WorldPoint mouth = landmark(plain, "largest_mouth");
  const World lake = with(plain, {mark_of(Tool::kLake, 40000, {site})});
  ASSERT_GT(query(lake, site).water_level_m.value_or(0), 0);
  const WorldPoint rim{site.x + 30000 * (mouth.x - site.x) / gap_m(site, mouth),
                       site.y + 30000 * (mouth.y - site.y) / gap_m(site, mouth)};
  EXPECT_EQ(
      query(with(lake, {mark_of(Tool::kSea, 40000, {rim, mouth})}), site).water_level_m.value_or(0),
      0);
}

TEST_P(EditedWaters, ABrookOfFiveHundredMetresShowsAtEveryScaleAndRunsOn) {
  const auto [at, down] = brookside();
  const Path line{at + WorldPoint{down.y * 600, -down.x * 600},
                  at + WorldPoint{down.y * 100, -down.x * 100}};
  const World world = with(plain, {river_of(line, "Leat")});
  for (const double pixel_m : {1000.0, 100.0, 4.0}) {
    const std::vector<River> drawn =
        named(world, view_around(world, at, pixel_m, pixel_m > 10 ? 100 : 1000), "Leat");
    ASSERT_EQ(drawn.size(), 1) << pixel_m;
    for (const WorldPoint point : line)
      EXPECT_LT(gap_to_m(drawn, point), std::max(20.0, pixel_m / 2));
    EXPECT_NE(drawn[0].ends, RiverEnd::kSink);
  }
  const View close = view_around(world, at, 4, 1000);
  EXPECT_EQ(count_crossings(trace_rivers(world, close), close), 0);
}

TEST_P(EditedWaters, TheLastOfALongChainOfBrooksIsTheSameWhicheverIsSeenFirst) {
  constexpr int kBrooks = 40;
  const auto source = [&](int i) { return site + WorldPoint{300.0 * i, 0}; };
  std::vector<Mark> brooks;
  brooks.reserve(kBrooks);
  for (int i = 1; i <= kBrooks; ++i)
    brooks.push_back(river_of({source(i), source(i - 1)}, i == kBrooks ? "Last" : "Leat"));
  const auto last_of = [&](const World& world) {
    const std::vector<River> last =
        named(world, view_around(world, source(kBrooks), 4, 300), "Last");
    Path line;
    for (const RiverPoint& point : last.at(0).points) line.push_back(point.at);
    return line;
  };
  const World walked = with(plain, brooks);
  for (int i = 0; i < kBrooks; i += 8) trace_rivers(walked, view_around(walked, source(i), 4, 100));
  EXPECT_EQ(last_of(with(plain, brooks)), last_of(walked));
}

TEST_P(EditedWaters, ABankOfTwoHundredMetresHoldsAPond) {
  const auto [at, down] = brookside();
  const WorldPoint across{down.y * 100, -down.x * 100};
  const World world = with(
      plain, {mark_of(Tool::kRaise, 35, {at + across, at + WorldPoint{-across.x, -across.y}}, 15)});
  const View view = view_around(world, at, 1, 600);
  EXPECT_GT(share_of(layer_of(world, view, "water"), kLakeWater),
            share_of(layer_of(plain, view, "water"), kLakeWater) + 0.002);
  expect_sound_rivers(world, view);
}

TEST_P(EditedWaters, SpringsAreAddedAndRemoved) {
  for (const float discharge_m3s : {0.05F, 30.F}) {
    Mark spring = mark_of(Tool::kSpring, 0, {site});
    spring.name = "Well";
    spring.discharge_m3s = discharge_m3s;
    const World world = with(plain, {spring});
    const std::vector<River> flowing = named(world, view_around(world, site, 20, 1000), "Well");
    ASSERT_FALSE(flowing.empty());
    EXPECT_LT(gap_to_m(flowing, site), 10);
    EXPECT_GE(flowing[0].points.back().discharge_m3s, discharge_m3s);
  }
  const View view = view_around(plain, site, 20, 400);
  const std::vector<River> rivers = trace_rivers(plain, view);
  const WorldPoint source =
      std::ranges::min(rivers, {},
                       [&](const River& river) { return gap_m(river.points[0].at, site); })
          .points[0]
          .at;
  EXPECT_GT(
      gap_to_m(trace_rivers(with(plain, {mark_of(Tool::kDrySpring, 400, {source})}), view), source),
      100);
}

TEST_P(EditedWaters, ARiverThatGainsWaterWidensInItsOldValley) {
  const auto [river, at] = great_river();
  Mark spring = mark_of(Tool::kSpring, 0, {at});
  spring.discharge_m3s = 3 * river.bed_m3s;
  const World world = with(plain, {spring});
  const auto is_wider = [](const Reach& reach) {
    return reach.width_m > 1.4F * reach.carver_m && reach.carver_m > 0;
  };
  EXPECT_GT(std::ranges::count_if(world.base().reaches, is_wider), 5);
  const View view = view_around(plain, at, 4000, 200);
  const Grid before = ground_of(plain, view);
  const Grid after = ground_of(world, view);
  int moved = 0;
  for_each_pixel(before.rect(), [&](int x, int y) {
    if (length(pixel_centre(x, y) - Vec2{100, 100}) > 10)
      moved += std::abs(after(x, y) - before(x, y)) > 1 ? 1 : 0;
  });
  EXPECT_LT(moved, 20);
}

TEST_P(EditedWaters, RainFeedsTheRivers) {
  const View view = view_around(plain, site, 500, 200);
  const World world = with(plain, {mark_of(Tool::kRain, 3e5, {site})});
  EXPECT_NEAR(query(world, site).precipitation_mm - query(plain, site).precipitation_mm, 1000, 400);
  EXPECT_GT(trace_rivers(world, view)[0].points.back().discharge_m3s,
            1.3 * trace_rivers(plain, view)[0].points.back().discharge_m3s);
}

}  // namespace
}  // namespace terrane
