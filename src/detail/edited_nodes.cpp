// What the marks have done to each node of the base's mesh.
#include "detail/base_editor.hpp"
#include "detail/level.hpp"

namespace terrane {

void BaseEditor::survey_node(int x, int y, int node) {
  const float change_m = at_node(change_m_, node);
  const float calm = at_node(clay_.calm, node);
  const float ground_m = at_node(clay_.ground_m, node);
  const float was_px = at_node(old_shore_px_, node);
  const float shore_px = at_node(base_.shore_px, node);
  const bool by_lake = base_.water_level_m(x, y) != 0;
  const bool is_filled_fjord = old_.shore_cells[node] == 0 && change_m > 0 && ground_m > 0 &&
                               at_node(clay_.smoothed_m, node) == 0;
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
  work_.raised_m[node] = std::max(0.F, ground_m - std::max(0.F, old_m)) * saturate(1 - 1.2F * calm);
  if (work_.raised_m[node] < 0.01F) work_.raised_m[node] = 0;
  work_.wear[node] = at_node(clay_.wear, node) * (1 - calm);
  if (calm > 0.5F) work_.holds[node] = Handiwork::kDry;
  if (at_node(sunken_, node) > 0.3F) work_.holds[node] = Handiwork::kSunken;
  if (at_node(clay_.basin, node) > 0.3F) work_.holds[node] = Handiwork::kWanted;
}

void BaseEditor::survey_nodes() {
  const Mesh& mesh = old_.mesh;
  const std::vector<std::uint8_t> no(mesh.size());
  const std::vector<float> zero(mesh.size());
  Grid lumps(mesh.columns(), mesh.rows());
  for (int octave = 0; octave < 4; ++octave)
    add_noise(lumps, Axes::of(lumps.rect()), 36 >> octave,
              0.9F - 0.18F * static_cast<float>(octave), base_.seed["lumps"][octave]);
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
}

/// A delta keeps its arms until one of them is buried or drowned, or meets a drawn river.
void BaseEditor::keep_deltas(const std::vector<Canon>& canons) {
  base_.deltas.clear();
  const std::vector<Delta>& deltas = natural_.drainage->deltas;
  for (std::size_t i = 0; i < deltas.size(); ++i) {
    const bool is_lost = std::ranges::any_of(deltas[i].nodes, [&](const Delta::Node& at) {
      const auto meets = [&](Vec2 point) {
        return length_squared(point - old_.mesh.position(at.node)) < square(1.3F * kCellPixels);
      };
      return std::ranges::any_of(
                 canons,
                 [&](const Canon& canon) { return std::ranges::any_of(canon.line, meets); }) ||
             land_.is_land(at.node) != old_.is_land(at.node) ||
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

}  // namespace terrane
