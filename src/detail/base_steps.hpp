// The steps that a generated base and an imported one share.
#pragma once

#include "detail/base.hpp"
#include "water/lakes.hpp"

namespace terrane {

/// Heights by cell, for nodes: see `erode`. Water crosses the sea to where no zoom can find land.
Bedrock bedrock_of(const Watershed& land, const Shape& shape);

Grid slopes_of(const Grid& height_m, float cell_m);

/// The parameters for a world of the default size, scaled to this one.
ErosionParams scaled_to(const Frame& frame, ErosionParams params);

/// What the climate gives each node and takes from it.
struct WaterBudget {
  std::vector<float> rain_mm;
  std::vector<float> runoff_m3s;
  std::vector<float> thirst_m3s;
  std::vector<float> aridity;

  WaterBudget(const Base& base, const Watershed& land);
};

/// How far ice has scoured a cell, from 0 to 1.
float scouring(const Climate& climate, int x, int y);

int most_lake_nodes(const Base& base);

/// Fills in the water's levels, the salt flats and the counts. `base.plain` must be there.
void map_lakes(Base& base, const Watershed& land, const std::vector<Lake>& lakes);

/// Fills in all that tiles ask about the kind of country.
void describe_land(Base& base, const Shape& shape, const Grid& height_m);

}  // namespace terrane
