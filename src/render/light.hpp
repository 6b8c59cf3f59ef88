#pragma once

#include "render/canvas.hpp"
#include "world/survey.hpp"

namespace terrane {

/// All that relief is worked out from.
struct Landform {
  static constexpr int kApron = 3;

  Grid ground_m;   ///< with kApron more pixels on each side
  Grid broad_m;    ///< smoothed over some tens of pixels, with one more on each side
  Grid roughness;  ///< the usual slope
};

Landform landform_of(const Survey& survey);

/// Lights the ground from the north-west. Contrast rises where the land is smooth, so that plains
/// show their forms too.
Relief relief_of(const Landform& land, float pixel_m);
Relief relief_of(const Survey& survey);

/// How much a hollow takes from the light that falls on it.
constexpr float kHollowShade = 0.24F;

}  // namespace terrane
