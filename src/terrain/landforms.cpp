#include "terrain/landforms.hpp"

namespace terrane {

Landforms landforms_of(const Sheet& sheet, const PlateForces& forces, const Grid& crust) {
  const Sheet bent = sheet.warped("upland warp", {600, 5, 0.58F}, 70);
  const Grid sutures = bent.noise("old sutures", {1700, 2, 0.35F});
  const Grid worn = sheet.noise("old ranges", {1100, 2});
  const Grid hills = bent.noise("hills", {620, 4, 0.55F});
  const Grid massifs = sheet.noise("massifs", {210, 3, 0.55F});
  Landforms landforms;
  landforms.uplift = sheet.map([&](int x, int y) {
    const float relief = 1 + 0.5F * massifs(x, y) + 0.34F * forces.grain(x, y);
    const float arc = 0.4F * forces.arc(x, y) * (1 - crust(x, y));
    const float old = 0.27F * bump(sutures(x, y) / 0.15F) * smoothstep(-0.1F, 0.45F, worn(x, y));
    const float shoulders = 0.6F * std::max(0.F, -forces.rift(x, y));
    const float ranges = std::max({forces.range(x, y), arc, old, shoulders});
    const float upland =
        ranges + 0.12F * smoothstep(-0.05F, 0.85F, hills(x, y)) * saturate(1 - ranges);
    return upland * std::max(0.2F, relief) * saturate(1 - forces.rift(x, y));
  });
  landforms.sag = sheet.map([&](int x, int y) { return saturate(forces.rift(x, y)); });
  landforms.seabed_m = sheet.map([&](int x, int y) {
    const float ridge = forces.ridge(x, y);
    const float swell = std::max(forces.arc(x, y), 0.6F * forces.range(x, y));
    return -4300 + 2500 * ridge + 2600 * swell - 3400 * forces.trench(x, y) + 330 * hills(x, y) +
           (40 + 330 * ridge) * forces.grain(x, y) + 50 * massifs(x, y);
  });
  return landforms;
}

}  // namespace terrane
