// Where an edited base's seas and lakes lie.
#include "core/distance.hpp"
#include "detail/base_editor.hpp"
#include "detail/level.hpp"
#include "detail/moved_shores.hpp"

namespace terrane {

/// Land that has sunk below sea level is sea if it reaches the sea, or the user asked for that.
/// Otherwise it is a lake's bed.
ByteGrid BaseEditor::drowned_land() {
  const auto has_sunk = [&](int x, int y) {
    return clay_.ground_m(x, y) <= 0 && natural_.ground_m(x, y) > 0;
  };
  const auto was_sea = [&](int x, int y) {
    return natural_.shore_px(x, y) <= 0 && old_level_m(x, y) == 0;
  };
  // A low shore's ground may lie just under the sea already. Smoothing it is no reason to drown it.
  const auto is_dug = [&](int x, int y) {
    constexpr float kRoundingM = 0.01F;
    return change_m_(x, y) < 0 && change_m_(x, y) + clay_.smoothed_m(x, y) < -kRoundingM;
  };
  const Regions lows = positive_regions(pixels([&](int x, int y) {
    return has_sunk(x, y) || (is_dug(x, y) && clay_.ground_m(x, y) <= 0 && !was_sea(x, y)) ? 1.F
                                                                                           : 0.F;
  }));
  std::vector<std::uint8_t> is_sea(lows.count);
  const PixelRect all = change_m_.rect();
  for_each_pixel(all, [&](int x, int y) {
    if (lows.index(x, y) < 0) return;
    if (old_.shore_cells[old_.mesh.node_at(x / 2, y / 2)] < 2.5F || clay_.basin(x, y) < 0 ||
        !overlap(all.grown(-1), {x, y, 1, 1}))
      is_sea[lows.index(x, y)] = 1;
  });
  ByteGrid drowned(all.width, all.height);
  sunken_ = Grid(all.width, all.height);
  for_each_pixel(all, [&](int x, int y) {
    if (lows.index(x, y) < 0) return;
    if (is_sea[lows.index(x, y)] != 0)
      drowned(x, y) = 1;
    else if (has_sunk(x, y))
      sunken_(x, y) = 1;
  });
  return drowned;
}

void BaseEditor::move_coasts() {
  // Tiles read no further, and a step from far beyond would ring when it is doubled.
  base_.shore_px = old_shore_px_ =
      pixels([&](int x, int y) { return std::clamp(natural_.shore_px(x, y), -kFarPx, kFarPx); });
  ByteGrid flipped = drowned_land();
  Grid level_m = pixels([&](int x, int y) { return flipped(x, y) != 0 ? 0 : old_level_m(x, y); });
  for_each_pixel(flipped.rect(), [&](int x, int y) {
    if (flipped(x, y) != 0) {
      for_each_pixel(PixelRect{x / 2, y / 2, 1, 1}.grown(2).clipped(base_.water_level_m.rect()),
                     [&](int u, int v) {
                       if (natural_.shore_px(2 * u, 2 * v) > 2 || clay_.ground_m(2 * u, 2 * v) <= 0)
                         base_.water_level_m(u, v) = 0;
                     });
    }
    if (natural_.shore_px(x, y) > 0) return;
    // Smoothing keeps a pixel's side of the sea, but may lift a lake's bed.
    const bool lifted = change_m_(x, y) > 0 && clay_.ground_m(x, y) > level_m(x, y) &&
                        (natural_.ground_m(x, y) <= level_m(x, y) ||
                         change_m_(x, y) > 100 * scale_ * (1 + 10 * clay_.calm(x, y)));
    flipped(x, y) = lifted && flipped(x, y) == 0 ? 1 : 0;
  });
  move_shores(base_.shore_px, clay_.ground_m, level_m, flipped);
}

/// Valleys are cut after a lake is painted, so its bed is sunk again below the lowest of its rim.
void BaseEditor::sink_wanted_lakes() {
  if (range_of(clay_.basin).most <= 0) return;
  const Mesh& mesh = land_.mesh;
  const Regions basins = positive_regions(cells([&](int x, int y) {
    return work_.holds[mesh.node_at(x, y)] == Handiwork::kWanted &&
                   land_.is_land(mesh.node_at(x, y))
               ? 1.F
               : 0.F;
  }));
  const auto basin_of = [&](int node) { return basins.index(mesh.column(node), mesh.row(node)); };
  std::vector<float> rims_m(basins.count, std::numeric_limits<float>::max());
  for (int node = 0; node < mesh.size(); ++node) {
    if (basin_of(node) < 0) continue;
    mesh.for_each_neighbour(node, [&](int near) {
      if (basin_of(near) < 0)
        rims_m[basin_of(node)] = std::min(rims_m[basin_of(node)], land_.level_m[near]);
    });
  }
  for (int node = 0; node < mesh.size(); ++node) {
    if (basin_of(node) < 0) continue;
    const float bed_m = rims_m[basin_of(node)] - 30 * scale_;
    land_.level_m[node] = std::min(land_.level_m[node], bed_m);
    for_each_pixel({2 * mesh.column(node), 2 * mesh.row(node), 2, 2}, [&](int x, int y) {
      if (clay_.basin(x, y) > 0) base_.ground_m(x, y) = std::min(base_.ground_m(x, y), bed_m);
    });
  }
}

void BaseEditor::flood(const std::vector<Lake>& lakes) {
  const Mesh& mesh = land_.mesh;
  ByteGrid flipped(change_m_.width(), change_m_.height());
  Grid level_m(change_m_.width(), change_m_.height());
  const auto mark_level = [&](const Lake& lake, int node, int radius) {
    mesh.for_each_within(node, radius, [&](int near) {
      const bool is_others =
          land_.shore_cells[near] <= 1 ||
          (radius > 0 && at_node(base_.shore_px, near) < 2 * static_cast<float>(radius) - 1);
      if (radius == 0 || !is_others)
        base_.water_level_m(mesh.column(near), mesh.row(near)) = lake.level_m;
    });
  };
  for (int radius = kLakeSpacingCells; radius >= 0; --radius) {
    for (const Lake& lake : lakes) {
      for (const int node : lake.nodes) mark_level(lake, node, radius);
    }
  }
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) {
      const Vec2 at = mesh.position(node) * 0.5F;
      for_each_pixel(Segment{at, at}.bounds(2).clipped(flipped.rect()), [&](int x, int y) {
        // Beyond the outlet the ground is lower still, and dry.
        const bool is_held = land_.level_m[mesh.node_at(x / 2, y / 2)] >= lake.level_m &&
                             base_.water_level_m(x / 2, y / 2) == lake.level_m;
        if (!is_held || base_.ground_m(x, y) >= lake.level_m ||
            length(pixel_centre(x, y) - at) > 2.6F)
          return;
        level_m(x, y) = lake.level_m;
        flipped(x, y) = base_.shore_px(x, y) > 0 ? 1 : 0;
      });
    }
  }
  move_shores(base_.shore_px, base_.ground_m, level_m, flipped);
  bury_pools();
  level_joined_waters();
  base_.lake_count += static_cast<int>(lakes.size());
}

}  // namespace terrane
