// What holds for any edit.
#include <gtest/gtest.h>

#include "core/parallel.hpp"
#include "core/simd.hpp"
#include "river_checks.hpp"
#include "sculpting_support.hpp"
#include "world/live_stroke.hpp"

namespace terrane {
namespace {

void expect_same(const World& a, const World& b, const View& view) {
  SCOPED_TRACE(view.pixel_m());
  for (const char* name : {"elevation", "water", "biome"})
    EXPECT_EQ(count_differences(layer_of(a, view, name), layer_of(b, view, name)), 0) << name;
}

std::vector<Mark> random_marks(Seed seed, WorldPoint near, double size_m, int count) {
  std::vector<Mark> marks(count);
  for (int i = 0; i < count; ++i)
    marks[i] = random_mark(seed[i], near, size_m * seed[i].between(0.4F, 2, 3));
  return marks;
}

TEST(LivePainting, EqualsReplayOffTheEdgeAndAtSeaLevelToo) {
  const World world(recipe_of("live"));
  const WorldPoint corner{world.frame().bounds().east, world.frame().bounds().north};
  for (const View& view : {view_around(world, landmark(world, "largest_mouth"), 30, 200),
                           view_around(world, corner, 2000, 200)}) {
    Clay start = clay_of(world, view);
    for_each_pixel({80, 0, 30, 200}, [&](int x, int y) { start.ground_m(x, y) = 0; });
    for (std::size_t tool = 0; kTools.at(tool).family == Family::kBrush; ++tool) {
      SCOPED_TRACE(kTools.at(tool).name);
      const Seed draw = Seed(tool)["path"];
      Clay live = start;
      LiveStroke stroke(
          live, usual_mark(static_cast<Tool>(tool), view.pixel_m() * draw.between(4, 40), {}));
      for (int i = 0; i < 8; ++i) {
        stroke.move_to(
            {view.window().west + view.window().width() * draw[i].between(-0.2F, 1.2F, 0),
             view.window().south + view.window().height() * draw[i].between(-0.2F, 1.2F, 1)});
      }
      Clay whole = start;
      Replay(whole).add(stroke.mark(), stroke.mark().points,
                        [&] { return anchor_on(start, stroke.mark()); });
      EXPECT_EQ(count_differences(live.ground_m, whole.ground_m), 0);
      EXPECT_EQ(count_differences(live.calm, whole.calm), 0);
      stroke.cancel();
      EXPECT_EQ(count_differences(live.ground_m, start.ground_m), 0);
    }
  }
}

/// The parameter is the size of the marks, in metres.
class AnyEdit : public testing::TestWithParam<int> {
 protected:
  World plain{recipe_of("edits")};
  double size_m = GetParam();
  Seed seed = Seed(GetParam())["marks"];
  WorldPoint site = GetParam() % 2 == 0 ? heartland_of(plain) : landmark(plain, "largest_mouth");
};
INSTANTIATE_TEST_SUITE_P(Sizes, AnyEdit, testing::Values(30, 201, 1500, 6001, 40000),
                         testing::PrintToStringParamName());

TEST_P(AnyEdit, RefreshingEqualsRebuilding) {
  const std::array views{view_around(plain, site, size_m / 40, 600),
                         view_around(plain, site, size_m / 3, 300)};
  auto world = std::make_unique<World>(plain.recipe(), plain);
  for (int step = 0; step < 8; ++step) {
    Recipe next = world->recipe();
    if (step % 4 == 3) {
      next.marks.erase(next.marks.begin() + 1);
      next.marks[0].points[0].x += size_m;
    } else {
      for (Mark& mark : random_marks(seed[step], site, size_m, 3))
        mark.id = 10 * step + std::ssize(next.marks) + 1, next.marks.push_back(mark);
    }
    world = std::make_unique<World>(next, *world);
    for (const View& view : views) expect_same(*world, World(next, plain), view);
  }
  expect_same(*world, World(world->recipe()), views[0]);
}

TEST_P(AnyEdit, TilesAgreeOnTheirSharedChannels) {
  const World world = with(plain, random_marks(seed, site, size_m * 3, 40));
  const int first = view_around(world, site, size_m, 10).level();
  int shared = 0;
  for (int level = first; level < first + 5; ++level) {
    const auto pixel_m = static_cast<float>(world.frame().pixel_m(level));
    Mosaic tiles = world.pyramid().cover(
        level, pixels_over(world.frame(), level, bounds_of({&site, 1}, 0)).grown(kTileSize));
    for_each_pixel({tiles.tiles().left, tiles.tiles().top, 2, 2}, [&](int column, int row) {
      for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}}) {
        const std::vector<Reach>& theirs = tiles.slot(column + dx, row + dy)->reaches;
        for (const Reach& ours : tiles.slot(column, row)->reaches) {
          const Reach moved =
              ours.moved(Vec2{static_cast<float>(dx), static_cast<float>(dy)} * -kTileSize);
          if (!overlap(moved.bounds(pixel_m, 0), {0, 0, kTileSize, kTileSize})) continue;
          ++shared;
          ASSERT_EQ(std::ranges::count(theirs, moved), 1)
              << "level " << level << (moved.wet() ? ", wet" : ", dry");
        }
      }
    });
  }
  EXPECT_GT(shared, 100);
}

