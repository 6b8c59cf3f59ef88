#pragma once

#include "render/canvas.hpp"
#include "world/survey.hpp"

namespace terrane {

/// Paints the land's biomes, each fading into the next, and in a close view its bare rock, beaches
/// and uneven turf. Returns the share of ground under trees.
Grid paint_land_cover(Canvas& canvas, const Survey& survey, const Factors& factors,
                      const Relief& relief);

}  // namespace terrane
