#include <ranges>

#include "core/distance.hpp"
#include "detail/base_steps.hpp"
#include "detail/coarse_ground.hpp"
#include "detail/given_waters.hpp"
#include "flow/raster.hpp"
#include "terrain/mending.hpp"
#include "terrain/relief.hpp"
#include "water/courses.hpp"
#include "water/hollows.hpp"

namespace terrane {
namespace {

constexpr int kCellLevel = -2;

/// What the heights say about the country. Slopes are judged against a young range's.
Shape shape_of(const Base& base, Grid height_m) {
  const float scale = height_scale(base.frame.cell_m());
  const auto map = [&](const auto& value) {
    return tabulate(height_m.width(), height_m.height(), value);
  };
  Shape shape{.edge_share = 1};
  shape.shore_cells = signed_distance(map([&](int x, int y) {
    return in_hollow(base, kCellLevel, x + 0.5, y + 0.5) ? std::max(1.F, height_m(x, y))
                                                         : height_m(x, y);
  }));
  const Grid usual_m = usual_rise_m(height_m);
  shape.uplift = map([&](int x, int y) { return std::min(1.2F, usual_m(x, y) / (600 * scale)); });
  const Grid rock = pixel_noise(height_m.rect(), 60, base.seed["rock"]);
  shape.rockiness = map([&](int x, int y) {
    return 0.3F + 0.5F * smoothstep(-0.3F, 0.6F, rock(x, y) + 3 * shape.uplift(x, y));
  });
  shape.height_m = std::move(height_m);
  return shape;
}

/// Moves each node to where its cell dips most below the lie of the land, which is where a valley
/// crosses it. Returns their heights.
std::vector<float> seek_valleys(Mesh& mesh, const Source& source, const Grid& cell_heights_m) {
  constexpr int kTries = 14;
  const Grid lie_m = blurred(cell_heights_m, 1);
  const auto height_at = [&](Vec2 at) { return source.height_m(0, at.x, at.y); };
  std::vector<Vec2> best(mesh.size());
  parallel_for_each_pixel(lie_m.rect(), [&](int x, int y) {
    const int node = mesh.node_at(x, y);
    // On an even slope a node must stay put: all would slide the same way, and line up.
    const float toll_m = 0.25F / kCellPixels * rise_m(lie_m, x, y);
    const auto dip = [&](Vec2 at) {
      return height_at(at) - 0.85F * lie_m.sample(at * (1.F / kCellPixels)) +
             toll_m * length(at - mesh.position(node));
    };
    float lowest = dip(best[node] = mesh.position(node));
    for (int i = 0; i < kTries; ++i) {
      const Seed draw = mesh.seed(node)[i];
      const Vec2 at = snapped((pixel_centre(x, y) + Vec2{draw.between(-0.42F, 0.42F, 0),
                                                         draw.between(-0.42F, 0.42F, 1)}) *
                              kCellPixels);
      if (const float here = dip(at); here < lowest) lowest = here, best[node] = at;
    }
  });
  for (int node = 0; node < mesh.size(); ++node) {
    if (!mesh.on_border(node)) mesh.try_move(node, best[node]);
  }
  return per_node(mesh, [&](int, int, int node) { return height_at(mesh.position(node)); });
}

/// Cuts valleys into ground that is coarser than the base, or that the user wants eroded.
std::vector<float> eroded_heights(const Watershed& land, Shape shape, const Base& base,
                                  const BaseParams& params, const Source& source, float erosion) {
  const Mesh& mesh = land.mesh;
  const Grid given_m = shape.height_m;
  const float scale = height_scale(base.frame.cell_m());
  const auto cells_per_px = static_cast<float>(source.pixel_m() / base.frame.cell_m());
  // A painter's mountain has a smooth, level top, which has no slope to tell of its rock.
  const Grid around_m = resized(resized(given_m, mesh.columns() / 24 + 1, mesh.rows() / 24 + 1),
                                mesh.columns(), mesh.rows());
  Grid rough(mesh.columns(), mesh.rows());
  for (int octave = 0; octave < 3; ++octave)
    add_noise(rough, Axes::of(rough.rect()), 16 >> octave, 1 - 0.25F * static_cast<float>(octave),
              base.seed["rough"][octave]);
  for_each_pixel(rough.rect(), [&](int x, int y) {
    const float height_m = std::max(0.F, given_m(x, y));
    const float lofty = (height_m - 0.55F * std::max(0.F, around_m(x, y))) / (4000 * scale);
    float& uplift = shape.uplift(x, y);
    uplift = std::max(uplift, std::min(lofty, 1.2F));
    shape.height_m(x, y) += rough(x, y) * std::min(0.4F * height_m, scale * (60 + 500 * uplift));
  });
  const Eroded eroded = erode(mesh, bedrock_of(land, shape), scaled_to(base.frame, params.erosion));
  const Grid cut_m = tabulate(mesh.columns(), mesh.rows(), [&](int x, int y) {
    const int node = mesh.node_at(x, y);
    return land.is_land(node) && given_m(x, y) > 0 ? eroded.height_m[node] - given_m(x, y) : 0;
  });
  const Grid fine_m =
      invented_relief_m(given_m, cut_m, cells_per_px, static_cast<float>(base.frame.cell_m()));
  return per_node(mesh, [&](int x, int y, int /*node*/) {
    const float height_m = given_m(x, y);
    if (height_m <= 0) return height_m;
    return std::max(0.1F * height_m, height_m + blend(fine_m(x, y), cut_m(x, y), erosion));
  });
}

void find_flow(Watershed& land, const Shape& shape, const std::vector<float>& ground_m, Seed seed) {
  // Over dead level ground, rivers would run side by side in the order of the nodes' numbers.
  Grid nudge_m(land.mesh.columns(), land.mesh.rows(), 0.06F);
  for (int octave = 0; octave < 4; ++octave)
    add_noise(nudge_m, Axes::of(nudge_m.rect()), 48 >> octave, 0.015F, seed[octave]);
  Bedrock bedrock = bedrock_of(land, shape);
  for_each_pixel(nudge_m.rect(), [&](int x, int y) {
    const int node = land.mesh.node_at(x, y);
    if (land.is_land(node)) bedrock.height_m[node] = ground_m[node] + nudge_m(x, y);
  });
  land.flow = route(land.mesh, bedrock.height_m, bedrock.is_outlet);
}

/// Lets rivers cut through the sills that invented relief has put in their way, so that lakes lie
/// only in the heightmap's own hollows.
void breach_invented_sills(std::vector<float>& ground_m, const Watershed& land,
                           const Grid& given_m) {
  const Mesh& mesh = land.mesh;
  const Grid usual_m = blurred(
      tabulate(
          mesh.columns(), mesh.rows(),
          [&](int x, int y) { return std::abs(ground_m[mesh.node_at(x, y)] - given_m(x, y)); }),
      6);
  for (const int node : std::views::reverse(land.flow.uphill)) {
    const int next = land.flow.receivers[node];
    const float given = given_m(mesh.column(next), mesh.row(next));
    if (given <= 0) continue;
    const float floor_m =
        std::max(0.1F * given, given - 4 * usual_m(mesh.column(next), mesh.row(next)));
    ground_m[next] = std::min(ground_m[next], std::max(ground_m[node], floor_m));
  }
}

Grid by_cell(const Mesh& mesh, const std::vector<float>& values) {
  return tabulate(mesh.columns(), mesh.rows(),
                  [&](int x, int y) { return values[mesh.node_at(x, y)]; });
}

void map_given_waters(Base& base, const Watershed& land, const std::vector<Lake>& lakes) {
  base.plain = base.lakes = Grid(land.mesh.columns(), land.mesh.rows());
  map_lakes(base, land, lakes);
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) base.lakes(land.mesh.column(node), land.mesh.row(node)) = 1;
  }
  base.lakes = blurred(base.lakes, 1);
  // Views raise land to sea level, unless its nearest water lies lower.
  const Mesh& mesh = land.mesh;
  for (int node = 0; node < mesh.size() && !base.hollows.empty(); ++node) {
    const Vec2 at = mesh.position(node);
    if (land.level_m[node] >= 0 && !in_hollow(base, 0, at.x, at.y)) continue;
    mesh.for_each_within(node, kLakeSpacingCells, [&](int near) {
      float& level_m = base.water_level_m(mesh.column(near), mesh.row(near));
      if (level_m == 0 && land.shore_cells[near] > 1.5F) level_m = -0.01F;
    });
  }
  base.shore_px = given_shore_px(base, base.ground_m, -1, base.ground_m.rect());
}

}  // namespace

