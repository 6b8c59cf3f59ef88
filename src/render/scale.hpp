// Colours for numbers.
#pragma once

#include <span>
#include <vector>

#include "core/filter.hpp"
#include "render/canvas.hpp"

namespace terrane {

struct Stop {
  float value;
  Colour colour;
};

/// At least two stops, in rising order. A legend spaces them evenly, whatever their values.
using Scale = std::vector<Stop>;

/// Beyond the ends, the ends' own colours.
Colour colour_at(std::span<const Stop> scale, float value);

/// Turns values into places on a scale: 0 at its first stop, and rising evenly to 1 at its last.
void to_places(Grid& values, std::span<const Stop> scale);

/// The part of a scale that a range needs. Where that would be nearly one colour, as in a close
/// view, round values of the range are spread over the colours around it.
Scale fitted(std::span<const Stop> scale, Range range);

}  // namespace terrane
