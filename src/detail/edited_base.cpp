#include "detail/edited_base.hpp"

#include "core/distance.hpp"
#include "detail/base_steps.hpp"
#include "detail/edited_rivers.hpp"
#include "detail/level.hpp"
#include "detail/moved_shores.hpp"
#include "flow/raster.hpp"
#include "terrain/mending.hpp"
#include "terrain/relief.hpp"
#include "water/courses.hpp"
#include "water/reworking.hpp"

namespace terrane {
namespace {

constexpr float kLakeThirstMm = 900;

Clay replayed(const Base& natural, std::span<const Placed> marks, Forms& forms) {
  const Grid none(natural.ground_m.width(), natural.ground_m.height());
  Clay clay{axes_of(natural.frame, -1, none.rect()),
            natural.frame.pixel_m(-1),
            natural.seed["marks"],
            natural.ground_m,
            none,
            none,
            none,
            none,
            none,
            none};
  Forms used;
  Replay replay(clay, &used);
  for (const Placed& placed : marks) {
    if (placed.level >= 0) continue;
    if (placed.mark->family() == Family::kFeature) used.insert(forms.extract(placed.mark->id));
    replay.add(*placed.mark, placed.path, [&] { return anchor_on(clay, *placed.mark); });
  }
  replay.settle();
  forms = std::move(used);
  return clay;
}

/// Pixels here are the base's own, two to a cell.
class BaseEditor {
 public:
  BaseEditor(const Base& natural, Clay clay)
      : natural_(natural),
        old_(natural.drainage->land),
        clay_(std::move(clay)),
        base_(natural),
        land_(old_),
        scale_(height_scale(natural.frame.cell_m())),
        change_m_(
            pixels([&](int x, int y) { return clay_.ground_m(x, y) - natural.ground_m(x, y); })) {}

  Base run(std::span<const Placed> marks) && {
    move_coasts();
    survey_nodes();
    Canons canons(land_.mesh, work_.upheaval.is_outlet,
                  canons_among(marks, base_.frame, base_.seed["rivers"]));
    work_.upheaval.captors = canons.captors(land_.mesh.size());
    parallel_pair([&] { renew_climate(); }, [&] { drain(canons); });
    for (const Placed& placed : marks) {
      if (placed.tool() == Tool::kDrySpring)
        base_.dry_springs.push_back({placed.path[0], placed.mark->radius_m});
    }
    parallel_pair([&] { renew_reaches(base_, natural_, land_, deltas_, canons); },
                  [&] { describe_land(); });
    report(canons, marks);
    return std::move(base_);
  }

 private:
  template <class Value>
  [[nodiscard]] Grid pixels(const Value& value) const {
    return tabulate(natural_.ground_m.width(), natural_.ground_m.height(), value);
  }
  template <class Value>
  [[nodiscard]] Grid cells(const Value& value) const {
    return tabulate(old_.mesh.columns(), old_.mesh.rows(), value);
  }
  [[nodiscard]] float at_node(const Grid& grid, int node) const {
    return grid.sample(old_.mesh.position(node) * 0.5F);
  }
  [[nodiscard]] float old_level_m(int x, int y) const {
    return natural_.water_level_m(x / 2, y / 2);
  }

