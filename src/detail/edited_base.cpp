#include "detail/edited_base.hpp"

#include <fmt/format.h>

#include "detail/base_editor.hpp"
#include "detail/edited_rivers.hpp"

namespace terrane {
namespace {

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

void BaseEditor::report(const Canons& canons, std::span<const Placed> marks) {
  const double pixel_m = base_.frame.pixel_m(0);
  const float least_m = least_conflict_m(static_cast<float>(pixel_m));
  const auto to_world = [&](Vec2 at) {
    return base_.frame.to_world(at.x * pixel_m, at.y * pixel_m);
  };
  for (const Canon& canon : canons.all()) {
    const Mark& mark = *std::ranges::find(marks, canon.mark, [](const Placed& placed) {
                          return placed.mark->id;
                        })->mark;
    if (canon.is_drawn && canon.deepest_cut_m > least_m)
      base_.conflicts.push_back(
          climb_conflict(mark, to_world(canon.deepest_at), canon.deepest_cut_m));
    if (const float step_m = land_.level_m[canon.exit] - canon.level_m.back();
        !canon.joins && step_m > least_m)
      base_.conflicts.push_back(
          {mark.id, to_world(canon.line.back()),
           fmt::format("the river ends {:.0f} m below the water that it runs on into", step_m)});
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
