#include "terrain/tectonic.hpp"

#include "core/distance.hpp"
#include "terrain/coast.hpp"
#include "terrain/continents.hpp"
#include "terrain/landforms.hpp"

namespace terrane {
namespace {

/// 1 on continental crust, 0 on the ocean floor.
float crust_at(const Continents& continents, int x, int y) {
  return smoothstep(-260, -20, continents.inland_km(x, y));
}

/// Higher where land is likelier, in rough kilometres from the coast.
Grid landness(const Sheet& sheet, const Continents& continents, const PlateForces& forces,
              const Grid& rockiness, float fracture) {
  const Sheet bent = sheet.warped("coast warp", {420, 3, 0.5F}, 55);
  const Grid gulfs = bent.noise("gulfs", {900 * continents.scale(), 3, 0.62F});
  const Grid coves = bent.noise("coves", {150, 4, 0.66F});
  const Grid inlets = bent.noise("inlets", {520, 3, 0.45F});
  const Grid scatter = sheet.noise("archipelagos", {1000, 2});
  const Grid isles = bent.noise("isles", {135, 3, 0.55F});
  return sheet.map([&](int x, int y) {
    const float crust = crust_at(continents, x, y);
    const float inland = continents.inland_km(x, y);
    const float offshore = smoothstep(120, -80, inland);
    const float body =
        inland / (1 + std::abs(inland) / 430) + 215 * continents.scale() * gulfs(x, y);
    const float plates = 45 * forces.buoyancy(x, y) + forces.range(x, y) * (90 + 170 * crust) +
                         forces.arc(x, y) * (1 - crust) * (170 + 230 * isles(x, y)) -
                         std::max(0.F, forces.rift(x, y)) * 75 -
                         offshore * (forces.ridge(x, y) * 90 + forces.trench(x, y) * 120);
    const float archipelago = smoothstep(0.05F, 0.55F, scatter(x, y)) * offshore;
    const float broken = rockiness(x, y) * (46 * coves(x, y) - 60 * bump(inlets(x, y) / 0.16F)) +
                         std::min(fracture, 1.3F) * archipelago * (45 + 190 * isles(x, y));
    return body + plates + broken - 620 * continents.apart(x, y);
  });
}

}  // namespace

Shape tectonic_shape(const Frame& frame, const TectonicParams& params, Seed seed) {
  const Sheet sheet(frame, seed);
  const Continents continents = lay_out_continents(sheet, params.continents, params.land_share);
  const PlateForces forces =
      apply_plates(sheet, make_plates(sheet, params.plates, continents.centres));

  Shape shape;
  shape.rockiness = rockiness_of(sheet, forces.range, params.fracture);
  Landforms landforms;
  parallel_pair(
      [&] {
        Grid land = landness(sheet, continents, forces, shape.rockiness, params.fracture);
        flood(land, sheet, continents, params.land_share, 1);
        fill_puddles(land);
        shape.shore_cells = signed_distance(land);
      },
      [&] {
        landforms = landforms_of(
            sheet, forces, sheet.map([&](int x, int y) { return crust_at(continents, x, y); }));
      });
  raise_relief(shape, sheet, landforms, frame.cell_m(), params.relief);
  return shape;
}

}  // namespace terrane
