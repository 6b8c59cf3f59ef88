#include "people/locality.hpp"

#include "world/view.hpp"

namespace terrane {

int level_with(const Frame& frame, double most_pixel_m) {
  return level_for(frame, most_pixel_m / 1.25);
}

PixelRect Locality::area_over(const Frame& frame, int level, const WorldRect& rect) {
  const WorldRect& world = frame.bounds();
  const auto inside = [&](double x, double y) {
    return WorldPoint{std::clamp(x, world.west, world.east),
                      std::clamp(y, world.south, world.north)};
  };
  const auto pixel = [&](double metres) { return floor_to_int(metres / frame.pixel_m(level)); };
  const WorldPoint first = inside(rect.west, rect.north);
  const WorldPoint last = inside(rect.east, rect.south);
  const int left = pixel(frame.lattice_x(first.x));
  const int top = pixel(frame.lattice_y(first.y));
  return {left, top, pixel(frame.lattice_x(last.x)) + 1 - left,
          pixel(frame.lattice_y(last.y)) + 1 - top};
}

Locality::Locality(const World& world, int level, const WorldRect& rect)
    : Locality(world.frame(), world.pyramid().cover(level, area_over(world.frame(), level, rect)),
               area_over(world.frame(), level, rect)) {}

Locality::Locality(const Frame& frame, const Mosaic& tiles, const PixelRect& pixels)
    : pixel_m(frame.pixel_m(tiles.level())),
      ground_m(tiles.window(kGroundM, pixels)),
      shore_px(tiles.window(kShorePx, pixels)),
      bank_px(tiles.window(kBankPx, pixels)),
      streams(tiles.reaches(pixels, static_cast<float>(pixel_m), kLeastDischargeM3s)),
      pools(tiles.pools(pixels, static_cast<float>(pixel_m))),
      corner_(frame.to_world(pixels.left * pixel_m, pixels.top * pixel_m)),
      world_(frame.bounds()) {}

Locality Locality::glimpse(const World& world, int level, const WorldRect& rect) {
  const PixelRect pixels = area_over(world.frame(), level, rect);
  return {world.frame(), world.pyramid().glimpse(level, pixels), pixels};
}

float Locality::slope(int x, int y) const {
  return length(Vec2{ground_m.clamped(x + 1, y) - ground_m.clamped(x - 1, y),
                     ground_m.clamped(x, y + 1) - ground_m.clamped(x, y - 1)}) /
         static_cast<float>(2 * pixel_m);
}

// By the water that shaped each bed, which an edit upstream leaves as it was.
Grid Locality::river_distance(float least_m3s, float limit) const {
  Grid distance(rect().width, rect().height);
  for_each_pixel(rect(), [&](int x, int y) {
    distance(x, y) = bank_px(x, y) < kFarPx - 1 ? std::min(limit, bank_px(x, y)) : limit;
  });
  for (const Reach& reach : streams) {
    if (!reach.banked && reach.bed_m3s >= least_m3s) measure_from(reach, 0, limit, distance);
  }
  return distance;
}

void Locality::measure_from(const Reach& reach, float wider_px, float limit, Grid& distance) const {
  const float half = reach.half_width_px(static_cast<float>(pixel_m)) + wider_px;
  for_each_pixel(reach.line.bounds(half + limit).clipped(rect()), [&](int x, int y) {
    distance(x, y) = std::min(distance(x, y),
                              std::sqrt(distance_squared(pixel_centre(x, y), reach.line)) - half);
  });
}

std::optional<WorldPoint> Locality::cheapest(const PixelRect& area,
                                             const std::function<float(int, int)>& cost) const {
  std::optional<WorldPoint> best;
  float least = std::numeric_limits<float>::infinity();
  for_each_pixel(area.clipped(rect()), [&](int x, int y) {
    const float here = cost(x, y);
    if (here >= least || !world_.holds(to_world(pixel_centre(x, y)))) return;
    least = here;
    best = to_world(pixel_centre(x, y));
  });
  return best;
}

}  // namespace terrane