TEST_P(AnyEdit, AnyPartOfALevelEqualsTheWhole) {
  const World world = with(plain, random_marks(seed, site, size_m, 60));
  for (int level = view_around(world, site, size_m, 10).level(), last = level + 4; level < last;
       ++level) {
    const PixelRect whole = pixels_over(world.frame(), level, bounds_of({&site, 1}, 0)).grown(80);
    const PixelRect part{77, 71, 19, 23};
    const World fresh(world.recipe(), plain);
    for (const bool with_finer : {false, true}) {
      EXPECT_EQ(
          count_differences(world.pyramid()
                                .patcher()
                                .patch_of({level, with_finer}, whole)
                                .clay.ground_m.window(part),
                            fresh.pyramid()
                                .patcher()
                                .patch_of({level, with_finer}, part.moved(whole.left, whole.top))
                                .clay.ground_m),
          0)
          << level;
    }
  }
}

TEST_P(AnyEdit, IsTheSameOnOneThreadInScalarCode) {
  const std::vector<Mark> marks = random_marks(seed["same"], site, size_m, 25);
  const View view = view_around(plain, site, size_m / 30, 300);
  const Grid usual = ground_of(with(plain, marks), view);
  const auto limit = limit_threads(1);
  limit_instruction_set("scalar");
  EXPECT_EQ(count_differences(usual, ground_of(with(World(plain.recipe()), marks), view)), 0);
  limit_instruction_set(instruction_sets().front());
}

TEST_P(AnyEdit, LeavesNoReachThatClimbs) {
  const World world = with(plain, random_marks(seed["same"], site, size_m, 25));
  const int first = view_around(world, site, size_m, 10).level();
  for (int level = first; level < first + 5; ++level) {
    const PixelRect area = pixels_over(world.frame(), level, bounds_of({&site, 1}, 0)).grown(150);
    const auto pixel_m = static_cast<float>(world.frame().pixel_m(level));
    for (const Reach& reach : world.pyramid().cover(level, area).reaches(area, pixel_m, 0))
      ASSERT_GE(reach.from_level_m, reach.to_level_m) << level;
  }
}

