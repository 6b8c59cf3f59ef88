// Seas are tinted by depth. This adds what a user has changed or placed there.
#pragma once

#include "render/canvas.hpp"
#include "render/waters.hpp"

namespace terrane {

bool has_own_water_biomes(const Survey& survey);

/// The seabed's biomes are seen through the water, so depth and relief still show. Those on the
/// surface hide it, and its light.
void paint_water_biomes(Canvas& canvas, Grid& light, const Survey& survey, const Factors& factors,
                        const Waters& waters);

}  // namespace terrane
