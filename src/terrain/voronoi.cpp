#include "terrain/voronoi.hpp"

#include <numeric>

namespace terrane {
namespace {

constexpr int kStride = 2;  // cells are measured at every second cell of the base

GridOf<int> owners_of(const Sheet& sheet, const Voronoi& voronoi) {
  GridOf<int> owners(sheet.x.width() / kStride, sheet.x.height() / kStride);
  parallel_for_each_pixel(owners.rect(), [&](int x, int y) {
    owners(x, y) = voronoi.nearest(sheet.at(kStride * x, kStride * y));
  });
  return owners;
}

void relax(Voronoi& voronoi, const Sheet& sheet) {
  const GridOf<int> owners = owners_of(sheet, voronoi);
  std::vector<Vec2> sums = voronoi.sites;
  std::vector<float> counts(sums.size(), 1);
  for_each_pixel(owners.rect(), [&](int x, int y) {
    sums[owners(x, y)] = sums[owners(x, y)] + sheet.at(kStride * x, kStride * y);
    counts[owners(x, y)] += 1;
  });
  for (std::size_t i = 0; i < sums.size(); ++i) voronoi.sites[i] = sums[i] * (1 / counts[i]);
}

void measure(Voronoi& voronoi, const Sheet& sheet) {
  const GridOf<int> owners = owners_of(sheet, voronoi);
  voronoi.areas.resize(voronoi.sites.size());
  voronoi.neighbours.resize(voronoi.sites.size());
  for_each_pixel(owners.rect(), [&](int x, int y) {
    const int own = owners(x, y);
    const Vec2 at = sheet.at(kStride * x, kStride * y);
    if (std::abs(at.x) < sheet.half_size.x && std::abs(at.y) < sheet.half_size.y)
      voronoi.areas[own] += kStride * kStride;
    for (const int other : {owners.clamped(x + 1, y), owners.clamped(x, y + 1)}) {
      if (other == own || std::ranges::count(voronoi.neighbours[own], other) > 0) continue;
      voronoi.neighbours[own].push_back(other);
      voronoi.neighbours[other].push_back(own);
    }
  });
}

}  // namespace

int Voronoi::nearest(Vec2 point) const {
  const int column = std::clamp(floor_to_int((point.x - corner.x) / square_km.x), 0, columns - 1);
  const int row = std::clamp(floor_to_int((point.y - corner.y) / square_km.y), 0, rows - 1);
  int best = 0;
  float least = 1e30F;
  for_each_pixel(PixelRect{column, row, 1, 1}.grown(1).clipped({0, 0, columns, rows}),
                 [&](int x, int y) {
                   const float squared = length_squared(sites[y * columns + x] - point);
                   if (squared < least) least = squared, best = y * columns + x;
                 });
  return best;
}

float Voronoi::total_area() const { return std::accumulate(areas.begin(), areas.end(), 0.F); }

Voronoi relaxed_voronoi(const Sheet& sheet, float spacing_km) {
  constexpr int kRelaxations = 2;
  const Vec2 size = sheet.half_size * 2;
  Voronoi voronoi{.corner = sheet.half_size * -1,
                  .columns = static_cast<int>(size.x / spacing_km) + 1,
                  .rows = static_cast<int>(size.y / spacing_km) + 1};
  voronoi.square_km = {size.x / static_cast<float>(voronoi.columns),
                       size.y / static_cast<float>(voronoi.rows)};
  for_each_pixel({0, 0, voronoi.columns, voronoi.rows}, [&](int x, int y) {
    const Seed draw = sheet.seed["sites"].at(x, y);
    voronoi.sites.push_back(voronoi.corner +
                            Vec2{voronoi.square_km.x * (static_cast<float>(x) + draw.unit(0)),
                                 voronoi.square_km.y * (static_cast<float>(y) + draw.unit(1))});
  });
  for (int round = 0; round < kRelaxations; ++round) relax(voronoi, sheet);
  measure(voronoi, sheet);
  return voronoi;
}

}  // namespace terrane
