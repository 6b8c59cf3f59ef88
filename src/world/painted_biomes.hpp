// Biomes that the user has painted over those of the rules.
#pragma once

#include "world/survey.hpp"

namespace terrane {

/// One stroke, on part of a survey's block.
struct Coat {
  int biome;  ///< its id; 0 gives the pixels back to the rules
  PixelRect area;
  Grid cover;  ///< 0 to 1, with a ragged edge. It holds where this is over a half.
};

/// In the order that they were painted.
std::vector<Coat> coats_of(const Survey& survey, Place place);

/// Replaces the ids that the rules gave. `water` holds values of the water layer.
void paint_over(ByteGrid& ids, const Survey& survey, const ByteGrid& water);

}  // namespace terrane
