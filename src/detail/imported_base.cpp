#include "core/distance.hpp"
#include "detail/base_steps.hpp"
#include "detail/given_waters.hpp"
#include "detail/level.hpp"
#include "flow/raster.hpp"
#include "terrain/relief.hpp"
#include "water/courses.hpp"
#include "water/hollows.hpp"

namespace terrane {
namespace {

constexpr int kCellLevel = -2;

/// The land's rise over one cell.
float rise_m(const Grid& height_m, int x, int y) {
  const auto at = [&](int dx, int dy) { return std::max(0.F, height_m.clamped(x + dx, y + dy)); };
  return length({at(1, 0) - at(-1, 0), at(0, 1) - at(0, -1)}) / 2;
}

Grid usual_rise_m(const Grid& height_m) {
  return blurred(tabulate(height_m.width(), height_m.height(),
                          [&](int x, int y) { return rise_m(height_m, x, y); }),
                 4);
}

/// What the heights say about the country. Slopes are judged against a young range's.
Shape shape_of(const Frame& frame, Grid height_m, const Grid& hollows, Seed seed) {
  const float scale = height_scale(frame.cell_m());
  const auto map = [&](const auto& value) {
    return tabulate(height_m.width(), height_m.height(), value);
  };
  Shape shape{.edge_share = 1};
  shape.shore_cells = signed_distance(map([&](int x, int y) {
    return hollows(x, y) > 0 ? std::max(1.F, height_m(x, y)) : height_m(x, y);
  }));
  const Grid usual_m = usual_rise_m(height_m);
  shape.uplift = map([&](int x, int y) { return std::min(1.2F, usual_m(x, y) / (600 * scale)); });
  const Grid rock = pixel_noise(height_m.rect(), 60, seed);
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

/// The part of erosion's `cut_m` that a heightmap leaves room for: it has no broad forms, and is
/// no bolder than the slopes between the heightmap's own pixels suggest.
Grid invented_relief_m(const Grid& given_m, const Grid& cut_m, float cells_per_px) {
  const int columns = given_m.width();
  const int rows = given_m.height();
  if (cells_per_px <= 1) return {columns, rows};
  // Cutting off at the pixel itself would give all valleys one width, like the folds of a brain.
  constexpr float kBroadPx = 4;
  const auto broad = [&](const Grid& grid) {
    const auto fewer = [&](int cells) {
      return 1 + static_cast<int>(static_cast<float>(cells) / (kBroadPx * cells_per_px));
    };
    return resized(resized(grid, fewer(columns), fewer(rows)), columns, rows);
  };
  const Grid broad_m = broad(cut_m);
  const Grid usual_cut_m = blurred(
      tabulate(columns, rows, [&](int x, int y) { return std::abs(cut_m(x, y) - broad_m(x, y)); }),
      6);
  const Grid usual_m = usual_rise_m(given_m);
  return tabulate(columns, rows, [&](int x, int y) {
    const float room_m = 0.25F * cells_per_px * usual_m(x, y) + 0.015F * std::abs(given_m(x, y));
    return (cut_m(x, y) - broad_m(x, y)) * std::min(1.F, room_m / (usual_cut_m(x, y) + 1e-6F));
  });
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
  const Grid fine_m = invented_relief_m(given_m, cut_m, cells_per_px);
  return per_node(mesh, [&](int x, int y, int /*node*/) {
    const float height_m = given_m(x, y);
    if (height_m <= 0) return height_m;
    return std::max(0.1F * height_m, height_m + blend(fine_m(x, y), cut_m(x, y), erosion));
  });
}

void find_flow(Watershed& land, const Shape& shape, const std::vector<float>& ground_m) {
  Bedrock bedrock = bedrock_of(land, shape);
  for (int node = 0; node < land.mesh.size(); ++node) {
    if (land.is_land(node)) bedrock.height_m[node] = ground_m[node];
  }
  land.flow = route(land.mesh, bedrock.height_m, bedrock.is_outlet);
}

void map_given_waters(Base& base, const Watershed& land, const std::vector<Lake>& lakes,
                      const Grid& hollows) {
  base.plain = base.lakes = Grid(hollows.width(), hollows.height());
  map_lakes(base, land, lakes);
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) base.lakes(land.mesh.column(node), land.mesh.row(node)) = 1;
  }
  base.lakes = blurred(base.lakes, 1);
  for_each_pixel(hollows.rect(), [&](int x, int y) {
    if (hollows(x, y) > 0 && base.water_level_m(x, y) == 0) base.water_level_m(x, y) = kNoWaterM;
  });
  base.shore_px = given_shore_px(base, base.ground_m, -1, base.ground_m.rect());
}

}  // namespace

Base import_base(const Frame& frame, Grid height_m, float erosion, const BaseParams& params,
                 Seed seed) {
  const auto source = std::make_shared<const Source>(frame, std::move(height_m));
  Base base{frame, seed, params.water};
  const PixelRect cells{0, 0, frame.columns(), frame.rows()};
  const Grid hollows = inland_hollows(*source, frame);
  Shape shape = shape_of(frame, source->heights_m(kCellLevel, cells), hollows, seed["rock"]);
  Watershed land{Mesh(cells, seed["mesh"])};
  land.shore_cells =
      per_node(land.mesh, [&](int x, int y, int) { return shape.shore_cells(x, y); });

  base.ground_m = source->heights_m(-1, {0, 0, 2 * cells.width, 2 * cells.height});
  std::vector<float> ground_m;
  if (erosion == 0 && source->pixel_m() <= frame.cell_m()) {
    base.source = source;
    ground_m = seek_valleys(land.mesh, *source, shape.height_m);
    land.shore_cells = per_node(land.mesh, [&](int x, int y, int node) {
      const bool is_sea = ground_m[node] <= 0 && hollows(x, y) == 0;
      return is_sea ? std::min(land.shore_cells[node], 0.F)
                    : std::max(land.shore_cells[node], 0.01F);
    });
  } else {
    ground_m = eroded_heights(land, shape, base, params, *source, erosion);
    shape.height_m = tabulate(cells.width, cells.height,
                              [&](int x, int y) { return ground_m[land.mesh.node_at(x, y)]; });
  }
  parallel_pair([&] { find_flow(land, shape, ground_m); },
                [&] {
                  // To the weather, any water is sea.
                  base.climate =
                      make_climate(frame, shape.height_m, signed_distance(shape.height_m),
                                   params.climate, seed["climate"]);
                });

  const WaterBudget budget(base, land);
  const std::vector<float> readiness(land.mesh.size(), base.water.lake_amount);
  const std::vector<Lake> lakes = fill_hollows(
      land, ground_m, {readiness, budget.runoff_m3s, budget.thirst_m3s, budget.aridity},
      most_lake_nodes(base));
  if (base.source == nullptr) {
    ease_courses(land);
    const Grid given_m = base.ground_m;
    draw_land(base.ground_m, land.mesh, shape.height_m);
    // The triangles would give the coast corners.
    for_each_pixel(given_m.rect(), [&](int x, int y) {
      base.ground_m(x, y) =
          given_m(x, y) <= 0 ? given_m(x, y) : std::max(base.ground_m(x, y), 0.1F * given_m(x, y));
    });
  }
  map_given_waters(base, land, lakes, hollows);
  base.reaches =
      base_reaches(land, discharges_m3s(land, budget.runoff_m3s, budget.rain_mm, base.water),
                   static_cast<float>(frame.cell_m()), base.water);
  describe_land(base, shape, shape.height_m);
  return base;
}

}  // namespace terrane
