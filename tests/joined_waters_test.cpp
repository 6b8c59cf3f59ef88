// A sheet of water has one level, whatever is done to its shores.
#include <gtest/gtest.h>

#include <set>

#include "people/locality.hpp"
#include "sculpting_support.hpp"
#include "world/query.hpp"

namespace terrane {
namespace {

/// Of neighbouring pixels of open water that differ in level.
int count_steps(const World& world, int level, const WorldRect& window) {
  const PixelRect area = Locality::area_over(world.frame(), level, window);
  const Mosaic tiles = world.pyramid().cover(level, area);
  const auto is_open = [&](int x, int y) { return tiles.value(kShorePx, x, y) < -1.5F; };
  const auto level_m = [&](int x, int y) {
    return tiles.value(kWaterLevelM, x / kCellPixels, y / kCellPixels);
  };
  int steps = 0;
  for_each_pixel(area.grown(-1), [&](int x, int y) {
    for (const auto& [u, v] : {std::pair{x + 1, y}, {x, y + 1}})
      steps += is_open(x, y) && is_open(u, v) && level_m(x, y) != level_m(u, v) ? 1 : 0;
  });
  return steps;
}

class JoinedWaters : public testing::Test {
 protected:
  JoinedWaters() {
    const Base& base = plain.base();
    for_each_pixel(base.shore_px.rect(), [&](int x, int y) {
      const WorldPoint at = plain.frame().cell_centre(x / 2, y / 2);
      if (base.shore_px(x, y) < 0 && base.shore_px(x, y) > -1 &&
          base.water_level_m(x / 2, y / 2) > 0 && plain.frame().bounds().grown(-2e5).holds(at))
        shores.push_back(at);
    });
  }

  /// A stroke somewhere on a lake's shore.
  [[nodiscard]] Mark stroke_of(Tool tool, double radius_m, int trial) const {
    const Seed draw = Seed()["shores"][trial];
    const WorldPoint at = shores[draw.bits() % shores.size()];
    const auto point = [&](int i) {
      return at +
             WorldPoint{radius_m * draw[i].between(-2, 2, 0), radius_m * draw[i].between(-2, 2, 1)};
    };
    return mark_of(tool, radius_m, {point(0), point(1)});
  }

  World plain{recipe_of("tarn", {"climate.wetness=2", "latitude.south=40"})};
  std::vector<WorldPoint> shores;
};

TEST_F(JoinedWaters, ABayDugBelowTheSeaIsPartOfItsLake) {
  for (int trial = 0; trial < 16; ++trial) {
    Mark bay = stroke_of(trial % 2 == 0 ? Tool::kLower : Tool::kLake, 5000, trial);
    bay.height_m = 900;
    EXPECT_EQ(count_steps(with(plain, {bay}), 4, bounds_of(bay.points, 8000)), 0) << trial;
  }
}

TEST_F(JoinedWaters, ALakesArmsAndShoresFollowItsLevel) {
  constexpr std::array kDigsAndDams{Tool::kRaise, Tool::kLake, Tool::kRift, Tool::kSea};
  for (int trial = 0; trial < 16; ++trial) {
    const World world = with(plain, {stroke_of(kDigsAndDams.at(trial % 4), 30000, trial)});
    const Base& base = world.base();
    std::map<std::pair<float, float>, float> arms_m;
    std::set<std::tuple<int, int, float>> near_waters;  // column, row and level
    const auto note_around = [&](int column, int row, float level_m) {
      for_each_pixel(PixelRect{column, row, 1, 1}.grown(3),
                     [&](int x, int y) { near_waters.emplace(x, y, level_m); });
    };
    for (const Reach& arm : base.pools) {
      for (const Vec2 end : {arm.line.from, arm.line.to}) {
        ASSERT_EQ(arms_m.try_emplace({end.x, end.y}, arm.to_level_m).first->second, arm.to_level_m)
            << trial;
        note_around(floor_to_int(end.x / kCellPixels), floor_to_int(end.y / kCellPixels),
                    arm.to_level_m);
      }
    }
    std::set<std::pair<int, int>> shore_cells;
    for_each_pixel(base.shore_px.rect().grown(-2), [&](int x, int y) {
      if (base.shore_px(x, y) > 0 || base.shore_px(x, y) < -2) return;
      note_around(x / 2, y / 2, base.water_level_m(x / 2, y / 2));
      for_each_pixel(PixelRect{x / 2, y / 2, 1, 1}.grown(1),
                     [&](int column, int row) { shore_cells.emplace(column, row); });
    });
    for (const auto& [column, row] : shore_cells)
      ASSERT_TRUE(near_waters.contains({column, row, base.water_level_m(column, row)})) << trial;
  }
}

TEST_F(JoinedWaters, LevellingFillsALakeAndSmoothingDoesNot) {
  const WorldPoint middle = heartland_of(plain);
  const World lake = with(plain, {mark_of(Tool::kLake, 30000, {middle})});
  const float level_m = query(lake, middle).water_level_m.value_or(0);
  ASSERT_GT(level_m, 0);
  EXPECT_NE(query(with(lake, {mark_of(Tool::kLevel, 4000, {middle}, level_m + 20)}), middle).water,
            kLakeWater);

  const Mark smoothing = stroke_of(Tool::kSmooth, 5000, 0);
  const PixelRect area = Locality::area_over(plain.frame(), 2, bounds_of(smoothing.points, 5000));
  const auto shores_of = [&](const World& world) {
    return world.pyramid().cover(2, area).window(kShorePx, area);
  };
  const Grid before_px = shores_of(plain);
  const Grid after_px = shores_of(with(plain, {smoothing}));
  EXPECT_EQ(mean_over(before_px.rect(),
                      [&](int x, int y) { return (before_px(x, y) > 0) != (after_px(x, y) > 0); }),
            0);
}

}  // namespace
}  // namespace terrane