Base import_base(const Frame& frame, Grid height_m, float erosion, const BaseParams& params,
                 Seed seed) {
  const auto source = std::make_shared<const Source>(frame, std::move(height_m));
  Base base{frame, seed, params.water};
  const PixelRect cells{0, 0, frame.columns(), frame.rows()};
  base.hollows = inland_hollows(*source);
  const auto cells_per_px = static_cast<float>(source->pixel_m() / frame.cell_m());
  base.ground_m = source->heights_m(-1, {0, 0, 2 * cells.width, 2 * cells.height});
  if (cells_per_px > 1) base.ground_m = crinkled(base.ground_m, 2 * cells_per_px, seed["crinkles"]);
  const Grid given_m =
      cells_per_px > 1 ? halved(base.ground_m) : source->heights_m(kCellLevel, cells);
  Shape shape = shape_of(base, given_m);
  Watershed land{Mesh(cells, seed["mesh"])};
  land.shore_cells =
      per_node(land.mesh, [&](int x, int y, int) { return shape.shore_cells(x, y); });

  std::vector<float> ground_m;
  if (erosion == 0 && cells_per_px <= 1) {
    base.source = source;
    ground_m = seek_valleys(land.mesh, *source, shape.height_m);
    land.shore_cells = per_node(land.mesh, [&](int, int, int node) {
      const Vec2 at = land.mesh.position(node);
      const bool is_sea = ground_m[node] <= 0 && !in_hollow(base, 0, at.x, at.y);
      return is_sea ? std::min(land.shore_cells[node], 0.F)
                    : std::max(land.shore_cells[node], 0.01F);
    });
  } else {
    ground_m = eroded_heights(land, shape, base, params, *source, erosion);
    shape.height_m = by_cell(land.mesh, ground_m);
  }
  const Grid weather_m = shape.height_m;
  parallel_pair([&] { find_flow(land, shape, ground_m, seed["level ground"]); },
                [&] {
                  // To the weather, any water is sea.
                  base.climate =
                      make_climate(frame, shape.height_m, signed_distance(shape.height_m),
                                   params.climate, seed["climate"]);
                });

  if (base.source == nullptr) {
    breach_invented_sills(ground_m, land, given_m);
    shape.height_m = by_cell(land.mesh, ground_m);
  }

  const WaterBudget budget(base, land);
  const std::vector<float> readiness(land.mesh.size(), base.water.lake_amount);
  const std::vector<Lake> lakes = fill_hollows(
      land, ground_m, {readiness, budget.runoff_m3s, budget.thirst_m3s, budget.aridity},
      most_lake_nodes(base));
  if (base.source == nullptr) {
    ease_courses(land);
    const Grid smooth_m = base.ground_m;
    draw_land(base.ground_m, land.mesh, shape.height_m);
    // The triangles would give the coast corners.
    for_each_pixel(smooth_m.rect(), [&](int x, int y) {
      base.ground_m(x, y) = smooth_m(x, y) <= 0
                                ? smooth_m(x, y)
                                : std::max(base.ground_m(x, y), 0.1F * smooth_m(x, y));
    });
  }
  map_given_waters(base, land, lakes);
  base.reaches =
      base_reaches(land, discharges_m3s(land, budget.runoff_m3s, budget.rain_mm, base.water),
                   static_cast<float>(frame.cell_m()), base.water);
  describe_land(base, shape, shape.height_m);
  base.drainage =
      std::make_shared<const Drainage>(Drainage{std::move(land), {}, weather_m, weather_m});
  return base;
}

}  // namespace terrane
