#pragma once

#include "render/canvas.hpp"
#include "world/strips.hpp"

namespace terrane {

/// Rounds a canvas to bytes of red, green and blue.
void pack(const Canvas& canvas, const PixelTarget& target);

/// A byte is `zero` + `scale` × the value. Without a grid, or with an empty one, it is `otherwise`.
struct Channel {
  const Grid* values;
  float scale = 1;
  float zero = 0;
  float otherwise = 0;
};

/// Rounds four channels to interleaved bytes.
void pack(const std::array<Channel, 4>& channels, const PixelRect& area, const PixelTarget& target);

}  // namespace terrane
