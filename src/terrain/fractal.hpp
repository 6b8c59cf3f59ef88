// The noise mode.
#pragma once

#include "terrain/relief.hpp"

namespace terrane {

struct FractalParams {
  float land_share;  ///< 0 to 1
  int continents;
  float fracture;
  float scale_km;  ///< the first octave's wavelength, on the sheet
  int octaves;
  float persistence;
  float lacunarity;
  float continent_bias;  ///< 0 to 1
  float ocean_carving;   ///< 0 to 1
  float warp;
  float redistribution;  ///< the power applied to the land's heights
  float sea_level_m;     ///< above the level that gives the land share
  float island_falloff;  ///< 0 to 1
  float valleys;         ///< 0 to 1
  ReliefParams relief;
};

/// Coasts and heights from one field of fractal noise.
Shape fractal_shape(const Frame& frame, const FractalParams& params, Seed seed);

}  // namespace terrane
