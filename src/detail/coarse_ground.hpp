// Invents what lies between the pixels of a heightmap that is coarser than the base.
#pragma once

#include "core/grid.hpp"
#include "core/hash.hpp"

namespace terrane {

/// The land's rise over one cell.
float rise_m(const Grid& height_m, int x, int y);
/// The same, averaged over a few cells.
Grid usual_rise_m(const Grid& height_m);

/// Bends an enlarged heightmap by a fraction of its own pixels, which are `enlargement` of the
/// grid's. Its shores and contours would otherwise be bare curves with the pixels' corners.
Grid crinkled(const Grid& height_m, float enlargement, Seed seed);

/// The part of erosion's `cut_m` that a heightmap leaves room for: it has no broad forms, and is
/// no bolder than the slopes between the heightmap's own pixels suggest.
Grid invented_relief_m(const Grid& given_m, const Grid& cut_m, float cells_per_px, float cell_m);

}  // namespace terrane
