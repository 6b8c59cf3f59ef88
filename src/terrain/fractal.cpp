#include "terrain/fractal.hpp"

#include "terrain/coast.hpp"
#include "terrain/seabed.hpp"

namespace terrane {
namespace {

constexpr float kUnitM = 2500;  // the height for which 1 in the field stands

/// The user's octaves, scaled so that their sum spreads as widely as one does.
Grid octaves_of(const Sheet& sheet, std::string_view purpose, const FractalParams& params) {
  constexpr float kFinestKm = 2.5F * Sheet::kCellKm;  // the base holds nothing finer
  Grid sum(sheet.x.width(), sheet.x.height());
  float wavelength = params.scale_km;
  float amplitude = 1;
  float variance = 0;
  for (int octave = 0; octave < params.octaves; ++octave) {
    const Grid layer = fractal_noise(sheet.x, sheet.y, {std::max(wavelength, kFinestKm)},
                                     sheet.seed[purpose][octave]);
    for_each_pixel(sum.rect(), [&](int x, int y) { sum(x, y) += amplitude * layer(x, y); });
    variance += square(amplitude);
    wavelength /= params.lacunarity;
    amplitude *= params.persistence;
  }
  const float scale = 1 / std::sqrt(variance);
  return sheet.map([&](int x, int y) { return scale * sum(x, y); });
}

/// Belts along the zero lines of a noise, sharp along their crests, which break off here and
/// there. 0 to 1.
Grid crests_of(const Sheet& bent, float scale_km) {
  const float size = std::clamp(scale_km, 400.F, 2200.F);
  const Sheet wavy = bent.warped("crest warp", {130, 3, 0.6F}, 17);
  const Grid lines = wavy.noise("crests", {1.35F * size, 3, 0.3F});
  const Grid spurs = wavy.noise("spurs", {0.3F * size, 2, 0.45F});
  const Grid breaks = bent.noise("breaks", {0.95F * size, 2});
  return bent.map([&](int x, int y) {
    const float belt = saturate(1 - std::abs(lines(x, y)) / 0.42F);
    const float spur = square(saturate(1 - std::abs(spurs(x, y)) / 0.5F));
    return smoothstep(-0.5F, 0.25F, breaks(x, y)) * belt * (0.25F + 0.6F * belt + 0.3F * spur);
  });
}

/// Above zero on land, in units of kUnitM.
Grid landness(const Sheet& sheet, const Sheet& bent, const Grid& noise, const Grid& crests,
              const Grid& rockiness, const FractalParams& params) {
  const Continents continents = lay_out_continents(sheet, params.continents, params.land_share);
  const Grid seaways = bent.noise("seaways", {1.7F * params.scale_km, 4, 0.42F});
  const Grid coves = bent.noise("coves", {140, 4, 0.68F});
  const Grid scatter = sheet.noise("archipelagos", {1000, 2});
  const Grid isles = bent.noise("isles", {150, 3, 0.6F});
  const float bias = params.continent_bias;
  Grid field = sheet.map([&](int x, int y) {
    const float inland = continents.inland_km(x, y);
    const float body =
        bias * (2 * inland / (330 + std::abs(inland)) - 0.6F * continents.apart(x, y));
    const float seaway = square(saturate(1 - std::abs(seaways(x, y)) / 0.2F));
    const float carved =
        params.ocean_carving * (0.75F * seaway + 2 * bias * continents.apart(x, y));
    const Vec2 at = sheet.at(x, y);
    const auto rim = [](float km, float half) {
      return square(saturate(1 - (half - std::abs(km)) / (0.4F * std::min(half, 1200.F))));
    };
    const float falloff = rim(at.x, sheet.half_size.x) + rim(at.y, sheet.half_size.y);
    // Offshore, drowned ranges and banks break the surface as islands.
    const float offshore = smoothstep(150, -100, inland) * saturate(1 - 2 * continents.apart(x, y));
    const float banks = std::max(smoothstep(0.1F, 0.6F, scatter(x, y)), crests(x, y)) * offshore;
    const float broken = 0.15F * rockiness(x, y) * coves(x, y) +
                         std::min(params.fracture, 1.3F) * banks * (0.15F + 0.55F * isles(x, y));
    return noise(x, y) + 0.3F * crests(x, y) + body - carved + broken -
           1.5F * params.island_falloff * falloff;
  });
  flood(field, sheet, continents, params.land_share, 0);
  for_each_pixel(field.rect(), [&](int x, int y) { field(x, y) -= params.sea_level_m / kUnitM; });
  fill_puddles(field);
  return field;
}

Landforms landforms_of(const Sheet& sheet, const Grid& field, const Grid& noise, const Grid& crests,
                       const FractalParams& params) {
  const Grid massifs = sheet.noise("massifs", {170, 3, 0.6F});
  Landforms landforms;
  landforms.uplift = sheet.map([&](int x, int y) {
    // High ground that the coast's own field gives, and the ranges that stand on it.
    const float high = saturate(0.35F * field(x, y) + 0.3F * noise(x, y) + 0.1F);
    const float raw = 0.42F * high + (0.8F + 0.1F * high) * crests(x, y);
    const float peaked = portable_pow(std::max(raw, 1e-3F), params.redistribution);
    return std::min(peaked, 0.55F + 0.45F * raw) * std::max(0.2F, 1 + 0.42F * massifs(x, y));
  });
  landforms.sag = sheet.map([&](int x, int y) {
    return 0.7F * smoothstep(0.05F, -0.45F, noise(x, y)) * saturate(1 - 3 * crests(x, y));
  });
  return landforms;
}

/// Two sets of long troughs along the zero lines of warped noise, for the rivers to find. They
/// fade out in the mountains, and narrow to nothing at the shore, which they must not move.
void cut_valleys(Shape& shape, const Sheet& sheet, float depth) {
  const Sheet bent = sheet.warped("valley warp", {330, 3, 0.5F}, 75);
  const Grid trunks = bent.noise("trunk valleys", {1300, 1});
  const Grid branches = bent.noise("branch valleys", {560, 1});
  parallel_for_each_pixel(trunks.rect(), [&](int x, int y) {
    const float shore = shape.shore_cells(x, y);
    if (shore <= 0) return;
    const float width = blend(0.45F, 1, smoothstep(0, 8, shore));
    const float trough = std::max(bump(trunks(x, y) / (0.13F * width)),
                                  0.75F * bump(branches(x, y) / (0.2F * width)));
    const float kept = 1 - 0.92F * depth * trough * smoothstep(0, 2.5F, shore) *
                               smoothstep(0.55F, 0.15F, shape.uplift(x, y));
    shape.height_m(x, y) *= kept;
    shape.uplift(x, y) *= kept;
  });
}

}  // namespace

Shape fractal_shape(const Frame& frame, const FractalParams& params, Seed seed) {
  const Sheet sheet(frame, seed["noise"]);
  const Sheet bent = sheet.warped("warp", {0.7F * params.scale_km, 3, 0.4F},
                                  0.085F * params.scale_km * params.warp);
  const Grid noise = octaves_of(bent, "heights", params);
  const Grid crests = crests_of(bent, params.scale_km);

  Shape shape;
  shape.rockiness = rockiness_of(sheet, crests, params.fracture);
  const Grid field = landness(sheet, bent, noise, crests, shape.rockiness, params);
  shape.shore_cells = shore_distance(field);
  Landforms landforms = landforms_of(sheet, field, noise, crests, params);
  const Grid floor_m = ocean_floor_m(sheet, shape.shore_cells, sheet.map([&](int x, int y) {
    return field(x, y) > 0 ? landforms.uplift(x, y) : 0;
  }));
  landforms.seabed_m = sheet.map(
      [&](int x, int y) { return floor_m(x, y) + 450 * noise(x, y) + 900 * square(crests(x, y)); });
  raise_relief(shape, sheet, landforms, frame.cell_m(), params.relief);
  if (params.valleys > 0) cut_valleys(shape, sheet, params.valleys);
  return shape;
}

}  // namespace terrane
