#pragma once

#include "climate/biomes.hpp"

namespace terrane {

constexpr Colour blend(const Colour& from, const Colour& to, float share) {
  return {blend(from.red, to.red, share), blend(from.green, to.green, share),
          blend(from.blue, to.blue, share)};
}

/// A block of a picture being painted, with channels from 0 to 255.
struct Canvas {
  Grid red;
  Grid green;
  Grid blue;

  Canvas() = default;
  Canvas(int width, int height) : red(width, height), green(width, height), blue(width, height) {}
  /// For a caller that will write every pixel.
  static Canvas unset_like(const Grid& grid) {
    Canvas canvas;
    for (Grid* channel : {&canvas.red, &canvas.green, &canvas.blue}) *channel = grid.unset_like();
    return canvas;
  }
  [[nodiscard]] bool empty() const { return red.empty(); }
  [[nodiscard]] PixelRect rect() const { return red.rect(); }

  [[nodiscard]] Colour at(int x, int y) const { return {red(x, y), green(x, y), blue(x, y)}; }
  void set(int x, int y, const Colour& colour) {
    red(x, y) = colour.red;
    green(x, y) = colour.green;
    blue(x, y) = colour.blue;
  }
  void tint(int x, int y, const Colour& colour, float share) {
    set(x, y, blend(at(x, y), colour, share));
  }
};

/// Paint that lies over a canvas. Its colours are already multiplied by its opacity.
struct Overlay {
  Canvas colours;
  Grid opacity;  ///< empty until something is painted

  void prepare(const PixelRect& area) {
    if (opacity.empty()) *this = {{area.width, area.height}, {area.width, area.height}};
  }
};

/// The lie of the land as the eye should take it, alike at every scale.
struct Relief {
  Grid ground_m;
  Grid light;   ///< 0 on level ground, from about -1 in shade to 1 facing the sun
  Grid hollow;  ///< -1 on ridges to 1 in valleys
  Grid slope;   ///< the true one
};

}  // namespace terrane
