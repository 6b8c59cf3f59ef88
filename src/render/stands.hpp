#pragma once

#include <vector>

#include "render/canvas.hpp"
#include "world/survey.hpp"

namespace terrane {

/// A tree, bush or boulder.
struct Crown {
  Vec2 centre;  ///< in the block's pixels
  float radius_px;
  float height_px;
  float leafiness;  ///< 0 for stone
  Colour colour;
};

/// All that can show or cast a shadow in a block, lowest first. They are placed from a survey at
/// one fixed scale, so the same tree stands in the same place at every zoom.
std::vector<Crown> crowns_near(const Survey& survey);

}  // namespace terrane
