#include "terrain/seabed.hpp"

#include "core/filter.hpp"
#include "terrain/mending.hpp"
#include "terrain/plates.hpp"
#include "terrain/ridges.hpp"

namespace terrane {
namespace {

/// Volcanoes in lines, as a plate leaves them when it slides over a hot spot. 0 to about 1.
Grid seamounts(const Sheet& sheet) {
  constexpr int kChains = 9;
  const Sheet bent = sheet.warped("seamount warp", {60, 2, 0.6F}, 7);
  Grid heights(sheet.x.width(), sheet.x.height());
  const Seed seed = sheet.seed["seamounts"];
  const std::vector<Vec2> spots = spread_points(kChains, sheet.half_size, 3, 0, seed);
  for (int chain = 0; chain < kChains; ++chain) {
    const Seed draw = seed["chain"][chain];
    const int count = static_cast<int>(draw.between(4, 14));
    Vec2 heading = direction(random_direction(seed) + random_direction(draw) * 0.5F);
    Vec2 at = spots[chain];
    for (int i = 0; i < count; ++i) {
      const float size = draw[i].between(0.45F, 1, 0) * (1 - 0.04F * static_cast<float>(i));
      const float radius_km = 20 + 34 * size;
      const Vec2 summit = at + perpendicular(heading) * draw[i].between(-22, 22, 1);
      const Segment cell{sheet.in_cells(summit), sheet.in_cells(summit)};
      for_each_pixel(cell.bounds(radius_km / Sheet::kCellKm + 2).clipped(heights.rect()),
                     [&](int x, int y) {
                       const float cone = saturate(1 - length(bent.at(x, y) - summit) / radius_km);
                       heights(x, y) = std::max(heights(x, y), size * square(cone));
                     });
      at = at + heading * draw[i].between(30, 85, 2);
      heading = direction(heading + perpendicular(heading) * draw.between(-0.1F, 0.1F, 1));
    }
  }
  return heights;
}

}  // namespace

Grid ocean_floor_m(const Sheet& sheet, const Grid& shore_cells, const Grid& ranges) {
  const Belts ridges = ridges_between_continents(sheet, shore_cells);
  const Grid grain = grain_of(sheet, ridges.across_km, ridges.along_km);
  const Sheet bent = sheet.warped("seabed warp", {600, 5, 0.58F}, 70);
  const Grid swells = bent.noise("swells", {900, 5, 0.55F});
  const Grid knolls = sheet.noise("knolls", {120, 3, 0.6F});
  const Grid cones = seamounts(sheet);
  const Grid range_nearby = blurred(halved(halved(halved(ranges))), 10);
  const Grid soft_shore = blurred(halved(halved(shore_cells)), 6);
  return sheet.map([&](int x, int y) {
    const float offshore_km = -Sheet::kCellKm * soft_shore.sample(pixel_centre(x, y) * 0.25F);
    const float trench =
        smoothstep(0.03F, 0.14F, range_nearby.sample(pixel_centre(x, y) * 0.125F)) *
        bump((offshore_km - 135) / 50);
    const float ridge = ridges.height(x, y);
    const float plateau = smoothstep(0.4F, 0.85F, swells(x, y)) * (1 - ridge);
    return -4300 + 2500 * ridge + (22 + 300 * ridge) * grain(x, y) + 380 * swells(x, y) +
           900 * plateau + (55 + 110 * plateau + 130 * ridge) * knolls(x, y) +
           2900 * cones(x, y) * (1 - ridge) - 2600 * trench;
  });
}

}  // namespace terrane
