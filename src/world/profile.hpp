#pragma once

#include "world/survey.hpp"

namespace terrane {

/// The ground, or the level of the sea or lake that covers it.
Grid surface_m(const Survey& survey);

struct Sounding {
  double along_m;
  float ground_m;
  float surface_m;
};

/// Evenly spaced along a path, at the scale of that spacing. Those outside the world are left out.
std::vector<Sounding> profile_of(const World& world, std::span<const WorldPoint> path, int count);

}  // namespace terrane
