#include "terrain/seas.hpp"

#include <cmath>
#include <utility>
#include <vector>

#include "core/distance.hpp"
#include "core/parallel.hpp"

namespace terrane {
namespace {

using Pixel = std::pair<int, int>;

struct Basin {
  std::vector<Pixel> rim;
  int pixels = 0;
  float depth_m = 0;
  bool is_sea = false;
  std::vector<int> backwaters;  ///< the basins that are sea if this one is
};

std::vector<Basin> survey(const Grid& height_m, const Regions& regions) {
  std::vector<Basin> basins(regions.count);
  const PixelRect inner = height_m.rect().grown(-1);
  for_each_pixel(height_m.rect(), [&](int x, int y) {
    if (regions.index(x, y) < 0) return;
    Basin& basin = basins[regions.index(x, y)];
    basin.depth_m = std::max(basin.depth_m, -height_m(x, y));
    ++basin.pixels;
    if (!overlap(inner, {x, y, 1, 1})) {
      basin.is_sea = true;
    } else if (std::max({height_m(x - 1, y), height_m(x + 1, y), height_m(x, y - 1),
                         height_m(x, y + 1)}) > 0) {
      basin.rim.emplace_back(x, y);
    }
  });
  return basins;
}

/// Walks out from a basin over the bars that could hide a strait. Any bar of one pixel could; a
/// longer one must be short and low beside the basin, as the Dardanelles are beside the Black Sea.
void seek_straits(std::vector<Basin>& basins, int own, const Grid& height_m, const Regions& regions,
                  GridOf<int>& visitors) {
  constexpr int kAnyBarPx = 1;
  const auto longest_px = 2 + static_cast<int>(std::sqrt(basins[own].pixels) / 3);
  const float highest_m = 0.1F * basins[own].depth_m;
  std::vector<Pixel> front = std::move(basins[own].rim);
  for (int px = 0; px <= longest_px && !front.empty(); ++px) {
    for (const auto& [from_x, from_y] : std::exchange(front, {})) {
      const PixelRect near = PixelRect{from_x, from_y, 1, 1}.grown(1).clipped(height_m.rect());
      for_each_pixel(near, [&](int x, int y) {
        const int other = regions.index(x, y);
        if (other == own || std::exchange(visitors(x, y), own + 1) == own + 1) return;
        if (other >= 0) basins[other].backwaters.push_back(own);
        if (px < kAnyBarPx || height_m(x, y) < highest_m) front.emplace_back(x, y);
      });
    }
  }
}

}  // namespace

Grid seas_and_hollows(const Grid& height_m) {
  const auto map = [&](const auto& value) {
    return tabulate(height_m.width(), height_m.height(), value);
  };
  const Regions regions =
      positive_regions(map([&](int x, int y) { return height_m(x, y) <= 0 ? 1.F : 0.F; }));
  std::vector<Basin> basins = survey(height_m, regions);
  GridOf<int> visitors(height_m.width(), height_m.height());
  std::vector<int> flooding;
  for (int basin = 0; basin < regions.count; ++basin) {
    if (basins[basin].is_sea) {
      flooding.push_back(basin);
    } else {
      seek_straits(basins, basin, height_m, regions, visitors);
    }
  }
  while (!flooding.empty()) {
    const int sea = flooding.back();
    flooding.pop_back();
    for (const int basin : basins[sea].backwaters) {
      if (!std::exchange(basins[basin].is_sea, true)) flooding.push_back(basin);
    }
  }
  return map([&](int x, int y) {
    if (regions.index(x, y) < 0) return 0.F;
    return basins[regions.index(x, y)].is_sea ? 1.F : -1.F;
  });
}

}  // namespace terrane