TEST_P(AnyEdit, LeavesRiversThatNeverClimbOrCross) {
  const World world = with(plain, random_marks(seed["rivers"], site, size_m, 12));
  for (const double pixels : {4, 40}) {
    const View view = view_around(world, site, size_m / pixels, 500);
    const std::vector<River> rivers = trace_rivers(world, view);
    for_each_step(rivers, [](const RiverPoint& from, const RiverPoint& to) {
      ASSERT_LE(to.level_m, from.level_m);
    });
    EXPECT_EQ(count_crossings(rivers, view), 0) << pixels;
    const Range heights = range_of(ground_of(world, view).window(view.pixels_in_world()));
    EXPECT_LT(heights.most - heights.least, 3e4);
  }
}

TEST(EditGuarantees, LeaveGroundBeyondTheirReachExactlyAsItWas) {
  const World plain(recipe_of("edits"));
  const WorldPoint site = heartland_of(plain);
  // Rivers that an edit diverts are part of its reach, so this looks at another continent.
  WorldPoint far;
  for (const Reach& reach : plain.base().reaches) {
    const WorldPoint at =
        plain.frame().to_world(reach.line.from.x * 2000.0, reach.line.from.y * 2000.0);
    if (reach.discharge_m3s > 50 && reach.to_level_m > 20 &&
        std::abs(at.x - site.x) > std::abs(far.x - site.x))
      far = at;
  }
  const World world = with(plain, random_marks(Seed(1), site, 30000, 40));
  ASSERT_GT(count_differences(ground_of(world, whole_view(world, 500)),
                              ground_of(plain, whole_view(world, 500))),
            500);
  for (const double pixel_m : {1000.0, 60.0, 4.0, 0.25}) {
    const View view = view_around(world, far, pixel_m, 300);
    EXPECT_EQ(count_differences(ground_of(world, view), ground_of(plain, view)), 0) << pixel_m;
  }
  const View whole = whole_view(plain, 2000);
  const Grid before = ground_of(plain, whole);
  const Grid after = ground_of(with(plain, {mark_of(Tool::kRaise, 25000, {site}, 5)}), whole);
  const Axes axes = whole.world_axes(whole.pixels());
  for_each_pixel(whole.pixels(), [&](int x, int y) {
    ASSERT_TRUE(before(x, y) == after(x, y) || gap_m(site, {axes.x[x], -axes.y[y]}) < 1e5)
        << x << "," << y;
  });

  std::vector<Mark> marks = random_marks(Seed(2), site, 100, 20);
  std::erase_if(marks, [](const Mark& mark) {
    return mark.tool == Tool::kRain || mark.tool == Tool::kDrySpring;
  });  // these reach downstream
  const World small = with(plain, marks);
  for (const double pixel_m : {16.0, 0.25}) {
    const View view = view_around(small, site + WorldPoint{9000, 0}, pixel_m, 300);
    EXPECT_EQ(count_differences(ground_of(small, view), ground_of(plain, view)), 0) << pixel_m;
  }
}

TEST(EditGuarantees, ShowAtEveryZoomThatCanHoldThem) {
  const World plain(recipe_of("edits", {"lakes.amount=0"}));
  const WorldPoint site = landmark(plain, "highest_range");
  for (const double radius_m : {3.0, 200.0, 9000.0, 80000.0}) {
    const auto height_m = static_cast<float>(std::min(2000.0, radius_m / 4));
    const World world = with(plain, {mark_of(Tool::kRaise, radius_m, {site}, height_m)});
    for (double pixel_m = 2 * radius_m; pixel_m >= 0.25; pixel_m /= 5) {
      if (pixel_m > 20000) continue;
      const View view = view_around(world, site, pixel_m, 16);
      const Grid before = ground_of(plain, view);
      const Grid after = ground_of(world, view);
      float most_m = 0;
      for_each_pixel(before.rect(),
                     [&](int x, int y) { most_m = std::max(most_m, after(x, y) - before(x, y)); });
      EXPECT_GT(most_m, height_m * (pixel_m > radius_m / 2 ? 0.03 : 0.4))
          << radius_m << " at " << pixel_m;
    }
  }
}

}  // namespace
}  // namespace terrane