  /// Land that has sunk below sea level is sea if it reaches the sea, or the user asked for that.
  /// Otherwise it is a lake's bed.
  [[nodiscard]] ByteGrid drowned_land() {
    const auto has_sunk = [&](int x, int y) {
      return clay_.ground_m(x, y) <= 0 && natural_.ground_m(x, y) > 0;
    };
    const auto was_sea = [&](int x, int y) {
      return natural_.shore_px(x, y) <= 0 && old_level_m(x, y) == 0;
    };
    const Regions lows = positive_regions(pixels([&](int x, int y) {
      return has_sunk(x, y) || (change_m_(x, y) < 0 && clay_.ground_m(x, y) <= 0 && !was_sea(x, y))
                 ? 1.F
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

  void move_coasts() {
    // Tiles read no further, and a step from far beyond would ring when it is doubled.
    base_.shore_px = old_shore_px_ =
        pixels([&](int x, int y) { return std::clamp(natural_.shore_px(x, y), -kFarPx, kFarPx); });
    ByteGrid flipped = drowned_land();
    Grid level_m = pixels([&](int x, int y) { return flipped(x, y) != 0 ? 0 : old_level_m(x, y); });
    for_each_pixel(flipped.rect(), [&](int x, int y) {
      if (flipped(x, y) != 0) {
        for_each_pixel(
            PixelRect{x / 2, y / 2, 1, 1}.grown(2).clipped(base_.water_level_m.rect()),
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

  void survey_node(int x, int y, int node) {
    const float change_m = at_node(change_m_, node);
    const float calm = at_node(clay_.calm, node);
    const float ground_m = at_node(clay_.ground_m, node);
    const float was_px = at_node(old_shore_px_, node);
    const float shore_px = at_node(base_.shore_px, node);
    const bool by_lake = base_.water_level_m(x, y) != 0;
    const bool is_filled_fjord =
        old_.shore_cells[node] == 0 && change_m > 0 && ground_m > 0 && calm == 0;
    const bool shore_moved = shore_px != was_px && !by_lake;
    if (is_filled_fjord || (shore_moved && (old_.shore_cells[node] != 0 || shore_px < 0)))
      land_.shore_cells[node] =
          shore_px > 0 && was_px > 0 ? std::max(0.1F, shore_px / 2) : shore_px / 2;
    const bool in_lake =
        by_lake && shore_px < 2 && old_.level_m[node] == base_.water_level_m(x, y) &&
        ground_m < old_.level_m[node] + std::max(0.F, ground_m - change_m - old_.level_m[node]) + 1;
    const bool sides_differ = land_.is_land(node) != old_.is_land(node);
    const bool worked = change_m != 0 || calm != 0 || at_node(clay_.wear, node) > 0;
    const bool touched = shore_moved || sides_differ || (worked && land_.is_land(node) && !in_lake);
    work_.upheaval.touched[node] = touched ? 1 : 0;
    const bool is_open_sea = land_.shore_cells[node] * kCellPixels < -kSafeOffshorePx;
    const bool was_outlet = old_.flow.receivers[node] == kNoNode;
    const bool is_still_fjord = was_outlet && land_.shore_cells[node] == 0;
    work_.upheaval.is_outlet[node] =
        old_.mesh.on_border(node) || is_still_fjord || (touched ? is_open_sea : was_outlet) ? 1 : 0;
    if (in_lake) work_.holds[node] = Handiwork::kOldLake;
    if (!land_.is_land(node) && touched) work_.ground_m[node] = 0;
    if (!land_.is_land(node) || in_lake || !(worked || sides_differ)) return;

    const float old_m = at_node(natural_.ground_m, node);
    const float own_m =
        old_.is_land(node) && was_px > 0 ? (old_.level_m[node] - old_m) * (1 - calm) : 0;
    work_.ground_m[node] = std::max(ground_m + own_m, std::min(ground_m, 0.1F * ground_m));
    if (old_.mesh.on_border(node))
      work_.ground_m[node] = std::max(0.F, std::min(old_.level_m[node], work_.ground_m[node]));
    work_.raised_m[node] = std::max(0.F, ground_m - std::max(0.F, old_m)) * (1 - calm);
    if (work_.raised_m[node] < 0.01F) work_.raised_m[node] = 0;
    work_.wear[node] = at_node(clay_.wear, node) * (1 - calm);
    if (calm > 0.5F) work_.holds[node] = Handiwork::kDry;
    if (at_node(sunken_, node) > 0.3F) work_.holds[node] = Handiwork::kSunken;
    if (at_node(clay_.basin, node) > 0.3F) work_.holds[node] = Handiwork::kWanted;
  }

  void survey_nodes() {
    const Mesh& mesh = old_.mesh;
    const std::vector<std::uint8_t> no(mesh.size());
    const std::vector<float> zero(mesh.size());
    Grid lumps(mesh.columns(), mesh.rows());
    add_noise(lumps, Axes::of(lumps.rect()), 9, 0.7F, base_.seed["lumps"][0]);
    add_noise(lumps, Axes::of(lumps.rect()), 4, 0.7F, base_.seed["lumps"][1]);
    work_.upheaval.touched = work_.upheaval.is_outlet = no;
    work_.ground_m = old_.level_m;
    work_.raised_m = work_.wear = zero;
    work_.lumps = per_node(mesh, [&](int x, int y, int) { return lumps(x, y); });
    work_.holds.resize(mesh.size());
    parallel_for_each_pixel(lumps.rect(),
                            [&](int x, int y) { survey_node(x, y, mesh.node_at(x, y)); });
    // A small new sea has no open water, so its rivers end at its middle.
    for (int node = 0; node < mesh.size(); ++node) {
      if (work_.upheaval.touched[node] == 0 || land_.shore_cells[node] > -0.3F ||
          at_node(clay_.basin, node) >= 0)
        continue;
      bool deepest = true;
      mesh.for_each_neighbour(node, [&](int near) {
        deepest = deepest && land_.shore_cells[near] >= land_.shore_cells[node];
      });
      if (deepest) work_.upheaval.is_outlet[node] = 1;
    }
    keep_deltas();
  }

  /// A delta keeps its arms until one of them is buried or drowned.
  void keep_deltas() {
    base_.deltas.clear();
    const std::vector<Delta>& deltas = natural_.drainage->deltas;
    for (std::size_t i = 0; i < deltas.size(); ++i) {
      const bool is_lost = std::ranges::any_of(deltas[i].nodes, [&](const Delta::Node& at) {
        return land_.is_land(at.node) != old_.is_land(at.node) ||
               work_.raised_m[at.node] > 15 * scale_;
      });
      for (const Delta::Node& at : deltas[i].nodes) {
        work_.upheaval.touched[at.node] = is_lost ? 1 : 0;
        work_.upheaval.is_outlet[at.node] =
            !is_lost || land_.shore_cells[at.node] * kCellPixels < -kSafeOffshorePx ? 1 : 0;
        if (is_lost && land_.is_land(at.node)) continue;
        work_.ground_m[at.node] = is_lost ? 0 : old_.level_m[at.node];
        work_.raised_m[at.node] = work_.wear[at.node] = 0;
      }
      if (is_lost) continue;
      deltas_.push_back(deltas[i]);
      base_.deltas.push_back(natural_.deltas[i]);
    }
  }

  void renew_climate() {
    const Drainage& drainage = *natural_.drainage;
    const Grid change_m = halved(change_m_);
    const Grid rain_mm = halved(clay_.rain_mm);
    const Grid shore = cells([&](int x, int y) {
      const int node = old_.mesh.node_at(x, y);
      return land_.is_land(node) == old_.is_land(node) ? drainage.shore_cells(x, y)
                                                       : land_.shore_cells[node];
    });
    Climate& climate = base_.climate = make_climate(
        base_.frame, cells([&](int x, int y) { return drainage.height_m(x, y) + change_m(x, y); }),
        shore, natural_.climate.params, base_.seed["climate"]);
    for_each_pixel(rain_mm.rect(), [&](int x, int y) {
      constexpr float kRunoffShare = 0.6F;
      climate.rain_mm(x, y) += rain_mm(x, y);
      climate.runoff_mm(x, y) += kRunoffShare * rain_mm(x, y);
      base_.shaping_rain_mm(x, y) += rain_mm(x, y);
      base_.shaping_runoff_mm(x, y) += kRunoffShare * rain_mm(x, y);
    });
  }

  void drain(Canons& canons) {
    incise(land_, work_, scale_);
    std::vector<std::uint8_t> pinned(land_.mesh.size());
    for (const Canon& canon : canons.all()) {
      work_.holds[canon.exit] = Handiwork::kDry;
      pinned[canon.exit] = 1;
    }
    for (int node = 0; node < land_.mesh.size(); ++node) {
      if (work_.upheaval.captors[node] != kNoNode)
        land_.mesh.for_each_within(node, 1, [&](int near) { pinned[near] = 1; });
    }
    land_.area_cells = accumulate(land_.flow, std::vector<float>(land_.mesh.size(), 1));
    ease_courses(land_, [&](int node) {
      return pinned[node] == 0 && work_.upheaval.touched[node] != 0 &&
             land_.flow.receivers[node] != old_.flow.receivers[node];
    });
    Grid cut_m(change_m_.width(), change_m_.height());
    draw_land(cut_m, land_.mesh, cells([&](int x, int y) {
                const int node = land_.mesh.node_at(x, y);
                return work_.ground_m[node] - land_.level_m[node];
              }));
    base_.ground_m = pixels([&](int x, int y) {
      const float ground_m = clay_.ground_m(x, y);
      return cut_m(x, y) > 0 && ground_m > 0 ? std::max(ground_m - cut_m(x, y), 0.15F * ground_m)
                                             : ground_m;
    });
    sink_wanted_lakes();
    canons.settle(land_.level_m, base_.ground_m);
    canons.notch_banks(land_);
    const float cell_km2 = square(static_cast<float>(base_.frame.cell_m() / 1000));
    flood(dam_lakes(land_, work_,
                    per_node(land_.mesh,
                             [&](int x, int y, int) {
                               return discharge_m3s(cell_km2, natural_.shaping_runoff_mm(x, y));
                             }),
                    discharge_m3s(cell_km2, kLakeThirstMm), scale_));
  }

  /// Valleys are cut after a lake is painted, so its bed is sunk again below the lowest of its rim.
  void sink_wanted_lakes() {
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

  void flood(const std::vector<Lake>& lakes) {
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
    base_.lake_count += static_cast<int>(lakes.size());
  }

  /// Each field changes by the difference that the edits make, which is exactly 0 beyond them.
  void describe_land() {
    const auto cell_m = static_cast<float>(base_.frame.cell_m());
    const Grid old_m = halved(natural_.ground_m);
    const Grid new_m = halved(base_.ground_m);
    const auto usual_slopes = [&](const Grid& height_m) {
      // A new coast may drop straight to the deeps, which says nothing of the land behind it.
      const Grid eased_m =
          cells([&](int x, int y) { return std::max(height_m(x, y), 0.15F * height_m(x, y)); });
      return blurred(slopes_of(eased_m, cell_m), 1);
    };
    const Grid old_slope = usual_slopes(old_m);
    const Grid new_slope = usual_slopes(new_m);
    const Grid rough = halved(clay_.rough);
    const Grid calm = halved(clay_.calm);
    const Grid raised_m =
        blurred(cells([&](int x, int y) { return work_.raised_m[old_.mesh.node_at(x, y)]; }), 2);
    int gained = 0;
    for_each_pixel(old_m.rect(), [&](int x, int y) {
      // Smoothing is undone by roughening, so it must leave the memory of the old slopes.
      const float steeper = (new_slope(x, y) - old_slope(x, y)) * (1 - calm(x, y));
      const float natural = natural_.roughness(x, y);
      const float slope = std::max(0.2F * natural, natural + steeper);
      base_.roughness(x, y) = std::max(steeper == 0 ? natural : slope, rough(x, y));
      const float young = std::min(
          {1.2F, raised_m(x, y) / (3000 * scale_), new_slope(x, y) * cell_m / (350 * scale_)});
      float& ruggedness = base_.ruggedness(x, y);
      if (steeper < 0) ruggedness *= slope / (natural + 1e-9F);
      if (young > 0) ruggedness = std::max(ruggedness, young);
      const float kept = smoothstep(60 * scale_, 5 * scale_, std::abs(new_m(x, y) - old_m(x, y)));
      base_.plain(x, y) *= kept;
      base_.salt(x, y) *= kept;
      const int node = old_.mesh.node_at(x, y);
      if (land_.shore_cells[node] != old_.shore_cells[node])
        base_.inland_km(x, y) = land_.shore_cells[node] * cell_m / 1000;
      if (base_.frame.bounds().holds(base_.frame.cell_centre(x, y)))
        gained += (land_.is_land(node) ? 1 : 0) - (old_.is_land(node) ? 1 : 0);
    });
    base_.land_share +=
        static_cast<float>(gained * base_.frame.cell_m() * base_.frame.cell_m() /
                           (base_.frame.bounds().width() * base_.frame.bounds().height()));
    std::erase_if(base_.pools, [&](const Reach& pool) {
      const Vec2 at = (pool.line.from + pool.line.to) * 0.25F;
      return change_m_.sample(at) > 30 * scale_ && base_.ground_m.sample(at) > pool.to_level_m &&
             clay_.calm.sample(at) == 0;
    });
    base_.moved = pixels(
        [&](int x, int y) { return base_.shore_px(x, y) != old_shore_px_(x, y) ? 1.F : 0.F; });
    base_.calm = std::move(clay_.calm);
  }

  void report(const Canons& canons, std::span<const Placed> marks) {
    const double pixel_m = base_.frame.pixel_m(0);
    const auto to_world = [&](Vec2 at) {
      return base_.frame.to_world(at.x * pixel_m, at.y * pixel_m);
    };
    for (const Canon& canon : canons.all()) {
      const Mark& mark = *std::ranges::find(marks, canon.mark, [](const Placed& placed) {
                            return placed.mark->id;
                          })->mark;
      if (canon.is_drawn && canon.deepest_cut_m > least_conflict_m(static_cast<float>(pixel_m)))
        base_.conflicts.push_back(
            climb_conflict(mark, to_world(canon.deepest_at), canon.deepest_cut_m));
      if (canon.cut_short)
        base_.conflicts.push_back(
            {mark.id, to_world(canon.line.back()),
             "the river runs into itself or a longer one here, and goes no further"});
    }
  }

  const Base& natural_;
  const Watershed& old_;
  Clay clay_;
  Base base_;
  Watershed land_;
  float scale_;
  Grid change_m_;
  Grid sunken_;  // 1 on a lake's bed that has sunk below sea level
  Grid old_shore_px_;
  Handiwork work_;
  std::vector<Delta> deltas_;
};

}  // namespace

Base edit_base(const Base& natural, std::span<const Placed> marks, Forms& forms) {
  return BaseEditor(natural, replayed(natural, marks, forms)).run(marks);
}

}  // namespace terrane
