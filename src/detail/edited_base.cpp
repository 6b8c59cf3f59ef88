#include "detail/edited_base.hpp"

#include "detail/base_editor.hpp"
#include "detail/edited_rivers.hpp"
#include "flow/raster.hpp"
#include "water/courses.hpp"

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

}  // namespace

Base BaseEditor::run(std::span<const Placed> marks) && {
  move_coasts();
  survey_nodes();
  std::vector<Canon> drawn = canons_among(marks, base_.frame, base_.seed["rivers"]);
  keep_deltas(drawn);
  Canons canons(land_.mesh, work_.upheaval.is_outlet, std::move(drawn));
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

void BaseEditor::drain(Canons& canons) {
  // Levels that show a heightmap carve no valleys, so deep cuts would stay as lumps between nodes.
  const bool is_given = base_.source != nullptr && base_.source->supplies(1);
  incise(land_, work_, static_cast<float>(base_.frame.cell_m()), scale_, is_given ? 0.15F : 1);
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

void BaseEditor::report(const Canons& canons, std::span<const Placed> marks) {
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
    if (canon.loop_at)
      base_.conflicts.push_back({mark.id, to_world(*canon.loop_at),
                                 "the river crosses itself here, so its loop is left out"});
    if (canon.cut_short)
      base_.conflicts.push_back(
          {mark.id, to_world(canon.line.back()),
           "the river leaves the world or meets a longer one here, and goes no further"});
  }
}

Base edit_base(const Base& natural, std::span<const Placed> marks, Forms& forms) {
  return BaseEditor(natural, replayed(natural, marks, forms)).run(marks);
}

}  // namespace terrane
