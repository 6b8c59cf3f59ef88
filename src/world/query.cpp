#include "world/query.hpp"

#include "climate/ice.hpp"
#include "core/error.hpp"
#include "world/survey.hpp"
#include "world/weather.hpp"

namespace terrane {
namespace {

void read_river(const Survey& survey, Spot& spot) {
  constexpr float kNearPx = 2.5F;
  const auto pixel_m = static_cast<float>(survey.view().pixel_m());
  const bool in_river = spot.water == kRiverWater;
  const std::vector<Reach> rivers =
      survey.rivers(in_river ? kLeastDischargeM3s : survey.view().least_discharge_m3s());
  const Vec2 centre = pixel_centre(0, 0);
  const auto gap_px = [&](const Reach& reach) {
    return std::sqrt(distance_squared(centre, reach.line)) - reach.half_width_px(pixel_m);
  };
  const auto nearest = std::ranges::min_element(rivers, {}, gap_px);
  if (nearest == rivers.end()) return;
  if (!in_river && (pixel_m < 2 * kFinestPixelM || gap_px(*nearest) > kNearPx)) return;
  spot.water_level_m =
      blend(nearest->from_level_m, nearest->to_level_m, share_along(centre, nearest->line));
  spot.discharge_m3s = nearest->discharge_m3s;
  spot.width_m = nearest->width_m;
  const std::vector<Mark>& marks = survey.world().recipe().marks;
  if (nearest->mark == 0) return;
  const auto drawn = std::ranges::find(marks, nearest->mark, &Mark::id);
  if (drawn != marks.end()) spot.river_name = drawn->name;
}

}  // namespace

Spot query(const World& world, WorldPoint point, double pixel_m) {
  const Frame& frame = world.frame();
  const WorldRect& bounds = frame.bounds();
  if (!bounds.holds(point)) {
    throw InputError(
        "the point {},{} lies outside the world, where x is from {} to {} and y from {} to {} m",
        point.x, point.y, bounds.west, bounds.east, bounds.south, bounds.north);
  }
  const View view(frame, WorldRect{point.x, point.y, point.x, point.y}.grown(pixel_m / 2), 1);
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
  if (spot.water == kRiverWater || spot.water == kDryLand) read_river(survey, spot);
  return spot;
}

}  // namespace terrane
