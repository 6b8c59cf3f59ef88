#include "terrain/plates.hpp"

#include <array>

namespace terrane {
namespace {

constexpr float kJunctionKm = 260;  // a boundary fades over this distance past a third plate
constexpr float kRidgeSegmentKm = 170;

struct Neighbour {
  float km = 1e9F;
  int plate = -1;
};

std::array<Neighbour, 4> nearest_plates(const std::vector<Plate>& plates, Vec2 point) {
  std::array<Neighbour, 4> nearest{};
  for (int i = 0; i < static_cast<int>(plates.size()); ++i) {
    Neighbour next{length_squared(plates[i].centre - point), i};
    if (next.km >= nearest.back().km) continue;
    for (Neighbour& kept : nearest) {
      if (next.km < kept.km) std::swap(next, kept);
    }
  }
  for (Neighbour& kept : nearest) kept.km = std::sqrt(kept.km);
  return nearest;
}

/// A point as seen from the boundary of two plates.
struct Boundary {
  float across_km;  ///< positive on the more buoyant, overriding plate
  float along_km;
  float closing;  ///< speed; negative where the plates part
  Seed seed;

  Boundary(const std::vector<Plate>& plates, int upper, int lower, Vec2 point) {
    if (plates[upper].buoyancy < plates[lower].buoyancy) std::swap(upper, lower);
    const Vec2 normal = direction(plates[upper].centre - plates[lower].centre);
    const Vec2 offset = point - (plates[upper].centre + plates[lower].centre) * 0.5F;
    across_km = dot(offset, normal);
    along_km = cross(offset, normal);
    closing = dot(plates[lower].velocity - plates[upper].velocity, normal);
    seed = plates[upper].seed[lower];
  }
};

void add_landforms(PlateForces& forces, int x, int y, const Boundary& boundary, float weight,
                   float width_km) {
  const float across = boundary.across_km;
  const float collision = weight * smoothstep(0.25F, 1.2F, boundary.closing);
  const float parting = weight * smoothstep(0, 0.7F, -boundary.closing);
  const auto raise = [&](Grid& grid, float value) { grid(x, y) = std::max(grid(x, y), value); };
  if (collision > 0) {
    raise(forces.range, collision * range_profile(across, width_km, square(boundary.seed.unit())));
    raise(forces.arc, collision * bump((across - 40) / 75));
    raise(forces.trench, collision * bump((across + 70) / 55));
  }
  if (parting > 0) {
    raise(forces.ridge, parting * ridge_profile(across, boundary.along_km, boundary.seed));
    forces.rift(x, y) += parting * (1.5F * bump(across / 48) - 0.5F * bump(across / 150));
  }
}

}  // namespace

float range_profile(float across_km, float width_km, float plateau) {
  const float crest =
      0.62F * bump(across_km / (0.62F * width_km)) + 0.3F * bump(across_km / width_km);
  return crest + 0.34F * plateau * bump((across_km - 0.7F * width_km) / (1.3F * width_km));
}

float ridge_profile(float across_km, float along_km, Seed seed) {
  // Transform faults shift a spreading ridge sideways, segment by segment.
  const float segments = along_km / kRidgeSegmentKm;
  const int segment = floor_to_int(segments);
  const float share = smoothstep(0.8F, 1, segments - static_cast<float>(segment));
  const float shifted =
      across_km + blend(seed[segment].between(-45, 45), seed[segment + 1].between(-45, 45), share);
  return square(1 - saturate(std::abs(shifted) / 340)) - 0.45F * bump(shifted / 22);
}

Grid grain_of(const Sheet& sheet, const Grid& across_km, const Grid& along_km) {
  const Grid drawn_out = sheet.map([&](int x, int y) { return along_km(x, y) / 3.5F; });
  return fractal_noise(across_km, drawn_out, {48, 2, 0.7F}, sheet.seed["grain"]);
}

std::vector<Plate> make_plates(const Sheet& sheet, int count, const std::vector<Vec2>& continents) {
  const Seed seed = sheet.seed["plates"];
  std::vector<Plate> plates;
  for (const Vec2 centre : spread_points(count, sheet.half_size, 5, 5, seed)) {
    const Seed draw = seed["motion"][std::ssize(plates)];
    const Vec2 home =
        *std::ranges::min_element(continents, {}, [&](Vec2 c) { return length(c - centre); });
    const float continental = 1 - 2 * smoothstep(300, 1000, length(home - centre));
    plates.push_back({centre, direction(home - centre) * 0.55F + random_direction(draw) * 0.7F,
                      blend(continental, draw.between(-1, 1, 3), 0.5F), draw});
  }
  return plates;
}

PlateForces apply_plates(const Sheet& sheet, const std::vector<Plate>& plates) {
  const Sheet bent =
      sheet.warped("plate warp", {1500, 4, 0.38F}, 230).warped("crest warp", {100, 2, 0.7F}, 15);
  const Grid width = sheet.noise("range width", {700, 2});
  const Grid blank(width.width(), width.height());
  PlateForces forces{blank, blank, blank, blank, blank, blank, {}};
  Grid across = blank;
  Grid along = blank;
  parallel_for_each_pixel(blank.rect(), [&](int x, int y) {
    const Vec2 point = bent.at(x, y);
    const auto near = nearest_plates(plates, point);
    float total = 0;
    for (int i = 0; i < 3 && near[i].plate >= 0; ++i) {
      const float weight = square(1 - saturate((near[i].km - near[0].km) / kJunctionKm));
      forces.buoyancy(x, y) += weight * plates[near[i].plate].buoyancy;
      total += weight;
    }
    forces.buoyancy(x, y) /= total;
    // Each pair of the three nearest plates, with the nearest plate outside the pair. A pair's
    // weight is 0 by the time one of them drops to fourth, so nothing jumps.
    for (const auto [a, b, third] : {std::array{0, 1, 2}, {0, 2, 1}, {1, 2, 0}}) {
      if (near[b].plate < 0) continue;
      const float lead = near[third].km - near[b].km;
      const float weight = smoothstep(-kJunctionKm, 0, lead) *
                           (b == 2 ? smoothstep(0, -lead + 1e-3F, near[3].km - near[2].km) : 1);
      if (weight <= 0) continue;
      const Boundary boundary(plates, near[a].plate, near[b].plate, point);
      add_landforms(forces, x, y, boundary, weight, 175 + 85 * width(x, y));
      if (b == 1) across(x, y) = boundary.across_km, along(x, y) = boundary.along_km;
    }
  });
  forces.grain = grain_of(sheet, across, along);
  return forces;
}

}  // namespace terrane
