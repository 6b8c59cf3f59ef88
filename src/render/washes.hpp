// The biomes' rules as soft-edged layers of colour.
#pragma once

#include "render/canvas.hpp"
#include "world/painted_biomes.hpp"

namespace terrane {

/// Lays the biomes of one place over a canvas, each fading into the next. Borders narrow on zooming
/// in, as the ragged line emerges. Returns the share of ground under trees.
Grid wash(Canvas& canvas, std::span<const Biome> table, Place place, const Factors& factors,
          float pixel_m);

/// Lays the user's painted biomes of one place over a wash, and changes `trees` if it is given.
void wash_painted(Canvas& canvas, const Survey& survey, Place place, Grid* trees = nullptr);

}  // namespace terrane
