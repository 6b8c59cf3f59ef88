#include "render/planes.hpp"

#include "render/ice.hpp"
#include "render/land.hpp"
#include "render/light.hpp"
#include "render/trees.hpp"
#include "render/water_biomes.hpp"
#include "render/woods.hpp"
#include "world/weather.hpp"

namespace terrane {

Planes::Planes(const Survey& survey, bool with_climate)
    : relief(relief_of(survey)),
      waters(survey),
      light(light_of(relief, waters)),
      water(Canvas::unset_like(light)),
      depth_root(paint_water(water, waters, relief)) {
  const bool own_biomes = has_own_water_biomes(survey);
  const bool has_weather =
      waters.has_land || own_biomes || may_freeze(survey, range_of(waters.level_m).most);
  if (has_weather || with_climate) climate = climate_of(survey, relief.ground_m);
  if (waters.has_land) {
    cover = Canvas(light.width(), light.height());
    const Grid trees = paint_land_cover(cover, survey, climate.factors, relief);
    paint_snow(cover, survey, climate, trees, relief);
    if (waters.pixel_m < kWoodsPixelM) paint_woods(cover, trees, survey);
  }
  if (own_biomes) paint_water_biomes(water, light, survey, climate.factors, waters);
  if (has_weather) paint_ice(overlay, survey, climate, waters);
  if (waters.pixel_m < kTreesPixelM) paint_trees(overlay, survey, relief);
}

}  // namespace terrane
