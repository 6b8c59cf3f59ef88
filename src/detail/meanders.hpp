// A reach about one wavelength long becomes one loop. Its ends stay where they were, so a bend's
// place depends on nothing upstream, and tributaries still end on the line.
#pragma once

#include <optional>

#include "detail/heritage.hpp"

namespace terrane {

/// The furthest that a loop takes a reach from its line.
constexpr float kMostLoopPx = 10;

/// Whether this is the level at which a reach makes its meander.
bool is_ready_to_wind(const Reach& reach, const Level& level);

/// How far finer levels may take a reach's water from its line, by bends, a loop or an oxbow.
float leeway_px(const Reach& reach, float pixel_m);

struct Loop {
  static constexpr int kPieces = 8;
  std::array<Vec2, kPieces + 1> points;
  float side;  ///< 1 or -1: the sign of its offset from the reach's line
};

/// The boldest loop that neither climbs nor comes near other water.
std::optional<Loop> meander_of(const Heritage& heritage, const Reach& reach);

/// A loop that the river has cut off, on the other side of its line from `side`.
std::optional<Loop> oxbow_of(const Heritage& heritage, const Reach& reach, float side);

/// A reach in pieces, along the points of a loop from `first` to `last`.
void add_pieces(std::vector<Reach>& reaches, const Reach& reach, const Loop& loop, int first = 0,
                int last = Loop::kPieces);

}  // namespace terrane
