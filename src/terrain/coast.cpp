#include "terrain/coast.hpp"

#include "core/distance.hpp"
#include "core/filter.hpp"

namespace terrane {
namespace {

/// The value that `share` of the values exceed.
float level_under(std::vector<float>& values, float share) {
  if (values.empty()) return 0;
  const auto level = values.begin() + static_cast<std::ptrdiff_t>(
                                          (1 - share) * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, level);
  return *level;
}

}  // namespace

Grid rockiness_of(const Sheet& sheet, const Grid& ranges, float fracture) {
  const Grid rock = sheet.noise("rock", {640, 3, 0.6F});
  return sheet.map([&](int x, int y) {
    return fracture * blend(0.34F, 1, smoothstep(-0.45F, 0.45F, rock(x, y) + ranges(x, y)));
  });
}

void flood(Grid& field, const Sheet& sheet, const Continents& continents, float share,
           float fairness) {
  const auto for_each_sample = [&](const auto& visit) {
    for_each_pixel({0, 0, field.width() / 2, field.height() / 2}, [&](int column, int row) {
      const Vec2 at = sheet.at(2 * column, 2 * row);
      if (std::abs(at.x) < sheet.half_size.x && std::abs(at.y) < sheet.half_size.y)
        visit(2 * column, 2 * row);
    });
  };
  std::vector<std::vector<float>> own(continents.sizes.size());
  for_each_sample([&](int x, int y) { own[continents.nearest(x, y)].push_back(field(x, y)); });
  std::vector<float> levels(own.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    levels[i] = fairness * level_under(own[i], share * blend(continents.sizes[i], 1, share));
  }
  std::vector<float> all;
  for_each_sample(
      [&](int x, int y) { all.push_back(field(x, y) - levels[continents.nearest(x, y)]); });
  const float level = level_under(all, share);
  for_each_pixel(field.rect(),
                 [&](int x, int y) { field(x, y) -= levels[continents.nearest(x, y)] + level; });
}

void fill_puddles(Grid& field) {
  constexpr int kLeastSeaCells = 90;
  const Regions seas = positive_regions(
      tabulate(field.width(), field.height(), [&](int x, int y) { return -field(x, y); }));
  std::vector<int> sizes(seas.count);
  for_each_pixel(field.rect(), [&](int x, int y) {
    if (seas.index(x, y) >= 0) ++sizes[seas.index(x, y)];
  });
  for_each_pixel(field.rect(), [&](int x, int y) {
    const int sea = seas.index(x, y);
    if (sea >= 0 && sizes[sea] < kLeastSeaCells) field(x, y) = -field(x, y);
  });
}

Grid shore_distance(const Grid& field) {
  constexpr int kBeyondCells = 40;  // clear of the shelf and the coastal plain
  const Range range = range_of(field);
  if (range.least <= 0 && range.most > 0) return signed_distance(field);
  return tabulate(field.width(), field.height(), [&](int x, int y) {
    const int cells =
        kBeyondCells + std::min({x, y, field.width() - 1 - x, field.height() - 1 - y});
    return static_cast<float>(range.most > 0 ? cells : -cells);
  });
}

}  // namespace terrane
