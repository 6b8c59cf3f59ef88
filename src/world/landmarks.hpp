#pragma once

#include <string_view>
#include <vector>

#include "world/world.hpp"

namespace terrane {

struct Landmark {
  std::string_view name;
  WorldPoint at;
};

/// Places to start looking at, of those that the world has. Points on rivers hold at every zoom.
std::vector<Landmark> find_landmarks(const World& world);

}  // namespace terrane
