#pragma once

#include <optional>

#include "world/world.hpp"

namespace terrane {

/// The ground of a small area, in one level's own pixels.
class Locality {
 public:
  /// The pixels that cover a rectangle, within the world's lattice.
  static PixelRect area_over(const Frame& frame, int level, const WorldRect& rect);

  Locality(const World& world, int level, const WorldRect& rect);
  Locality(const Frame& frame, const Mosaic& tiles, const PixelRect& pixels);
  /// The same, and quicker where nothing else will be read nearby.
  static Locality glimpse(const World& world, int level, const WorldRect& rect);

  double pixel_m;
  Grid ground_m;
  Grid shore_px;  ///< to seas and lakes; negative in them, and true within a few pixels
  Grid bank_px;   ///< likewise to rivers that are some pixels wide
  std::vector<Reach> streams;  ///< all that hold water
  std::vector<Reach> pools;    ///< those too thin for this level's shores included

  [[nodiscard]] PixelRect rect() const { return ground_m.rect(); }
  [[nodiscard]] Vec2 to_pixels(WorldPoint point) const {
    return {static_cast<float>((point.x - corner_.x) / pixel_m),
            static_cast<float>((corner_.y - point.y) / pixel_m)};
  }
  [[nodiscard]] WorldPoint to_world(Vec2 at) const {
    return {corner_.x + at.x * pixel_m, corner_.y - at.y * pixel_m};
  }
  [[nodiscard]] float slope(int x, int y) const;

  /// The distance in pixels to the edge of any river of at least some discharge, up to a limit.
  [[nodiscard]] Grid river_distance(float least_m3s, float limit) const;

  /// Lowers a grid of such distances to those from a channel, taken to be wider by some pixels.
  void measure_from(const Reach& reach, float wider_px, float limit, Grid& distance) const;

  /// The centre of the pixel in the world that costs the least. One that is infinite is no place.
  [[nodiscard]] std::optional<WorldPoint> cheapest(
      const PixelRect& area, const std::function<float(int, int)>& cost) const;

 private:
  WorldPoint corner_;
  WorldRect world_;
};

/// The first level whose pixels are at most so large.
int level_with(const Frame& frame, double most_pixel_m);

inline WorldRect square_about(WorldPoint centre, double half_m) {
  return bounds_of({&centre, 1}, half_m);
}

}  // namespace terrane
