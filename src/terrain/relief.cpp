#include "terrain/relief.hpp"

#include "core/distance.hpp"
#include "core/filter.hpp"

namespace terrane {
namespace {

constexpr float kRangeHeightM = 4200;
constexpr float kShelfDepthM = 140;  // Earth's shelves break at about this depth
constexpr float kRiseKm = 260;       // from the plain to the interior's platform
constexpr float kFallKm = 85;        // from the shelf's edge to the ocean floor

/// For each cell, the greatest distance from the sea in its landmass.
Grid landmass_radius_cells(const Grid& shore_cells) {
  const Regions lands = positive_regions(shore_cells);
  std::vector<float> radii(lands.count);
  for_each_pixel(shore_cells.rect(), [&](int x, int y) {
    const int land = lands.index(x, y);
    if (land >= 0) radii[land] = std::max(radii[land], shore_cells(x, y));
  });
  return tabulate(shore_cells.width(), shore_cells.height(), [&](int x, int y) {
    return lands.index(x, y) < 0 ? 0 : radii[lands.index(x, y)];
  });
}

/// An island too small for a plain and an interior rises to hills of its own.
float island_uplift(float inland_km, float radius_km) {
  const float summit = 0.045F * std::sqrt(radius_km) * smoothstep(110, 45, radius_km);
  return summit * smoothstep(-0.15F * radius_km, 1.1F * radius_km, inland_km);
}

float seabed_m(float offshore_km, float shelf_km, float fall_km, float floor_m) {
  const float on_shelf = saturate(offshore_km / (shelf_km + 12));
  const float shelf_m = -kShelfDepthM * on_shelf * (0.18F + 0.82F * on_shelf);
  // Steep below the shelf's edge, then flattening over the continental rise.
  const float t = saturate((offshore_km - shelf_km - 6) / (2 * fall_km));
  const float down = 1 - square(square(1 - t)) * (1 + 2.5F * t);
  return blend(shelf_m, std::min(floor_m, -kShelfDepthM), down);
}

}  // namespace

float height_scale(double cell_m) {
  return std::min(1.F, portable_pow(static_cast<float>(cell_m) / (1000 * Sheet::kCellKm), 0.6F));
}

void raise_relief(Shape& shape, const Sheet& sheet, const Landforms& landforms, double cell_m,
                  const ReliefParams& params) {
  const Grid margins = sheet.noise("margins", {760, 4, 0.52F});
  const Grid platform = sheet.noise("platform", {900, 3});
  const Grid rough = sheet.noise("rough", {130, 4, 0.72F});
  const Grid radius_cells = landmass_radius_cells(shape.shore_cells);
  const Grid soft_shore = blurred(shape.shore_cells, 8);  // without creases midway between coasts
  const float scale = height_scale(cell_m);
  // Widths are true kilometres, but shrink with a world smaller than the default.
  const float per_km = std::min(1.F, 1000 * Sheet::kCellKm / static_cast<float>(cell_m));

  shape.crags = landforms.uplift;
  shape.height_m = shape.uplift = shape.basins = Grid(rough.width(), rough.height());
  parallel_for_each_pixel(rough.rect(), [&](int x, int y) {
    const float shore = shape.shore_cells(x, y);
    const float km = Sheet::kCellKm *
                     std::abs(blend(shore, soft_shore(x, y), smoothstep(1, 7, std::abs(shore))));
    const float ranges = landforms.uplift(x, y);
    const float width = per_km * std::max(0.15F, 1 + 1.5F * margins(x, y)) / (1 + 4 * ranges);
    if (shore <= 0) {
      const float wavy_km = km * (1 + 0.13F * rough(x, y));
      shape.height_m(x, y) =
          scale * seabed_m(wavy_km, params.shelf_width_km * width, kFallKm / params.seabed_fall,
                           landforms.seabed_m(x, y));
      return;
    }
    const float plain_km = params.plain_width_km * width;
    const float behind_km = (km - plain_km) * params.land_rise;
    const float interior = smoothstep(0, kRiseKm, behind_km);
    const float foothills = smoothstep(-0.6F * plain_km - 6, 42, behind_km);
    const float island = island_uplift(km, Sheet::kCellKm * radius_cells(x, y));
    const float uplift =
        params.mountain_height * std::max(ranges * foothills, island * (1 + 0.6F * rough(x, y)));
    const float sag = landforms.sag(x, y);
    const float lowland_m =
        80 * km / (km + 36) + interior * (400 + 330 * platform(x, y)) * (1 - 0.7F * sag);
    const float rough_m = (0.4F * lowland_m + 520 * uplift) * rough(x, y);
    shape.height_m(x, y) = scale * std::max(1.F, lowland_m + kRangeHeightM * uplift + rough_m);
    shape.uplift(x, y) = uplift;
    shape.basins(x, y) = std::max(sag, 0.5F * smoothstep(-0.2F, -0.7F, platform(x, y)));
  });
}

}  // namespace terrane
