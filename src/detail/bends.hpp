#pragma once

#include "detail/heritage.hpp"

namespace terrane {

/// The furthest that a bend takes a reach from its line.
constexpr float kMostOffsetPx = 4;

/// Once a reach is short beside its width, finer levels leave it whole.
bool can_split(const Reach& reach, float pixel_m);

/// The point at which a reach is split. It wanders, or seeks the floor of a given valley, but stays
/// so far from other water that no two rivers come to cross.
Vec2 bent_middle(const Heritage& heritage, const Reach& reach);

std::array<Reach, 2> bend(const Heritage& heritage, const Reach& reach);

}  // namespace terrane
