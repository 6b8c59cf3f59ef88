#include "climate/geography.hpp"

#include "core/noise.hpp"

namespace terrane {
namespace {

constexpr float kRangeKm = 110;
constexpr float kRegionKm = 750;
constexpr float kGyreKm = 1900;  // how far a coast's currents and winds reach

Grid bent_latitudes(const Sky& sky, Seed seed) {
  // Twice as wide as the sky, so that on a planet one half can fade into the other.
  Grid drift(2 * sky.columns(), sky.rows());
  for (int octave = 0; octave < 4; ++octave) {
    add_noise(drift, Axes::of(drift.rect()), 48 >> octave, 1 / static_cast<float>(1 << octave),
              seed[octave]);
  }
  const float span = sky.latitude(0) - sky.latitude(sky.rows() - 1);
  // On a whole planet the continents do most of the bending.
  const float degrees = std::min(sky.wraps() ? 1.F : 2.5F, 0.05F * span);
  return sky.map([&](int x, int y) {
    const float round = sky.wraps() ? static_cast<float>(x) / static_cast<float>(sky.columns()) : 1;
    const float bend = blend(drift(x + sky.columns(), y), drift(x, y), round);
    return std::clamp(sky.latitude(y) + degrees * bend, -90.F, 90.F);
  });
}

Grid westness_of(const Sky& sky, const Grid& land, float spin) {
  const Grid to_east = upwind_mean(sky, land, {-spin, 0}, kGyreKm);
  const Grid to_west = upwind_mean(sky, land, {spin, 0}, kGyreKm);
  return broad_mean(sky, sky.map([&](int x, int y) { return to_east(x, y) - to_west(x, y); }),
                    kRegionKm / 3);
}

/// Air rides over a range as a whole: it lags behind the ground, and does not climb each ridge
/// afresh. So it is still moist on the windward slope, and driest behind the crest.
Grid climbs_along(const Sky& sky, const Grid& height_m, Vec2 course) {
  Grid climbs_m = height_m.unset_like();
  carried(sky, course, height_m, [&](float air_m, const Arrival& at) {
    const float climb_m = (height_m(at.x, at.y) - air_m) * at.km / (at.km + kRangeKm);
    climbs_m(at.x, at.y) = std::max(0.F, climb_m);
    return air_m + climb_m;
  });
  return climbs_m;
}

}  // namespace

Geography geography_of(const Sky& sky, const Grid& surface_m, const Grid& shore_cells, Spin spin,
                       Seed seed) {
  Grid is_land = shore_cells.unset_like();
  for_each_pixel(is_land.rect(),
                 [&](int x, int y) { is_land(x, y) = shore_cells(x, y) > 0 ? 1 : 0; });
  Geography ground{sky, spin == Spin::kEastward ? 1.F : -1.F, bent_latitudes(sky, seed),
                   sky.coarsened(is_land)};
  Grid height_m = sky.coarsened(surface_m);
  for_each_pixel(height_m.rect(), [&](int x, int y) {
    ground.land(x, y) = saturate(ground.land(x, y));
    height_m(x, y) = std::max(0.F, height_m(x, y));
  });
  for (std::size_t i = 0; i < kCourses.size(); ++i) {
    ground.climbs_m[i] = climbs_along(sky, height_m, kCourses[i]);
  }
  ground.landmass = broad_mean(sky, ground.land, kRegionKm);
  ground.plateau_m = broad_mean(sky, height_m, kRegionKm);
  ground.westness = westness_of(sky, ground.land, ground.spin);
  return ground;
}

}  // namespace terrane
