#include "world/query.hpp"

#include "climate/ice.hpp"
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
  const Seasons seasons(survey);
  const LocalClimate& climate = seasons.climate();
  Spot spot{.latitude = frame.latitude(point.y),
            .longitude = frame.longitude(point.x),
            .elevation_m = climate.factors[kHeightM](0, 0),
            .water = static_cast<WaterKind>(survey.water()(0, 0)),
            .temperature_c = climate.factors[kTemperatureC](0, 0),
            .precipitation_mm = climate.factors[kRainMm](0, 0),
            .year = seasons.year(0, 0),
            .biome = biomes_of(survey)(0, 0)};
  spot.biome_name = biome_name(world.biomes(), spot.biome);
  if (spot.water != kDryLand) {
    const Freezing freezing(spot.water, world.base().climate.params.season);
    spot.frozen = freezing.frost_c(spot.temperature_c, climate.swing_c(0, 0)) > 0;
  }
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
    spot.width_m = nearest.width_m;
  }
  return spot;
}

}  // namespace terrane
