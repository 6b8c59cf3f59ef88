#include "terrain/guided.hpp"

#include "core/distance.hpp"
#include "core/filter.hpp"
#include "terrain/coast.hpp"
#include "terrain/landforms.hpp"
#include "terrain/mending.hpp"
#include "terrain/ranges.hpp"
#include "terrain/seabed.hpp"

namespace terrane {
namespace {

/// 1 along a plain sweep of coast, and 0 at islets, straits and isthmuses, where the distances
/// from facing shores cancel.
Grid freedom_of(const Grid& drawn_cells) {
  const Grid soft = blurred(halved(drawn_cells), 8);
  const Grid freedom =
      blurred(tabulate(soft.width(), soft.height(),
                       [&](int x, int y) {
                         const Vec2 rise{soft.clamped(x + 1, y) - soft.clamped(x - 1, y),
                                         soft.clamped(x, y + 1) - soft.clamped(x, y - 1)};
                         return smoothstep(0.45F, 0.95F, length(rise) / 4);
                       }),
              4);
  return doubled(freedom).window(drawn_cells.rect());
}

/// The drawn coast with bays, coves and skerries. It moves far only where there is room, so what
/// the user drew small stays.
Grid roughened(const Grid& drawn_cells, const Sheet& sheet, const Grid& rockiness, float fracture) {
  const Grid freedom = freedom_of(drawn_cells);
  const Sheet bent = sheet.warped("coast warp", {170, 3, 0.6F}, 20);
  const Grid bays = bent.noise("bays", {330, 2, 0.6F});
  const Grid coves = bent.noise("coves", {95, 4, 0.7F});
  const Grid inlets = bent.noise("inlets", {420, 3, 0.45F});
  Grid land = sheet.map([&](int x, int y) {
    const float free = freedom(x, y);
    const float broken = 30 * coves(x, y) - 42 * bump(inlets(x, y) / 0.15F) + 5;
    const float push_km = fracture * 26 * square(free) * bays(x, y) +
                          rockiness(x, y) * blend(0.15F, 1, free) * broken;
    return Sheet::kCellKm * drawn_cells(x, y) + push_km;
  });
  // Hollows that the noise dug behind the coast are not sea.
  const Regions seas = positive_regions(sheet.map([&](int x, int y) { return -land(x, y); }));
  std::vector<std::uint8_t> was_drawn(seas.count);
  for_each_pixel(land.rect(), [&](int x, int y) {
    if (seas.index(x, y) >= 0 && drawn_cells(x, y) <= 0) was_drawn[seas.index(x, y)] = 1;
  });
  for_each_pixel(land.rect(), [&](int x, int y) {
    if (seas.index(x, y) >= 0 && was_drawn[seas.index(x, y)] == 0) land(x, y) = -land(x, y);
  });
  return land;
}

}  // namespace

Shape guided_shape(const Frame& frame, const GuidedParams& params, Seed seed) {
  const Sheet sheet(frame, seed);
  const Grid cover = land_cover(params.masks, frame);
  const Grid drawn_cells =
      shore_distance(sheet.map([&](int x, int y) { return cover(x, y) - 0.499F; }));
  Belts ranges = ranges_within(sheet, drawn_cells);

  Shape shape;
  shape.rockiness = rockiness_of(sheet, ranges.height, params.fracture);
  Landforms landforms;
  parallel_pair(
      [&] {
        shape.shore_cells =
            params.fracture > 0
                ? shore_distance(roughened(drawn_cells, sheet, shape.rockiness, params.fracture))
                : drawn_cells;
      },
      [&] {
        const Grid none(cover.width(), cover.height());
        const PlateForces forces{none,
                                 ranges.height,
                                 none,
                                 none,
                                 none,
                                 none,
                                 grain_of(sheet, ranges.across_km, ranges.along_km)};
        landforms = landforms_of(sheet, forces, none);
        landforms.seabed_m = ocean_floor_m(sheet, drawn_cells, ranges.height);
      });
  raise_relief(shape, sheet, landforms, frame.cell_m(), params.relief);
  return shape;
}

}  // namespace terrane
