// What must hold for the rivers of any world, at any scale.
#pragma once

#include "support.hpp"
#include "world/rivers.hpp"

namespace terrane {

template <class Visit>
void for_each_step(const std::vector<River>& rivers, const Visit& visit) {
  for (const River& river : rivers) {
    for (std::size_t i = 1; i < river.points.size(); ++i)
      visit(river.points[i - 1], river.points[i]);
  }
}

Vec2 in_pixels(const View& view, WorldPoint at);

int count_crossings(const std::vector<River>& rivers, const View& view);

/// None climbs, crosses another, stops short, or loses water except at a fork.
void expect_sound_rivers(const World& world, const View& view);

}  // namespace terrane
