#pragma once

#include "detail/patcher.hpp"

namespace terrane {

/// The part of a tile, with a margin, that a layer's marks can change. Empty if there is none.
PixelRect worked_area(const Patcher& patcher, const TileKey& key, bool with_finer);

/// A tile with a layer's marks made: its ground, shores, ponds and streams.
Tile worked_tile(Patcher& patcher, const TileKey& key, bool with_finer, Tile tile);

}  // namespace terrane
