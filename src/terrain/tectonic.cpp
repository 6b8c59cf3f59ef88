#include "terrain/tectonic.hpp"

#include "core/distance.hpp"
#include "terrain/continents.hpp"
#include "terrain/plates.hpp"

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

/// The value that `share` of the values exceed.
float level_under(std::vector<float>& values, float share) {
  if (values.empty()) return 0;
  const auto level = values.begin() + static_cast<std::ptrdiff_t>(
                                          (1 - share) * static_cast<float>(values.size() - 1));
  std::ranges::nth_element(values, level);
  return *level;
}

/// Lowers the field until `share` of the world lies above zero. Each continent first gets a sea
/// level of its own, so that none drowns because its noise happens to be low.
void flood(Grid& field, const Sheet& sheet, const Continents& continents, float share) {
  const auto for_each_sample = [&](const auto& visit) {
    for_each_pixel({0, 0, field.width() / 2, field.height() / 2}, [&](int column, int row) {
      const Vec2 at = sheet.at(2 * column, 2 * row);
      if (std::abs(at.x) < sheet.half_size.x && std::abs(at.y) < sheet.half_size.y)
        visit(2 * column, 2 * row);
    });
  };
  std::vector<std::vector<float>> own(continents.sizes.size());
  for_each_sample([&](int x, int y) { own[continents.nearest(x, y)].push_back(field(x, y)); });
  std::vector<float> levels(own.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    levels[i] = level_under(own[i], share * blend(continents.sizes[i], 1, share));
  }
  std::vector<float> all;
  for_each_sample(
      [&](int x, int y) { all.push_back(field(x, y) - levels[continents.nearest(x, y)]); });
  const float level = level_under(all, share);
  for_each_pixel(field.rect(),
                 [&](int x, int y) { field(x, y) -= levels[continents.nearest(x, y)] + level; });
}

/// Makes land of seas too small to be more than a lake.
void fill_puddles(Grid& field) {
  constexpr int kLeastSeaCells = 90;
  const Regions seas = positive_regions(
      tabulate(field.width(), field.height(), [&](int x, int y) { return -field(x, y); }));
  std::vector<int> sizes(seas.count);
  for_each_pixel(field.rect(), [&](int x, int y) {
    if (seas.index(x, y) >= 0) ++sizes[seas.index(x, y)];
  });
  for_each_pixel(field.rect(), [&](int x, int y) {
    const int sea = seas.index(x, y);
    if (sea >= 0 && sizes[sea] < kLeastSeaCells) field(x, y) = -field(x, y);
  });
}

Landforms landforms_of(const Sheet& sheet, const Continents& continents,
                       const PlateForces& forces) {
  const Sheet bent = sheet.warped("upland warp", {600, 5, 0.58F}, 70);
  const Grid sutures = bent.noise("old sutures", {1700, 2, 0.35F});
  const Grid worn = sheet.noise("old ranges", {1100, 2});
  const Grid hills = bent.noise("hills", {620, 4, 0.55F});
  const Grid massifs = sheet.noise("massifs", {210, 3, 0.55F});
  Landforms landforms;
  landforms.uplift = sheet.map([&](int x, int y) {
    const float relief = 1 + 0.5F * massifs(x, y) + 0.34F * forces.grain(x, y);
    const float arc = 0.4F * forces.arc(x, y) * (1 - crust_at(continents, x, y));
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

}  // namespace

Shape tectonic_shape(const Frame& frame, const TectonicParams& params, Seed seed) {
  const Sheet sheet(frame, seed);
  const Continents continents = lay_out_continents(sheet, params.continents, params.land_share);
  const PlateForces forces =
      apply_plates(sheet, make_plates(sheet, params.plates, continents.centres));

  Shape shape;
  const Grid rock = sheet.noise("rock", {640, 3, 0.6F});
  shape.rockiness = sheet.map([&](int x, int y) {
    const float hard = smoothstep(-0.45F, 0.45F, rock(x, y) + forces.range(x, y));
    return params.fracture * blend(0.34F, 1, hard);
  });
  Landforms landforms;
  parallel_pair(
      [&] {
        Grid land = landness(sheet, continents, forces, shape.rockiness, params.fracture);
        flood(land, sheet, continents, params.land_share);
        fill_puddles(land);
        shape.shore_cells = signed_distance(land);
      },
      [&] { landforms = landforms_of(sheet, continents, forces); });
  raise_relief(shape, sheet, landforms, frame.cell_m(), params.relief);
  return shape;
}

}  // namespace terrane
