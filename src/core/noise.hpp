// Simplex noise (Perlin 2001). One octave lies within ±1, with a standard deviation near 0.37.
#pragma once

#include <vector>

#include "core/grid.hpp"
#include "core/hash.hpp"

namespace terrane {

struct Fractal {
  float wavelength = 1;  ///< of the first octave, in the positions' unit
  int octaves = 1;
  float gain = 0.5F;  ///< each octave's amplitude over the one before
};

/// Fractal noise at arbitrary positions, which must be small enough for floats.
Grid fractal_noise(const Grid& x, const Grid& y, const Fractal& fractal, Seed seed);

/// The positions of a raster's columns and rows.
struct Axes {
  std::vector<double> x;
  std::vector<double> y;

  /// Pixel centres, in pixels from the raster's origin.
  static Axes of(const PixelRect& area);
  [[nodiscard]] Axes scaled(double factor) const;
};

/// Adds one octave. A pixel's value depends on its position alone, however far from the origin.
void add_noise(Grid& grid, const Axes& axes, double wavelength, float amplitude, Seed seed);

/// One octave over part of a raster; the wavelength is in its pixels.
Grid pixel_noise(const PixelRect& area, double wavelength, Seed seed);

}  // namespace terrane
