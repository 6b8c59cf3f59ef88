// The part of a world that is solved once, as a whole. Every tile grows from it.
#pragma once

#include <vector>

#include "climate/climate.hpp"
#include "core/filter.hpp"
#include "core/noise.hpp"
#include "terrain/erosion.hpp"
#include "terrain/shape.hpp"
#include "water/params.hpp"
#include "water/reach.hpp"

namespace terrane {

struct BaseParams {
  ErosionParams erosion;
  ClimateParams climate;
  WaterParams water;
};

struct Base {
  Frame frame;
  Seed seed;

  // At half the resolution of level 0, to which they act as a parent.
  Grid ground_m;
  Grid shore_px;

  // One value for each cell.
  Grid water_level_m;  ///< of the nearest standing water; exactly 0 for the sea
  Grid roughness;      ///< the usual slope
  Grid hardness;       ///< 0 to 1: how much relief even the flattest ground keeps
  Grid rockiness;      ///< as in Shape
  Grid ruggedness;     ///< the uplift, smoothed
  Grid inland_km;
  Climate climate;

  std::vector<Reach> reaches;  ///< in pixels of level 0
  int lake_count = 0;
  float land_share = 0;
};

Base make_base(const Frame& frame, const Shape& shape, const BaseParams& params, Seed seed);

/// Reads the base's cells at positions given in pixels of level 0.
class BaseSampler {
 public:
  explicit BaseSampler(const Axes& axes);

  [[nodiscard]] Grid smooth(const Grid& cells) const {
    return resampler_(cells.window(resampler_.source_area()));
  }
  [[nodiscard]] Grid nearest(const Grid& cells) const;

 private:
  Axes cells_;
  Resampler resampler_;
};

}  // namespace terrane
