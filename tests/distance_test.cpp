#include "core/distance.hpp"

#include <gtest/gtest.h>

#include "core/filter.hpp"
#include "core/noise.hpp"
#include "core/parallel.hpp"

namespace terrane {
namespace {

std::vector<Vec2> crossings_of(const Grid& field) {
  std::vector<Vec2> points;
  for_each_pixel(field.rect(), [&](int x, int y) {
    for (const auto& [dx, dy] : {std::pair{1, 0}, {0, 1}}) {
      const float here = field(x, y);
      const float there = field.clamped(x + dx, y + dy);
      if ((here > 0) == (there > 0)) continue;
      points.push_back(pixel_centre(x, y) +
                       (pixel_centre(dx, dy) - pixel_centre(0, 0)) * (here / (here - there)));
    }
  });
  return points;
}

TEST(Distance, EqualsBruteForce) {
  for (int seed = 0; seed < 12; ++seed) {
    // From a tangle of coasts to a few specks far apart.
    const Grid noise = pixel_noise({0, 0, 90 - 7 * seed, 61}, 4 + seed, Seed(seed));
    const float level = range_of(noise).most * static_cast<float>(seed % 4) * 0.3F;
    const Grid field =
        tabulate(noise.width(), noise.height(), [&](int x, int y) { return noise(x, y) - level; });
    const std::vector<Vec2> points = crossings_of(field);
    const Grid distance = signed_distance(field);
    for_each_pixel(field.rect(), [&](int x, int y) {
      float least = 1e9F;
      for (const Vec2 point : points) least = std::min(least, length(point - pixel_centre(x, y)));
      const float found = std::abs(distance(x, y));
      ASSERT_EQ(distance(x, y) > 0, field(x, y) > 0);
      ASSERT_LE(found, least + 2e-3F);
      // A piece between two crossings is at most √2 long.
      ASSERT_GE(square(found + 2e-3F), square(least) - (least < 4.5F ? 0.5F : 0));
    });
  }
}

TEST(Distance, FindsASlantingLineBetweenPixels) {
  const auto exact = [](int x, int y) { return dot(pixel_centre(x, y), {0.6F, -0.8F}) + 3.37F; };
  const Grid distance = signed_distance(tabulate(60, 60, exact));
  for_each_pixel({20, 20, 20, 20}, [&](int x, int y) {
    ASSERT_NEAR(distance(x, y), exact(x, y), std::abs(exact(x, y)) < 2 ? 2e-3 : 0.08);
  });
}

TEST(Distance, IsFarWhereThereIsNoContour) {
  EXPECT_GT(range_of(signed_distance(Grid(9, 1, 1))).least, 1e4);
  EXPECT_LT(range_of(signed_distance(Grid(5, 7, 0))).most, -1e4);
}

TEST(Regions, JoinBySidesAndAreNumberedInReadingOrder) {
  const std::array<std::string_view, 5> numbers{"0.0.111", "0.0...1", "000.2.1", "...1..1",
                                                "3.11111"};
  const Regions regions = positive_regions(
      tabulate(7, 5, [&](int x, int y) { return numbers.at(y)[x] == '.' ? 0.F : 1.F; }));
  EXPECT_EQ(regions.count, 4);
  for_each_pixel(regions.index.rect(), [&](int x, int y) {
    const char number = numbers.at(y)[x];
    EXPECT_EQ(regions.index(x, y), number == '.' ? -1 : number - '0') << x << ", " << y;
  });
}

}  // namespace
}  // namespace terrane
