#include "exchange/starting.hpp"

namespace terrane {

void take_proportions(Recipe& recipe, const Grid& pixels) {
  const double pixel_m = Recipe().width_m / std::max(pixels.width(), pixels.height());
  recipe.width_m = pixel_m * pixels.width();
  recipe.height_m = pixel_m * pixels.height();
}

void start_from(Recipe& recipe, const HeightmapFile& file) {
  recipe.heightmap = file.heightmap;
  take_proportions(recipe, *file.heightmap.values);
  if (!file.extent) return;
  recipe.width_m = file.extent->width_m;
  recipe.height_m = file.extent->height_m;
  if (!file.extent->latitudes) return;
  recipe.settings.set("latitude.north", file.extent->latitudes->north);
  recipe.settings.set("latitude.south", file.extent->latitudes->south);
}

}  // namespace terrane
