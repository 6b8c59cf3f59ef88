#include "detail/base.hpp"

#include "core/distance.hpp"
#include "core/parallel.hpp"
#include "detail/level.hpp"
#include "flow/raster.hpp"
#include "terrain/relief.hpp"
#include "water/courses.hpp"
#include "water/lakes.hpp"

namespace terrane {
namespace {

template <class Value>
std::vector<float> per_node(const Mesh& mesh, const Value& value) {
  std::vector<float> values(mesh.size());
  parallel_for_each_pixel({0, 0, mesh.columns(), mesh.rows()}, [&](int x, int y) {
    values[mesh.node_at(x, y)] = value(x, y, mesh.node_at(x, y));
  });
  return values;
}

Bedrock bedrock_of(const Mesh& mesh, const Shape& shape, const std::vector<float>& shore_cells) {
  Bedrock bedrock{
      {}, {}, std::vector<std::uint8_t>(mesh.size()), std::vector<std::uint8_t>(mesh.size())};
  bedrock.height_m = per_node(mesh, [&](int x, int y, int node) {
    const float shore = shore_cells[node];
    bedrock.is_sea[node] = shore <= 0 ? 1 : 0;
    bedrock.is_outlet[node] =
        mesh.on_border(node) || shore * kCellPixels < -kSafeOffshorePx ? 1 : 0;
    // A slight tilt leads rivers away from the shore.
    if (shore <= 0) return shore * 0.01F;
    return std::max(0.2F, shape.height_m(x, y)) * (mesh.on_border(node) ? shape.edge_share : 1);
  });
  bedrock.uplift = per_node(mesh, [&](int x, int y, int /*node*/) { return shape.uplift(x, y); });
  return bedrock;
}

/// Lakes lie in basins and on land that ice has scoured, and need water to fill them.
float lake_readiness(const Shape& shape, const Climate& climate, int x, int y) {
  const float temperature_c =
      climate.sea_level_temperature_c(x, y) - kLapseCPerM * climate.mean_height_m(x, y);
  const float scoured = smoothstep(6, -2, temperature_c);
  return (0.1F + 1.3F * square(shape.basins(x, y)) + 0.8F * scoured) *
         smoothstep(10, 150, climate.runoff_mm(x, y));
}

/// The distance in cells to the lakes' shores, negative in the water.
Grid lake_shore_cells(const Mesh& mesh, const std::vector<Lake>& lakes, Seed seed) {
  Grid drowned(mesh.columns(), mesh.rows());
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) drowned(node % mesh.columns(), node / mesh.columns()) = 1;
  }
  const Grid soft = blurred(drowned, 1);
  const Grid noise = pixel_noise(drowned.rect(), 3, seed);
  return signed_distance(tabulate(mesh.columns(), mesh.rows(), [&](int x, int y) {
    return 0.33F + 0.14F * noise(x, y) - 0.25F * drowned(x, y) - 0.75F * soft(x, y);
  }));
}

Grid water_levels_m(const Mesh& mesh, const std::vector<Lake>& lakes) {
  Grid levels(mesh.columns(), mesh.rows());
  for (int radius = 3; radius > 0; --radius) {
    for (const Lake& lake : lakes) {
      for (const int node : lake.nodes) {
        const PixelRect cell{node % mesh.columns(), node / mesh.columns(), 1, 1};
        for_each_pixel(cell.grown(radius).clipped(levels.rect()),
                       [&](int x, int y) { levels(x, y) = lake.level_m; });
      }
    }
  }
  return levels;
}

Grid slopes_of(const Grid& height_m, float cell_m) {
  return tabulate(height_m.width(), height_m.height(), [&](int x, int y) {
    const float here = height_m(x, y);
    const auto rise = [&](int dx, int dy) {
      return std::abs(height_m.clamped(x + dx, y + dy) - here) +
             std::abs(height_m.clamped(x - dx, y - dy) - here);
    };
    return length({rise(1, 0), rise(0, 1)}) / (2 * cell_m);
  });
}

