#include "detail/given_waters.hpp"

#include "core/distance.hpp"
#include "core/parallel.hpp"
#include "terrain/seas.hpp"

namespace terrane {

Grid inland_hollows(const Source& source) {
  constexpr int kMostPixels = 5000000;
  const Grid low = seas_and_hollows(source.reduced(kMostPixels));
  if (range_of(low).least >= 0) return {};
  // Enlarged, low ground reaches beyond its pixels. It belongs to whichever kind is nearer.
  const Grid soft = blurred(low, 2);
  return tabulate(low.width(), low.height(),
                  [&](int x, int y) { return low(x, y) != 0 ? -low(x, y) : -soft(x, y); });
}

bool in_hollow(const Base& base, int level, double x, double y) {
  if (base.hollows.empty()) return false;
  const auto [across, down] = world_shares(base.frame, level, x, y);
  return base.hollows.sample({static_cast<float>(across * base.hollows.width()),
                              static_cast<float>(down * base.hollows.height())}) > 0;
}

Grid given_shore_px(const Base& base, const Grid& ground_m, int level, const PixelRect& area) {
  const double cells_per_px = std::ldexp(1.0 / kCellPixels, -level);
  const auto pixel_m = static_cast<float>(base.frame.pixel_m(level));
  const Axes pixels = Axes::of(area);
  const Axes cells = pixels.scaled(cells_per_px);
  return signed_distance(tabulate(area.width, area.height, [&](int x, int y) {
    const float level_m =
        base.water_level_m.clamped(floor_to_int(cells.x[x]), floor_to_int(cells.y[y]));
    const float height_m = ground_m(x, y) - level_m;
    if (level_m == 0)
      return height_m <= 0 && in_hollow(base, level, pixels.x[x], pixels.y[y]) ? 1 : height_m;
    // Below a lake's outlet the ground is lower still, and dry.
    const float lake =
        base.lakes.sample({static_cast<float>(cells.x[x]), static_cast<float>(cells.y[y])});
    return std::max(height_m, (0.04F - lake) * pixel_m);
  }));
}

void keep_hollows(Grid& ground_m, const Grid& unraised_m, const Grid& shore_px) {
  for_each_pixel(ground_m.rect(), [&](int x, int y) {
    ground_m(x, y) = blend(ground_m(x, y), unraised_m(x, y), smoothstep(1, 4, shore_px(x, y)));
  });
}

}  // namespace terrane
