#include "terrain/mending.hpp"

#include <limits>

#include "core/distance.hpp"
#include "core/error.hpp"
#include "core/filter.hpp"
#include "core/parallel.hpp"

namespace terrane {
namespace {

bool has_voids(const Grid& grid) {
  for (int y = 0; y < grid.height(); ++y) {
    if (std::any_of(grid.row(y), grid.row(y) + grid.width(), [](float v) { return std::isnan(v); }))
      return true;
  }
  return false;
}

/// Fills voids from a coarser copy that has none, and relaxes them to meet their rims.
void fill_from(Grid& grid, const Grid& coarse) {
  constexpr int kSweeps = 12;
  std::vector<std::pair<int, int>> voids;
  for_each_pixel(grid.rect(), [&](int x, int y) {
    if (!std::isnan(grid(x, y))) return;
    voids.emplace_back(x, y);
    grid(x, y) = coarse.sample(pixel_centre(x, y) * 0.5F);
  });
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (const auto& [x, y] : voids) {
      grid(x, y) = 0.25F * (grid.clamped(x + 1, y) + grid.clamped(x, y - 1) +
                            grid.clamped(x, y + 1) + grid.clamped(x - 1, y));
    }
    std::ranges::reverse(voids);  // so that no direction leads
  }
}

/// How far rounding can have moved the mean of a pixel's block: hardly at all where the block
/// spans several steps, whose errors cancel.
Grid leeway_of(const Grid& means, float step) {
  return tabulate(means.width(), means.height(), [&](int x, int y) {
    float rise = 0;
    for_each_pixel({x - 1, y - 1, 3, 3}, [&](int column, int row) {
      rise = std::max(rise, std::abs(means.clamped(column, row) - means(x, y)));
    });
    return 0.5F * step * smoothstep(1.6F * step, 0.7F * step, rise);
  });
}

/// Removes ripples of a few pixels from `given + shift`, by changing the shift within its leeway.
template <class Leeway>
void relax(Grid& shift, const Grid& given, const Leeway& leeway) {
  constexpr int kRounds = 4;
  for (int round = 0; round < kRounds; ++round) {
    Grid ripples = tabulate(given.width(), given.height(),
                            [&](int x, int y) { return given(x, y) + shift(x, y); });
    // Taking the blur away twice leaves slopes and curves alone, so summits keep their height.
    for (int pass = 0; pass < 2; ++pass) {
      const Grid soft = blurred(ripples, 3);
      parallel_for_each_pixel(given.rect(), [&](int x, int y) { ripples(x, y) -= soft(x, y); });
    }
    parallel_for_each_pixel(given.rect(), [&](int x, int y) {
      shift(x, y) = std::clamp(shift(x, y) - ripples(x, y), -leeway(x, y), leeway(x, y));
    });
  }
}

}  // namespace

Grid halved(const Grid& grid) {
  return tabulate((grid.width() + 1) / 2, (grid.height() + 1) / 2, [&](int x, int y) {
    float sum = 0;
    float count = 0;
    for_each_pixel({2 * x, 2 * y, 2, 2}, [&](int column, int row) {
      const float value = grid.clamped(column, row);
      if (!std::isnan(value)) sum += value, count += 1;
    });
    return count > 0 ? sum / count : std::numeric_limits<float>::quiet_NaN();
  });
}

void fill_voids(Grid& grid) {
  std::vector<Grid> levels;
  levels.push_back(std::move(grid));
  while (has_voids(levels.back())) {
    require(levels.back().width() > 1 || levels.back().height() > 1, "a grid is all void");
    levels.push_back(halved(levels.back()));
  }
  for (; levels.size() > 1; levels.pop_back()) fill_from(levels[levels.size() - 2], levels.back());
  grid = std::move(levels[0]);
}

void flood_sea_voids(Grid& height_m) {
  constexpr float kLowShare = 0.02F;  // of the highest ground: a coarse cell on a coast is so high
  constexpr float kDeepestCoastM = -10;
  if (!has_voids(height_m)) return;
  const Regions voids =
      positive_regions(tabulate(height_m.width(), height_m.height(),
                                [&](int x, int y) { return std::isnan(height_m(x, y)) ? 1 : 0; }));
  float highest_m = 0;
  for_each_pixel(height_m.rect(), [&](int x, int y) {
    if (height_m(x, y) > highest_m) highest_m = height_m(x, y);
  });
  const float low_m = std::max(2.F, kLowShare * highest_m);
  struct Rim {
    int all = 0;
    int low = 0;
    int deep = 0;
    bool at_edge = false;
  };
  std::vector<Rim> rims(voids.count);
  for_each_pixel(height_m.rect(), [&](int x, int y) {
    if (voids.index(x, y) < 0) return;
    Rim& rim = rims[voids.index(x, y)];
    rim.at_edge |= x == 0 || y == 0 || x == height_m.width() - 1 || y == height_m.height() - 1;
    for (const float beside : {height_m.clamped(x - 1, y), height_m.clamped(x + 1, y),
                               height_m.clamped(x, y - 1), height_m.clamped(x, y + 1)}) {
      rim.all += std::isnan(beside) ? 0 : 1;
      rim.low += beside <= low_m ? 1 : 0;
      rim.deep += beside < kDeepestCoastM ? 1 : 0;
    }
  });
  const auto is_sea = [](const Rim& rim) {
    return rim.at_edge && 5 * rim.low > rim.all && 20 * rim.deep < rim.all;
  };
  if (std::ranges::none_of(rims, is_sea)) return;
  const Grid offshore =
      signed_distance(tabulate(height_m.width(), height_m.height(), [&](int x, int y) {
        return voids.index(x, y) >= 0 && is_sea(rims[voids.index(x, y)]) ? 1 : -1;
      }));
  const float shelf_px = 0.04F * static_cast<float>(height_m.width() + height_m.height());
  parallel_for_each_pixel(height_m.rect(), [&](int x, int y) {
    const float px = offshore(x, y);
    if (px > 0) height_m(x, y) = -1 - 6 * low_m * px / (px + shelf_px);
  });
}

Grid without_terraces(Grid grid, float step) {
  constexpr std::size_t kMostLevels = 7;  // enough for terraces some 300 pixels wide
  constexpr int kLeastSide = 8;
  std::vector<Grid> levels;
  levels.push_back(std::move(grid));
  while (levels.size() < kMostLevels &&
         std::min(levels.back().width(), levels.back().height()) >= 2 * kLeastSide) {
    levels.push_back(halved(levels.back()));
  }
  // Wide terraces are ripples of a coarse level, and each level hands its shift to the next.
  Grid shift(levels.back().width(), levels.back().height());
  while (levels.size() > 1) {
    relax(shift, levels.back(), leeway_of(levels.back(), step));
    levels.pop_back();
    shift = doubled(shift).window(levels.back().rect());
  }
  grid = std::move(levels[0]);
  relax(shift, grid, [&](int, int) { return 0.498F * step; });
  parallel_for_each_pixel(grid.rect(), [&](int x, int y) { grid(x, y) += shift(x, y); });
  return grid;
}

}  // namespace terrane
