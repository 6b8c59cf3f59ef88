// What strokes and masks do to the ground. A pixel is visited once, by its distance from the path.
#pragma once

#include "terrain/clay.hpp"

namespace terrane {

/// How far around a pixel a mark reads the ground, on pixels of this size.
int margin_px(const Mark& mark, double pixel_m);

/// Whether a stroke works towards a height that it takes from the ground.
bool is_anchored(const Mark& mark);

/// The points whose lowest ground is an anchored stroke's anchor.
Path anchor_points(const Mark& mark);

/// Below which a lake is dug. A rim that reaches the sea must not take the land down to its bed.
inline float lake_level_m(float anchor_m, float ground_m) {
  return std::max(anchor_m, std::min(0.F, ground_m));
}

/// A stroke's weight, from 0 to 1, at a distance from its path.
inline float weight_of(const Mark& mark, double pixel_m, float distance_m) {
  const double feather_m = std::min(mark.radius_m, std::max(mark.feather_m, 1.5 * pixel_m));
  return mark.strength * smoothstep(0, static_cast<float>(feather_m),
                                    static_cast<float>(mark.radius_m) - distance_m);
}

/// Whether a stroke takes away the smaller strokes that were made under it before.
inline bool erases(Tool tool) {
  return tool == Tool::kSmooth || tool == Tool::kLevel || tool == Tool::kSlopeUp ||
         tool == Tool::kSlopeDown;
}

/// Lowers a pixel's calm to at most this, and gives back as much of what smoothing took.
void restore(Clay& clay, int x, int y, float calm);

/// For a brush or a mask.
void paint(Clay& clay, const Mark& mark, std::span<const WorldPoint> path, float anchor_m);

}  // namespace terrane
