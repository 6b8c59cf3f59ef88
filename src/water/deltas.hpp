#pragma once

#include <vector>

#include "terrain/shape.hpp"
#include "water/params.hpp"
#include "water/reach.hpp"
#include "water/watershed.hpp"

namespace terrane {

/// A tree of arms that spreads from an apex to several mouths. In the watershed's own flow its
/// nodes are outlets.
struct Delta {
  struct Node {
    int node;
    int parent;    ///< a place in `nodes`; -1 for the apex
    float weight;  ///< of the mouths that it leads to
  };
  std::vector<Node> nodes;  ///< each after its parent
  Vec2 centre;              ///< of the fan
};

struct Deltas {
  std::vector<Delta> deltas;
  Grid silt;  ///< for each cell, 1 on their flats
};

/// Builds land out from the mouths of large rivers on flat, open coasts.
Deltas build_deltas(Watershed& land, Shape& shape, const std::vector<float>& discharge_m3s,
                    double cell_m, const WaterParams& params);

/// Adds the arms, which share out the water that reaches each node.
void add_delta_reaches(std::vector<Reach>& reaches, const Delta& delta, const Watershed& land,
                       const std::vector<float>& discharge_m3s, float cell_m,
                       const WaterParams& params);

}  // namespace terrane
