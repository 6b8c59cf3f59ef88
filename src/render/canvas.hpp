#pragma once

#include "climate/biomes.hpp"

namespace terrane {

/// A block of a picture being painted, with channels from 0 to 255.
struct Canvas {
  Grid red;
  Grid green;
  Grid blue;

  Canvas(int width, int height) : red(width, height), green(width, height), blue(width, height) {}
  [[nodiscard]] PixelRect rect() const { return red.rect(); }
};

/// The lie of the land as the eye should take it, alike at every scale.
struct Relief {
  Grid ground_m;
  Grid light;   ///< 0 on level ground, from about -1 in shade to 1 facing the sun
  Grid hollow;  ///< -1 on ridges to 1 in valleys
  Grid slope;   ///< the true one
};

}  // namespace terrane
