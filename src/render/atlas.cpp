#include "render/atlas.hpp"

#include "render/ice.hpp"
#include "render/land.hpp"
#include "render/light.hpp"
#include "render/pack.hpp"
#include "render/trees.hpp"
#include "render/water_biomes.hpp"
#include "render/waters.hpp"
#include "render/woods.hpp"
#include "world/weather.hpp"

namespace terrane {
namespace {

void paint_land(Canvas& canvas, const Survey& survey, const LocalClimate& climate,
                const Waters& waters) {
  const Grid trees = paint_land_cover(canvas, survey, climate.factors, waters.relief);
  paint_snow(canvas, survey, climate, trees, waters.relief);
  if (waters.pixel_m < kWoodsPixelM) paint_woods(canvas, trees, survey);
  shade(canvas, waters.relief);
}

void paint_atlas(const Survey& survey, const PixelTarget& target) {
  const PixelRect& block = survey.block();
  const auto pixel_m = static_cast<float>(survey.view().pixel_m());
  const Relief relief = relief_of(survey);
  const Grid level_m = survey.water_level_m();
  const Grid shore_px = survey.surroundings(kShorePx, 1);
  const auto shrink = static_cast<float>(survey.view().shrink());
  const bool has_land = range_of(shore_px).most > -kFarPx + 1;
  const float least_m3s = survey.view().least_discharge_m3s();
  const std::vector<Reach> rivers = has_land ? survey.rivers(least_m3s) : std::vector<Reach>();
  const Grid river_px = has_land ? river_distance(survey, rivers, least_m3s) : Grid();
  const Plane river_level_m = river_levels_m(level_m.rect(), rivers, pixel_m);
  const Plane ripples{pixel_m < kTreesPixelM ? patchwork(survey, {6, 3, 1.1F}, "ripples") : Grid()};
  const Waters waters{level_m, river_level_m, shore_px, river_px, relief, ripples, shrink, pixel_m};

  const bool own_biomes = has_own_water_biomes(survey);
  // Most blocks of open sea need no climate.
  const bool has_weather = has_land || own_biomes || may_freeze(survey, range_of(level_m).most);
  const LocalClimate climate = has_weather ? climate_of(survey, relief.ground_m) : LocalClimate();

  Canvas canvas(block.width, block.height);
  if (has_land) paint_land(canvas, survey, climate, waters);
  paint_waters(canvas, waters);
  if (own_biomes) paint_water_biomes(canvas, survey, climate.factors, waters);
  if (has_weather) paint_ice(canvas, survey, climate, waters);
  if (pixel_m < kTreesPixelM) paint_trees(canvas, survey, relief);
  pack(canvas, target);
}

}  // namespace

Raster atlas() { return {{0xf4, 0xf0, 0xe6}, paint_atlas}; }

}  // namespace terrane
