// A map before it is mixed: all that no Look changes.
#pragma once

#include "climate/local.hpp"
#include "render/waters.hpp"

namespace terrane {

struct Planes {
  /// Most blocks of open sea need no climate, and get one only if it is asked for.
  explicit Planes(const Survey& survey, bool with_climate = false);

  Relief relief;
  Waters waters;
  LocalClimate climate;
  Grid light;
  Canvas cover;  ///< the unlit land; empty where there is none
  Canvas water;
  Grid depth_root;
  Overlay overlay;  ///< ice and trees
};

}  // namespace terrane
