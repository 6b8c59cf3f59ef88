#pragma once

#include "core/grid.hpp"

namespace terrane {

/// Carries moisture from the sea on the prevailing winds of each latitude. Air rains as it climbs,
/// so a range waters its windward side and leaves a shadow in its lee.
Grid yearly_rain_mm(const Grid& height_m, const Grid& shore_cells, const Grid& latitude,
                    float cell_km);

}  // namespace terrane
