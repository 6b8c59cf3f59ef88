#include "world/query.hpp"

#include "core/error.hpp"
#include "world/survey.hpp"
#include "world/weather.hpp"

namespace terrane {

Spot query(const World& world, WorldPoint point) {
  const Frame& frame = world.frame();
  const WorldRect& bounds = frame.bounds();
  if (!bounds.holds(point)) {
    throw InputError(
        "the point {},{} lies outside the world, where x is from {} to {} and y from {} to {} m",
        point.x, point.y, bounds.west, bounds.east, bounds.south, bounds.north);
  }
  constexpr double kHalf = kFinestPixelM / 2;
  const View view(frame, {point.x - kHalf, point.y - kHalf, point.x + kHalf, point.y + kHalf}, 1);
  const Mosaic tiles = tiles_for(world, view, view.pixels());
  const Survey survey(world, view, tiles, view.pixels());
  const LocalClimate climate = climate_of(survey, survey.ground_m());
  Spot spot{.latitude = frame.latitude(point.y),
            .longitude = frame.longitude(point.x),
            .elevation_m = climate.factors[kHeightM](0, 0),
            .water = static_cast<WaterKind>(survey.water()(0, 0)),
            .temperature_c = climate.factors[kTemperatureC](0, 0),
            .precipitation_mm = climate.rain_mm(0, 0),
            .biome = biomes_of(survey)(0, 0)};
  if (spot.water == kSeaWater || spot.water == kLakeWater)
    spot.water_level_m = survey.water_level_m()(0, 0);
  const std::vector<Reach> rivers = survey.rivers(kLeastDischargeM3s);
  if (spot.water == kRiverWater && !rivers.empty()) {
    const Vec2 centre = pixel_centre(0, 0);
    const Reach& nearest = *std::ranges::min_element(rivers, {}, [&](const Reach& reach) {
      return std::sqrt(distance_squared(centre, reach.line)) - reach.half_width_px(kFinestPixelM);
    });
    spot.water_level_m =
        blend(nearest.from_level_m, nearest.to_level_m, share_along(centre, nearest.line));
    spot.discharge_m3s = nearest.discharge_m3s;
  }
  return spot;
}

}  // namespace terrane
