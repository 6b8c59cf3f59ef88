// An edited base's climate, and the kind of country that its tiles grow.
#include "detail/base_editor.hpp"
#include "detail/base_steps.hpp"
#include "terrain/mending.hpp"

namespace terrane {

void BaseEditor::renew_climate() {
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

/// Each field changes by the difference that the edits make, which is exactly 0 beyond them.
void BaseEditor::describe_land() {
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
  base_.moved =
      pixels([&](int x, int y) { return base_.shore_px(x, y) != old_shore_px_(x, y) ? 1.F : 0.F; });
  base_.calm = std::move(clay_.calm);
}

}  // namespace terrane
