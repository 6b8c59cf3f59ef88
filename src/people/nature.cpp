#include "people/nature.hpp"

#include "core/distance.hpp"
#include "core/filter.hpp"
#include "draw/line.hpp"

namespace terrane {
namespace {

struct Sought {
  std::string_view subclass;
  float least_cells;  ///< from its middle to its edge
  std::size_t most;
};

/// The roomiest parts of where a field is above 0, each with as much as can be seen from its
/// middle.
void add_expanses(const Country& country, const Grid& field, const Sought& sought,
                  std::vector<NaturalFeature>& all) {
  constexpr int kRays = 36;
  const Grid depth = signed_distance(field);
  std::vector<std::pair<float, int>> middles;
  for_each_pixel(country.rect(), [&](int x, int y) {
    if (depth(x, y) >= sought.least_cells)
      middles.emplace_back(depth(x, y), y * country.columns + x);
  });
  std::ranges::sort(middles, std::greater<>());
  const Regions regions = positive_regions(field);
  std::vector<std::uint8_t> is_named(country.size());
  const std::size_t most = all.size() + sought.most;
  const double cell_m = country.frame.cell_m();
  for (const auto& [room, cell] : middles) {
    if (is_named[cell] != 0 || all.size() == most) continue;
    const int x = cell % country.columns;
    const int y = cell / country.columns;
    NaturalFeature feature{sought.subclass, country.frame.cell_centre(x, y), {}, 0};
    const float limit = std::min(3.2F * room + 6, 1.5F * room + 22);
    for (int ray = 0; ray < kRays; ++ray) {
      const Point way = heading(360.0 * ray / kRays);
      const Vec2 step = snapped({static_cast<float>(way.x), static_cast<float>(way.y)});
      float far = 0.5F;
      while (far < limit && depth.sample(pixel_centre(x, y) + step * (far + 0.25F)) > 0)
        far += 0.5F;
      feature.points.push_back(
          {feature.anchor.x + step.x * far * cell_m, feature.anchor.y - step.y * far * cell_m});
      feature.size_m = std::max(feature.size_m, 2 * far * cell_m);
    }
    country.for_each_near(cell, 1.5 * limit + room, [&](int near) {
      if (regions.index(near % country.columns, near / country.columns) == regions.index(x, y))
        is_named[near] = 1;
    });
    all.push_back(std::move(feature));
  }
}

Grid islands_of(const Country& country) {
  constexpr int kLargestCells = 1200;
  const Regions lands = positive_regions(country.grid([](const Country::Cell& cell) {
    return cell.is_inside && cell.water != kSeaWater ? 1.F : -1.F;
  }));
  std::vector<int> areas(lands.count);
  for_each_pixel(country.rect(), [&](int x, int y) {
    if (lands.index(x, y) >= 0) ++areas[lands.index(x, y)];
  });
  Grid field(country.columns, country.rows, -1);
  for_each_pixel(country.rect(), [&](int x, int y) {
    if (lands.index(x, y) >= 0 && areas[lands.index(x, y)] <= kLargestCells) field(x, y) = 1;
  });
  return field;
}

/// From each great mouth or confluence, up the larger branch to the source.
void add_rivers(const Country& country, std::vector<NaturalFeature>& all) {
  constexpr std::size_t kMost = 60;
  constexpr std::size_t kLeastCells = 14;
  std::vector<int> upstream(country.size(), -1);
  for (int cell = 0; cell < country.size(); ++cell) {
    const int below = country.cells[cell].downstream;
    if (below >= 0 && (upstream[below] < 0 || country.cells[cell].discharge_m3s >
                                                  country.cells[upstream[below]].discharge_m3s))
      upstream[below] = cell;
  }
  std::vector<std::pair<float, int>> ends;
  for (int cell = 0; cell < country.size(); ++cell) {
    if (country.cells[cell].is_land() && country.cells[cell].discharge_m3s > 0)
      ends.emplace_back(country.cells[cell].discharge_m3s, cell);
  }
  std::ranges::sort(ends, std::greater<>());
  std::vector<std::uint8_t> is_named(country.size());
  const std::size_t most = all.size() + kMost;
  for (const auto& [discharge_m3s, end] : ends) {
    Path course;
    for (int cell = end;
         cell >= 0 && is_named[cell] == 0 && country.cells[cell].discharge_m3s > discharge_m3s / 12;
         cell = upstream[cell]) {
      is_named[cell] = 1;
      if (country.cells[cell].is_inside) course.push_back(country.cells[cell].place);
    }
    std::ranges::reverse(course);
    if (course.size() >= kLeastCells && all.size() < most)
      all.push_back({"river", course[2 * course.size() / 3], course, length_m(course)});
  }
}

}  // namespace

std::vector<NaturalFeature> natural_features(const Country& country) {
  using Cell = Country::Cell;
  std::vector<NaturalFeature> all;
  const auto where = [&](const std::function<bool(const Cell&)>& holds, int blur) {
    const Grid field =
        country.grid([&](const Cell& cell) { return cell.is_inside && holds(cell) ? 1.F : -1.F; });
    return blur > 0 ? blurred(field, blur) : field.window(field.rect());
  };
  add_expanses(country, where([](const Cell& cell) { return cell.water == kSeaWater; }, 0),
               {"sea", 6, 14}, all);
  add_expanses(country, where([](const Cell& cell) { return cell.water == kLakeWater; }, 0),
               {"lake", 1.3F, 20}, all);
  add_expanses(country, where(&Cell::is_mountain, 3), {"range", 2, 16}, all);
  add_expanses(country, where([](const Cell& cell) { return cell.trees > 0.6F; }, 3),
               {"forest", 3, 24}, all);
  add_expanses(country, islands_of(country), {"island", 1.3F, 30}, all);
  add_rivers(country, all);
  return all;
}

bool is_named_by_a_mark(const NaturalFeature& feature, const World& world) {
  const double cell_m = world.frame().cell_m();
  return std::ranges::any_of(world.recipe().marks, [&](const Mark& mark) {
    const bool is_range = mark.tool == Tool::kRange || mark.tool == Tool::kSubduction;
    if (mark.name.empty() || feature.subclass != (is_range                    ? "range"
                                                  : mark.tool == Tool::kRiver ? "river"
                                                                              : ""))
      return false;
    const double reach_m = 2 * cell_m + (is_range ? mark.radius_m : 0);
    return std::ranges::any_of(spline_through(mark.points, cell_m), [&](WorldPoint point) {
      return gap_m(point, feature.anchor) < reach_m;
    });
  });
}

}  // namespace terrane
