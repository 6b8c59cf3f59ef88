#include "cli/new_world.hpp"

#include <cstdio>
#include <random>

#include "core/error.hpp"
#include "exchange/heightmap_file.hpp"

namespace terrane {
namespace {

/// Keeps the default world's longer side.
void take_proportions(Recipe& recipe, const Grid& pixels) {
  const double pixel_m = Recipe().width_m / std::max(pixels.width(), pixels.height());
  recipe.width_m = pixel_m * pixels.width();
  recipe.height_m = pixel_m * pixels.height();
}

void take_heightmap(Recipe& recipe, const Request& request) {
  const HeightmapFile file =
      read_heightmap(*request.heightmap, {request.encoding, request.raw_size});
  const Grid& values = *file.heightmap.values;
  recipe.heightmap = file.heightmap;
  take_proportions(recipe, values);
  if (file.extent) {
    recipe.width_m = file.extent->width_m;
    recipe.height_m = file.extent->height_m;
  }
  if (file.extent && file.extent->latitudes) {
    recipe.settings.set("latitude.north", file.extent->latitudes->north);
    recipe.settings.set("latitude.south", file.extent->latitudes->south);
  }
  fmt::print(stderr, "Read {}x{} heights, {}{}\n", values.width(), values.height(),
             file.heightmap.in_metres ? "in metres"
             : file.had_colours       ? "from the brightness of a colour picture"
                                      : "as greys from heightmap.low to heightmap.high",
             file.voids > 0 ? fmt::format(", and filled {} voids", file.voids) : "");
}

std::string mode_for(const Request& request) {
  if (!request.heightmap) return request.mode.value_or(Recipe().mode);
  if (request.mode.value_or("heightmap") != "heightmap") {
    throw InputError("--heightmap gives the ground, so --mode {} cannot go with it", *request.mode);
  }
  return "heightmap";
}

}  // namespace

Recipe recipe_for(const Request& request) {
  Recipe recipe;
  recipe.seed = request.seed.value_or(std::to_string(std::random_device()()));
  recipe.mode = mode_for(request);
  const auto take_words = [&] {
    if (request.size) recipe.set_size(*request.size);
    for (const std::string& assignment : request.assignments) recipe.settings.assign(assignment);
  };
  take_words();  // a slip in them shows before a long read
  if (request.heightmap) take_heightmap(recipe, request);
  take_words();  // and they overrule the file
  return recipe;
}

}  // namespace terrane
