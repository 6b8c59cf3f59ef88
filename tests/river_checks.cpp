#include "river_checks.hpp"

#include <gtest/gtest.h>

#include <set>

#include "core/segment_index.hpp"

namespace terrane {
namespace {

void expect_true_ends(const World& world, const View& view, const std::vector<River>& rivers) {
  const Grid water = layer_of(world, view, "water");
  std::set<std::pair<double, double>> flowing_on;
  for_each_step(rivers, [&](const RiverPoint& from, const RiverPoint&) {
    flowing_on.emplace(from.at.x, from.at.y);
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
    const auto [column, row] = world.frame().cell_at(end.at);
    const bool sound =
        (river.ends == RiverEnd::kRiver && flowing_on.contains({end.at.x, end.at.y})) ||
        (river.ends == RiverEnd::kSea && has(kSeaWater)) ||
        (river.ends == RiverEnd::kLake && has(kLakeWater)) ||
        (river.ends == RiverEnd::kEdge && at_edge) ||
        (river.ends == RiverEnd::kSink && world.base().salt(column, row) > 0);
    EXPECT_TRUE(sound) << name_of(river.ends) << " at " << end.at.x << "," << end.at.y;
  }
}

}  // namespace

Vec2 in_pixels(const View& view, WorldPoint at) {
  return {static_cast<float>((at.x - view.window().west) / view.pixel_m()),
          static_cast<float>((view.window().north - at.y) / view.pixel_m())};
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

void expect_sound_rivers(const World& world, const View& view) {
  SCOPED_TRACE(view.pixel_m());
  const std::vector<River> rivers = trace_rivers(world, view);
  ASSERT_FALSE(rivers.empty());
  const auto is_in_a_delta = [&](WorldPoint at) {
    return std::ranges::any_of(world.base().deltas, [&](WorldPoint delta) {
      return std::hypot(at.x - delta.x, at.y - delta.y) < 12 * world.frame().cell_m();
    });
  };
  for_each_step(rivers, [&](const RiverPoint& from, const RiverPoint& to) {
    ASSERT_LE(to.level_m, from.level_m);
    ASSERT_TRUE(to.discharge_m3s >= from.discharge_m3s || is_in_a_delta(to.at));
  });
  EXPECT_EQ(count_crossings(rivers, view), 0);
  expect_true_ends(world, view, rivers);
}

}  // namespace terrane
