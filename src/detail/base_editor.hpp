// The steps of `edit_base`, and the state that they share.
#pragma once

#include "detail/base.hpp"
#include "terrain/clay.hpp"
#include "terrain/relief.hpp"
#include "water/canon.hpp"
#include "water/reworking.hpp"

namespace terrane {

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

  Base run(std::span<const Placed> marks) &&;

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

  [[nodiscard]] ByteGrid drowned_land();
  void move_coasts();
  void survey_node(int x, int y, int node);
  void survey_nodes();
  void keep_deltas(const std::vector<Canon>& canons);
  void renew_climate();
  void drain(Canons& canons);
  void cut_valleys();
  [[nodiscard]] std::vector<Lake> fill_hollows();
  [[nodiscard]] std::vector<Lake> lakes_without_drawn_rivers();
  void keep_on_the_way(std::vector<Lake>& lakes, const Canons& canons);
  void sink_wanted_lakes();
  void bury_pools();
  void level_joined_waters();
  void flood(const std::vector<Lake>& lakes);
  void describe_land();
  void report(const Canons& canons, std::span<const Placed> marks);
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

}  // namespace terrane
