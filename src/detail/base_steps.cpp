#include "detail/base_steps.hpp"

#include "detail/level.hpp"
#include "terrain/relief.hpp"

namespace terrane {
namespace {

float temperature_c(const Climate& climate, int x, int y) {
  return climate.sea_level_temperature_c(x, y) - kLapseCPerM * climate.mean_height_m(x, y);
}

}  // namespace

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

Bedrock bedrock_of(const Watershed& land, const Shape& shape) {
  const Mesh& mesh = land.mesh;
  Bedrock bedrock{
      {}, {}, std::vector<std::uint8_t>(mesh.size()), std::vector<std::uint8_t>(mesh.size())};
  bedrock.height_m = per_node(mesh, [&](int x, int y, int node) {
    const float shore = land.shore_cells[node];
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

ErosionParams scaled_to(const Frame& frame, ErosionParams params) {
  const float scale = height_scale(frame.cell_m());
  params.plain_rise_m *= scale;
  params.uplift_rise_m =
      std::min(scale * params.uplift_rise_m, 0.6F * static_cast<float>(frame.cell_m()));
  return params;
}

WaterBudget::WaterBudget(const Base& base, const Watershed& land)
    : runoff_m3s(land.mesh.size()), thirst_m3s(runoff_m3s), aridity(runoff_m3s) {
  constexpr float kOpenWaterThirst = 1.3F;  // times that of the land
  const Climate& climate = base.climate;
  const float cell_km2 = square(static_cast<float>(base.frame.cell_m() / 1000));
  rain_mm = per_node(land.mesh, [&](int x, int y, int node) {
    const float rain = climate.rain_mm(x, y);
    const float thirst =
        kLeastThirstMm + kThirstMmPerC * std::max(0.F, temperature_c(climate, x, y));
    runoff_m3s[node] = land.is_land(node) ? discharge_m3s(cell_km2, climate.runoff_mm(x, y)) : 0;
    thirst_m3s[node] = discharge_m3s(cell_km2, std::max(1.F, kOpenWaterThirst * thirst - rain));
    aridity[node] = smoothstep(0.42F, 0.2F, rain / thirst);
    return rain;
  });
}

float scouring(const Climate& climate, int x, int y) {
  return smoothstep(7, 1, temperature_c(climate, x, y));
}

int most_lake_nodes(const Base& base) {
  const auto cells = static_cast<float>(base.frame.columns() * base.frame.rows());
  return std::max(kLeastLakeNodes, static_cast<int>(base.water.largest_lake_share * cells));
}

void map_lakes(Base& base, const Watershed& land, const std::vector<Lake>& lakes) {
  const Mesh& mesh = land.mesh;
  base.water_level_m = base.salt = Grid(mesh.columns(), mesh.rows());
  for (int radius = kLakeSpacingCells; radius >= 0; --radius) {
    for (const Lake& lake : lakes) {
      for (const int node : lake.nodes) {
        mesh.for_each_within(node, radius, [&](int near) {
          if (near == node || land.shore_cells[near] > 1.5F)
            base.water_level_m(mesh.column(near), mesh.row(near)) = lake.level_m;
        });
      }
    }
  }
  std::vector<Lake> by_pan = lakes;
  std::ranges::stable_sort(by_pan, std::greater<>(),
                           [](const Lake& lake) { return lake.pan.size(); });
  for (const Lake& lake : by_pan) {
    if (!lake.pan.empty())
      base.pans.push_back(base.frame.cell_centre(mesh.column(lake.pan[0]), mesh.row(lake.pan[0])));
    ++(lake.nodes.empty() ? base.sink_count : base.lake_count);
    for (const int node : lake.pan) base.salt(mesh.column(node), mesh.row(node)) = 1;
  }
  base.salt = blurred(base.salt, 1);
  for_each_pixel(base.salt.rect(), [&](int x, int y) {
    base.plain(x, y) = std::max(base.plain(x, y), smoothstep(0.2F, 0.7F, base.salt(x, y)));
  });
}

void describe_land(Base& base, const Shape& shape, const Grid& height_m) {
  const auto cell_m = static_cast<float>(base.frame.cell_m());
  const int columns = height_m.width();
  const int rows = height_m.height();
  base.roughness = blurred(slopes_of(height_m, cell_m), 1);
  base.shaping_rain_mm = base.climate.rain_mm;
  base.shaping_runoff_mm = base.climate.runoff_mm;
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
  base.tarns = tabulate(columns, rows, [&](int x, int y) {
    return base.water.lake_amount * (0.02F + scouring(base.climate, x, y)) *
               smoothstep(30, 200, base.climate.runoff_mm(x, y)) *
               smoothstep(2, 10, shape.shore_cells(x, y)) +
           base.water.lake_amount * base.plain(x, y) * (1 - std::min(1.F, 20 * base.salt(x, y)));
  });
  int land = 0;
  int all = 0;
  for_each_pixel(height_m.rect(), [&](int x, int y) {
    if (!base.frame.bounds().holds(base.frame.cell_centre(x, y))) return;
    land += shape.shore_cells(x, y) > 0 ? 1 : 0;
    ++all;
  });
  base.land_share = static_cast<float>(land) / static_cast<float>(all);
}

}  // namespace terrane
