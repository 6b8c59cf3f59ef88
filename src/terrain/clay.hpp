// A raster of ground that marks act on. What a mark does to a pixel depends on that pixel's place
// and neighbours, and never on where the raster begins.
#pragma once

#include "core/frame.hpp"
#include "terrain/marks.hpp"
#include "terrain/paths.hpp"

namespace terrane {

/// A mark, laid out.
struct Placed {
  const Mark* mark;
  Path path;
  WorldRect bounds;  ///< of all that it changes by itself
  int level;         ///< whose pixels it acts on; the base is -1
  int order;         ///< its place among all marks

  Placed(const Mark& made, const Frame& frame, int place);
  [[nodiscard]] Tool tool() const { return mark->tool; }
};

/// Detail stops altogether from this calm on, which leaves room for ripples when it is doubled.
constexpr float kFullCalm = 0.96F;

struct Clay {
  Axes axes;  ///< metres east and south of the world's centre
  double pixel_m;
  Seed seed;
  Grid ground_m;
  Grid calm;        ///< 1 where finer levels add no detail
  Grid rough;       ///< the least usual slope for that detail
  Grid smoothed_m;  ///< what smoothing has taken from the ground, for roughening to give back
  // Only the base keeps these.
  Grid wear;   ///< how much of their height the valleys lose
  Grid basin;  ///< 1 where the user wants a lake, and -1 the sea
  Grid rain_mm;

  /// Noise with a standard deviation near 0.45, less what the pixels cannot show.
  [[nodiscard]] Grid noise(const PixelRect& area, double wavelength_m, float gain,
                           Seed purpose) const;
  /// The same, folded into sharp crests: from 0 to about 1.
  [[nodiscard]] Grid crests(const PixelRect& area, double wavelength_m, Seed purpose) const;
  /// Bilinear, with the edges continued outwards.
  [[nodiscard]] float height_at(WorldPoint point) const;
};

/// The centres of an area of a level's pixels, as Clay holds them, and the pixels over a rectangle.
Axes axes_of(const Frame& frame, int level, const PixelRect& area);
PixelRect pixels_over(const Frame& frame, int level, const WorldRect& rect);
WorldRect rect_of(const Frame& frame, int level, const PixelRect& area);

/// Ground lifted out of the sea: a shelf, a coast where `inside` is 0, and a rise to `top_m` behind
/// it. `inside` is in widths of the shelf, and below -1 nothing changes.
inline float lifted_m(float ground_m, float inside, float top_m) {
  const float profile_m = top_m * (inside > 0 ? inside / (inside + 0.9F) : 0.6F * inside);
  return std::max(ground_m, blend(ground_m, profile_m, smoothstep(-1, -0.25F, inside)));
}

/// The same turned over: ground sunk into a sea that is `depth_m` deep.
inline float sunk_m(float ground_m, float inside, float depth_m) {
  return -lifted_m(-ground_m, inside, depth_m);
}

}  // namespace terrane
