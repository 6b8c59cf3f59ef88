#pragma once

#include "detail/base.hpp"
#include "detail/draft.hpp"

namespace terrane {

/// Channels that drain at least so many cells are handed on to the next level.
constexpr float kInheritedCells = 2.5F;

/// Scatters nodes between the draft's channels, drains them downhill, sinks each by its catchment,
/// and adds the reaches that can touch the tile. A new channel carries water only if it gets to
/// older water without crossing any; otherwise it is a dry gully.
void grow_tributaries(Draft& draft, const Base& base);

}  // namespace terrane