void describe_land(Base& base, const Shape& shape, const Grid& height_m) {
  const auto cell_m = static_cast<float>(base.frame.cell_m());
  const int columns = height_m.width();
  const int rows = height_m.height();
  base.roughness = blurred(slopes_of(height_m, cell_m), 1);
  base.rockiness = shape.rockiness;
  base.ruggedness = blurred(shape.uplift, 2);
  const Grid rock = pixel_noise(height_m.rect(), 26, base.seed["hardness"]);
  // Rain cuts even soft ground into hills.
  base.hardness = tabulate(columns, rows, [&](int x, int y) {
    return 0.7F * smoothstep(-0.7F, 0.7F, rock(x, y)) +
           0.3F * smoothstep(0, 500, base.climate.runoff_mm(x, y));
  });
  base.inland_km = tabulate(columns, rows,
                            [&](int x, int y) { return shape.shore_cells(x, y) * cell_m / 1000; });
  int land = 0;
  int all = 0;
  for_each_pixel(height_m.rect(), [&](int x, int y) {
    if (!base.frame.bounds().holds(base.frame.cell_centre(x, y))) return;
    land += shape.shore_cells(x, y) > 0 ? 1 : 0;
    ++all;
  });
  base.land_share = static_cast<float>(land) / static_cast<float>(all);
}

void lay_rivers(Base& base, const Mesh& mesh, const Eroded& land) {
  const float cell_km2 = square(static_cast<float>(base.frame.cell_m() / 1000));
  const std::vector<float> discharge =
      accumulate(land.flow, per_node(mesh, [&](int x, int y, int /*node*/) {
                   return discharge_m3s(cell_km2, base.climate.runoff_mm(x, y));
                 }));
  const std::vector<float> level_m =
      per_node(mesh, [&](int, int, int node) { return std::max(0.F, land.height_m[node]); });
  base.reaches = base_reaches(mesh, land.flow, {level_m, land.area_cells, discharge}, cell_km2);
}

}  // namespace

Base make_base(const Frame& frame, const Shape& shape, const BaseParams& params, Seed seed) {
  Base base{frame, seed};
  const int columns = frame.columns();
  const int rows = frame.rows();
  const float scale = height_scale(frame.cell_m());
  Mesh mesh({0, 0, columns, rows}, seed["mesh"]);
  const std::vector<float> shore_cells = per_node(mesh, [&](int, int, int node) {
    return shape.shore_cells.sample(mesh.position(node) * (1.F / kCellPixels));
  });

  ErosionParams erosion = params.erosion;
  erosion.plain_rise_m *= scale;
  erosion.uplift_rise_m =
      std::min(scale * erosion.uplift_rise_m, 0.6F * static_cast<float>(frame.cell_m()));
  Eroded land = erode(mesh, bedrock_of(mesh, shape, shore_cells), erosion);
  Grid height_m = tabulate(columns, rows, [&](int x, int y) {
    const int node = mesh.node_at(x, y);
    return shore_cells[node] > 0 ? land.height_m[node] : std::min(0.F, shape.height_m(x, y));
  });
  parallel_pair(
      [&] {
        base.climate =
            make_climate(frame, height_m, shape.shore_cells, params.climate, seed["climate"]);
      },
      [&] { ease_courses(mesh, land.flow, land.area_cells); });

  const std::vector<float> readiness = per_node(mesh, [&](int x, int y, int /*node*/) {
    return params.water.lake_amount * lake_readiness(shape, base.climate, x, y);
  });
  const std::vector<Lake> lakes =
      make_lakes(mesh, land.flow, {land.height_m, land.area_cells, shore_cells, readiness}, scale,
                 seed["lakes"]);
  base.lake_count = static_cast<int>(lakes.size());
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) land.height_m[node] = lake.level_m;
  }

  Grid lake_shore;
  parallel_pair([&] { lake_shore = lake_shore_cells(mesh, lakes, seed["lake shores"]); },
                [&] { lay_rivers(base, mesh, land); });
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) {
      const float offshore = std::max(0.2F, -lake_shore(node % columns, node / columns));
      height_m(node % columns, node / columns) =
          lake.level_m - lake.depth_m * offshore / (offshore + 1);
    }
  }
  base.water_level_m = water_levels_m(mesh, lakes);
  base.shore_px = doubled(tabulate(columns, rows, [&](int x, int y) {
    return std::min(shape.shore_cells(x, y), lake_shore(x, y)) * (kCellPixels / 2.F);
  }));
  base.ground_m = doubled(height_m);
  draw_land(base.ground_m, mesh, height_m);
  describe_land(base, shape, height_m);
  return base;
}

}  // namespace terrane
