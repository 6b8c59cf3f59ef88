// What a new world takes from the file that it starts with.
#pragma once

#include "exchange/heightmap_file.hpp"
#include "world/recipe.hpp"

namespace terrane {

/// Keeps the default world's longer side.
void take_proportions(Recipe& recipe, const Grid& pixels);

/// The heights, and the file's size and latitudes where it has them.
void start_from(Recipe& recipe, const HeightmapFile& file);

}  // namespace terrane
