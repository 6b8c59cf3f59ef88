// The biomes' rules as soft-edged layers of colour.
#pragma once

#include "render/canvas.hpp"

namespace terrane {

/// Lays the biomes of one place over a canvas, each fading into the next. Borders narrow on zooming
/// in, as the ragged line emerges. Returns the share of ground under trees.
Grid wash(Canvas& canvas, std::span<const Biome> table, Place place, const Factors& factors,
          float pixel_m);

}  // namespace terrane
