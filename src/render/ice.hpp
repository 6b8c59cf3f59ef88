// Snow and ice in the season shown.
#pragma once

#include "climate/local.hpp"
#include "render/canvas.hpp"
#include "render/waters.hpp"
#include "world/survey.hpp"

namespace terrane {

/// A quick test from the base alone, for a block of open water at most `level_m` high.
bool may_freeze(const Survey& survey, float level_m);

/// Snow that comes and goes, on land not yet shaded. Woods show through it.
void paint_snow(Canvas& canvas, const Survey& survey, const LocalClimate& climate,
                const Grid& trees, const Relief& relief);

/// Frozen rivers and lakes, and pack ice.
void paint_ice(Overlay& overlay, const Survey& survey, const LocalClimate& climate,
               const Waters& waters);

}  // namespace terrane
