// Narrow standing water. A pool is drawn into each level's shores until it is wide enough for them
// to carry it.
#pragma once

#include "detail/draft.hpp"
#include "detail/meanders.hpp"
#include "detail/shores.hpp"

namespace terrane {

/// The parent's pools, in the new level's pixels and split along their curves.
std::vector<Reach> inherit_pools(const Mosaic& parent, const Level& level, const PixelRect& area);

/// Whether a reach may leave an oxbow or pond into a tarn at this level. No other near it may, so
/// each shore belongs to one water.
bool may_pool(const Heritage& heritage, const Reach& reach);

void add_oxbow(std::vector<Reach>& pools, const Reach& reach, const Loop& loop);

/// Levels the upper of a reach's halves into a lake, if other rivers leave room.
void try_tarn(std::vector<Reach>& pools, const Heritage& heritage, const Reach& reach,
              std::array<Reach, 2>& halves);

/// Those of a draft's pools that its level can show.
std::vector<Reach> visible_pools(const Draft& draft);

/// Sets the water's level in the cells that are nearer to one of `pools` than to any older shore.
void mark_levels(Draft& draft, std::span<const Reach> pools);

/// Takes pools into a tile's shores.
void flood(Waterline& shores, std::span<const Reach> pools, const Level& level);

}  // namespace terrane
