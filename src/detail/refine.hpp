#pragma once

#include "detail/base.hpp"
#include "detail/tile.hpp"

namespace terrane {

/// The pixels of the level above from which a tile is made.
PixelRect parent_area(const Base& base, const TileKey& key);

/// A tile of level 0.
Tile make_tile(const Base& base, const TileKey& key);

/// A tile of a finer level. `parent` must hold `parent_area`.
Tile make_tile(const Base& base, const TileKey& key, const Mosaic& parent);

}  // namespace terrane
