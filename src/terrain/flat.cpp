#include "terrain/flat.hpp"

#include "terrain/coast.hpp"
#include "terrain/relief.hpp"

namespace terrane {

Shape flat_shape(const Frame& frame, const FlatParams& params, Seed seed) {
  const Sheet sheet(frame, seed);
  const bool is_sea = params.height_m < 0;
  const Grid none(frame.columns(), frame.rows());
  const Sheet bent = sheet.warped("swell warp", {500, 4, 0.55F}, 70);
  const Grid swells = bent.noise("swells", {800, 6, 0.66F});
  // The swells never reach sea level, so a low plain has no ponds of sea, and a shallow sea no
  // land.
  const float clearance_m = std::max(0.5F, std::abs(params.height_m));
  const float wanted_m = params.texture * height_scale(frame.cell_m()) * (is_sea ? 130.F : 22.F);
  const float swell_m = wanted_m * clearance_m / (clearance_m + 2.2F * wanted_m);

  Shape shape{.uplift = none, .basins = none, .crags = none, .edge_share = 1};
  shape.shore_cells = shore_distance(Grid(none.width(), none.height(), is_sea ? -1 : 1));
  shape.rockiness = rockiness_of(sheet, none, params.fracture);
  shape.height_m = sheet.map([&](int x, int y) {
    // A slight dome lets the rivers out without ponding.
    const Vec2 at = sheet.at(x, y);
    const float dome =
        (1 - square(at.x / sheet.half_size.x)) * (1 - square(at.y / sheet.half_size.y));
    const float unevenness = is_sea ? swells(x, y) : 0.6F * swells(x, y) + 1.6F * (dome - 0.44F);
    return (is_sea ? -clearance_m : clearance_m) + swell_m * std::clamp(unevenness, -2.F, 2.F);
  });
  return shape;
}

}  // namespace terrane
