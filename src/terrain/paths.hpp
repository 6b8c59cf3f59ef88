// Distances to a mark's path. A pixel's value depends on its position alone, so any two rasters
// that share a pixel agree on it exactly.
#pragma once

#include <span>

#include "core/noise.hpp"

namespace terrane {

using Path = std::vector<WorldPoint>;

inline double gap_m(WorldPoint a, WorldPoint b) {
  return std::sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}
double length_m(std::span<const WorldPoint> path);
/// The point so far along a path, held to its ends.
WorldPoint point_along(std::span<const WorldPoint> path, double metres);
WorldRect bounds_of(std::span<const WorldPoint> path, double margin_m);

/// A smooth curve through the points, in pieces of at most `longest_m`. Repeated points are
/// dropped.
Path spline_through(std::span<const WorldPoint> points, double longest_m);

// Rasters are given by their axes: metres east and south of the world's centre.

PixelRect pixels_within(const Axes& axes, const WorldRect& rect);
Axes part_of(const Axes& axes, const PixelRect& area);

/// Of the reach squared. A margin for rounding, so that no pixel beyond a path's bounds is in
/// reach.
constexpr float kInside = 0.9999F;

struct Footprint {
  PixelRect area;   ///< the raster's pixels that the grids cover; it may be empty
  Grid distance_m;  ///< at most the reach
  // Only where asked for, and within the reach.
  Grid along_m;
  Grid side;  ///< 1 on the path's left and -1 on its right
};

Footprint footprint_of(const Axes& axes, std::span<const WorldPoint> path, double reach_m,
                       bool with_places = false);

/// For a path with a pen's pressure at each point, or with none. Light pressure counts as distance,
/// so the stroke is both narrower and weaker there.
Footprint pressed_footprint(const Axes& axes, std::span<const WorldPoint> path,
                            std::span<const float> pressure, double reach_m);

/// How far along a path each pixel within reach lies. Inside a bend it blends the two arms, where
/// the nearest point would jump from one to the other.
Grid blended_along_m(const Axes& axes, std::span<const WorldPoint> path, double reach_m);

/// 1 inside a closed path and -1 outside it, by the even-odd rule.
Grid insideness(const Axes& axes, std::span<const WorldPoint> ring);

}  // namespace terrane
