// How an edited base drains: its valleys, its lakes, and the levels of its drawn rivers.
#include "detail/base_editor.hpp"
#include "flow/raster.hpp"
#include "water/courses.hpp"

namespace terrane {

void BaseEditor::cut_valleys() {
  // Levels that show a heightmap carve no valleys, so deep cuts would stay as lumps between nodes.
  const bool is_given = base_.source != nullptr && base_.source->supplies(1);
  incise(land_, work_, static_cast<float>(base_.frame.cell_m()), scale_, is_given ? 0.15F : 1);
}

std::vector<Lake> BaseEditor::fill_hollows() {
  constexpr float kLakeThirstMm = 900;
  const float cell_km2 = square(static_cast<float>(base_.frame.cell_m() / 1000));
  const std::vector<float> runoff_m3s = per_node(land_.mesh, [&](int x, int y, int) {
    return discharge_m3s(cell_km2, natural_.shaping_runoff_mm(x, y));
  });
  return dam_lakes(land_, work_, runoff_m3s, discharge_m3s(cell_km2, kLakeThirstMm), scale_);
}

/// A drawn river takes the water of every hollow on its line, so these are found first.
std::vector<Lake> BaseEditor::lakes_without_drawn_rivers() {
  if (std::ranges::count(work_.upheaval.touched, 1) == 0) return {};
  std::vector<int> captors(land_.mesh.size(), kNoNode);
  std::swap(captors, work_.upheaval.captors);
  cut_valleys();
  sink_wanted_lakes();
  std::vector<Lake> lakes = fill_hollows();
  std::swap(captors, work_.upheaval.captors);
  land_.flow = old_.flow;
  return lakes;
}

/// The lakes that a drawn river meets, or runs on into, count as old ones. The rest are dropped.
void BaseEditor::keep_on_the_way(std::vector<Lake>& lakes, const Canons& canons) {
  std::vector<std::uint8_t> is_below(land_.mesh.size());
  for (const Canon& canon : canons.all()) {
    for (int node = canon.exit; node != kNoNode; node = land_.flow.receivers[node])
      is_below[node] = 1;
  }
  std::erase_if(lakes, [&](const Lake& lake) {
    return std::ranges::none_of(
        lake.nodes, [&](int node) { return work_.is_bank(node) || is_below[node] != 0; });
  });
  std::map<int, float> surfaces_m;
  for (const Lake& lake : lakes) {
    for (const int node : lake.nodes) {
      surfaces_m[node] = land_.level_m[node] = lake.level_m;
      work_.holds[node] = Handiwork::kOldLake;
    }
  }
  cut_outlets(land_, work_, surfaces_m);
}

void BaseEditor::drain(Canons& canons) {
  std::vector<Lake> lakes;
  if (!canons.all().empty()) lakes = lakes_without_drawn_rivers();
  cut_valleys();
  std::vector<std::uint8_t> pinned(land_.mesh.size());
  for (const Canon& canon : canons.all()) pinned[canon.exit] = 1;
  for (int node = 0; node < land_.mesh.size(); ++node) {
    if (work_.is_bank(node))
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
  keep_on_the_way(lakes, canons);
  canons.settle(land_, work_, base_.ground_m);
  std::ranges::move(fill_hollows(), std::back_inserter(lakes));
  flood(lakes);
}

}  // namespace terrane
