#include "detail/base.hpp"

#include "core/distance.hpp"
#include "detail/base_steps.hpp"
#include "flow/raster.hpp"
#include "terrain/relief.hpp"
#include "water/courses.hpp"
#include "water/deltas.hpp"
#include "water/fjords.hpp"

namespace terrane {
namespace {

Fjords carve_fjords(Watershed& land, Shape& shape, const Base& base, const ClimateParams& climate) {
  constexpr float kPlateauM = 1500;
  const Frame& frame = base.frame;
  // In a world the size of a planet, a fjord could be no narrower than a gulf.
  const float amount =
      base.water.fjords * smoothstep(6e4F, 2e4F, static_cast<float>(frame.cell_m()));
  const std::vector<float> country = per_node(land.mesh, [&](int x, int y, int /*node*/) {
    const auto latitude = static_cast<float>(frame.latitude(frame.cell_centre(x, y).y));
    const float cold = smoothstep(9, 4, zonal_temperature_c(latitude, climate));
    const float steep = smoothstep(0.02F, 0.1F, shape.crags(x, y));
    return amount * cold * (steep + (shape.shore_cells(x, y) > 1.5F ? 1e-3F : 0));
  });
  Fjords fjords =
      cut_fjords(land, country, static_cast<float>(frame.pixel_m(0)), base.seed["fjords"]);
  wall_fjords(shape, land.mesh, fjords, kPlateauM * height_scale(frame.cell_m()));
  return fjords;
}

void erode(Watershed& land, const Shape& shape, const Fjords& fjords, const ErosionParams& params) {
  Bedrock bedrock = bedrock_of(land, shape);
  for (const int node : fjords.nodes) bedrock.is_outlet[node] = 1;
  Eroded eroded = erode(land.mesh, bedrock, params);
  land.flow = std::move(eroded.flow);
  land.area_cells = std::move(eroded.area_cells);
  land.level_m =
      per_node(land.mesh, [&](int, int, int node) { return std::max(0.F, eroded.height_m[node]); });
}

Grid heights_of(const Watershed& land, const Shape& shape) {
  return tabulate(land.mesh.columns(), land.mesh.rows(), [&](int x, int y) {
    const int node = land.mesh.node_at(x, y);
    return land.is_land(node) ? land.level_m[node] : std::min(0.F, shape.height_m(x, y));
  });
}

/// Lakes lie in basins and on land that ice has scoured, and need water to fill them.
float lake_readiness(const Shape& shape, const Base& base, int x, int y) {
  return base.water.lake_amount * (1 - base.plain(x, y)) *
         (0.13F + 1.3F * square(shape.basins(x, y)) + 1.6F * scouring(base.climate, x, y)) *
         smoothstep(10, 150, base.climate.runoff_mm(x, y));
}

/// The distance in cells to the lakes' open water, negative in it. Their narrow arms are pools.
Grid lake_shore_cells(const Mesh& mesh, const std::vector<Lake>& lakes, Seed seed) {
  Grid drowned(mesh.columns(), mesh.rows());
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) drowned(mesh.column(node), mesh.row(node)) = 1;
  }
  const Grid soft = blurred(drowned, 1);
  const Grid noise = pixel_noise(drowned.rect(), 3, seed);
  return signed_distance(tabulate(mesh.columns(), mesh.rows(), [&](int x, int y) {
    return 0.6F + 0.2F * noise(x, y) - 0.1F * drowned(x, y) - 0.9F * soft(x, y);
  }));
}

/// Draws the ground and the shores, and returns the heights by cell.
Grid lay_ground(Base& base, const Watershed& land, const Shape& shape,
                const std::vector<Lake>& lakes) {
  const Mesh& mesh = land.mesh;
  const Grid lake_shore = lake_shore_cells(mesh, lakes, base.seed["lake shores"]);
  Grid height_m = heights_of(land, shape);
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) {
      const float offshore = std::max(0.2F, -lake_shore(mesh.column(node), mesh.row(node)));
      height_m(mesh.column(node), mesh.row(node)) -= lake.depth_m * offshore / (offshore + 1);
    }
  }
  base.shore_px = doubled(tabulate(mesh.columns(), mesh.rows(), [&](int x, int y) {
    return std::min(shape.shore_cells(x, y), lake_shore(x, y)) * (kCellPixels / 2.F);
  }));
  base.ground_m = doubled(height_m);
  draw_land(base.ground_m, mesh, height_m);
  return height_m;
}

void lay_rivers(Base& base, const Watershed& land, const WaterBudget& budget,
                const std::vector<Delta>& deltas) {
  const auto cell_m = static_cast<float>(base.frame.cell_m());
  const std::vector<float> discharge =
      discharges_m3s(land, budget.runoff_m3s, budget.rain_mm, base.water);
  base.reaches = base_reaches(land, discharge, cell_m, base.water);
  for (const Delta& delta : deltas) {
    add_delta_reaches(base.reaches, delta, land, discharge, cell_m, base.water);
    const Vec2 middle =
        (land.mesh.position(delta.nodes.front().node) * 3 + delta.centre * 5) * 0.125F;
    base.deltas.push_back(
        base.frame.to_world(middle.x * base.frame.pixel_m(0), middle.y * base.frame.pixel_m(0)));
  }
}

}  // namespace

Base make_base(const Frame& frame, Shape shape, const BaseParams& params, Seed seed) {
  Base base{frame, seed, params.water};
  Watershed land{Mesh({0, 0, frame.columns(), frame.rows()}, seed["mesh"])};
  land.shore_cells = per_node(land.mesh, [&](int, int, int node) {
    return shape.shore_cells.sample(land.mesh.position(node) * (1.F / kCellPixels));
  });
  Fjords fjords = carve_fjords(land, shape, base, params.climate);
  erode(land, shape, fjords, scaled_to(frame, params.erosion));
  base.pools = std::move(fjords.pools);
  Grid eroded_m = heights_of(land, shape);
  Grid first_shore = shape.shore_cells;
  parallel_pair(
      [&] {
        base.climate =
            make_climate(frame, eroded_m, shape.shore_cells, params.climate, seed["climate"]);
      },
      [&] { ease_courses(land); });

  WaterBudget budget(base, land);
  Deltas deltas =
      build_deltas(land, shape, discharges_m3s(land, budget.runoff_m3s, budget.rain_mm, base.water),
                   frame.cell_m(), base.water);
  budget = WaterBudget(base, land);  // with the rain on the new land
  base.plain = std::move(deltas.silt);
  const std::vector<float> readiness = per_node(
      land.mesh, [&](int x, int y, int /*node*/) { return lake_readiness(shape, base, x, y); });
  const std::vector<float> aridity = per_node(land.mesh, [&](int x, int y, int node) {
    return base.plain(x, y) > 0 ? 0 : base.water.lake_amount * budget.aridity[node];
  });
  const std::vector<Lake> lakes =
      make_lakes(land, {readiness, budget.runoff_m3s, budget.thirst_m3s, aridity},
                 most_lake_nodes(base), height_scale(frame.cell_m()), seed["lakes"]);
  map_lakes(base, land, lakes);
  for (const Lake& lake : lakes)
    add_lake_arms(base.pools, land, lake, static_cast<float>(frame.pixel_m(0)));
  parallel_pair([&] { describe_land(base, shape, lay_ground(base, land, shape, lakes)); },
                [&] { lay_rivers(base, land, budget, deltas.deltas); });
  base.drainage = std::make_shared<const Drainage>(Drainage{
      std::move(land), std::move(deltas.deltas), std::move(eroded_m), std::move(first_shore)});
  return base;
}

}  // namespace terrane
