#include "detail/given_waters.hpp"

#include "core/distance.hpp"
#include "core/parallel.hpp"
#include "terrain/seas.hpp"

namespace terrane {

Grid inland_hollows(const Source& source, const Frame& frame) {
  constexpr int kMostPixels = 5000000;
  const Grid low = seas_and_hollows(source.reduced(kMostPixels));
  // Each cell takes the pixel under its centre, and then each pixel marks its cell: either may be
  // finer.
  Grid hollows(frame.columns(), frame.rows());
  Grid seas = hollows;
  const auto mark = [&](int x, int y, std::pair<int, int> cell) {
    const float kind = low.clamped(x, y);
    if (kind != 0) (kind > 0 ? seas : hollows)(cell.first, cell.second) = 1;
  };
  const WorldRect& bounds = frame.bounds();
  for_each_pixel(hollows.rect(), [&](int column, int row) {
    const WorldPoint at = frame.cell_centre(column, row);
    mark(floor_to_int((at.x - bounds.west) / bounds.width() * low.width()),
         floor_to_int((bounds.north - at.y) / bounds.height() * low.height()), {column, row});
  });
  for_each_pixel(low.rect(), [&](int x, int y) {
    if (low(x, y) != 0) mark(x, y, source.cell_of(low, x, y));
  });
  // Between its pixels, low ground can reach further. It belongs to the nearer of the two.
  const auto cells_from = [](const Grid& marks) {
    return signed_distance(
        tabulate(marks.width(), marks.height(), [&](int x, int y) { return 0.5F - marks(x, y); }));
  };
  const Grid from_hollow = cells_from(hollows);
  const Grid from_sea = cells_from(seas);
  const auto most_cells = static_cast<float>(1.5 + source.pixel_m() / frame.cell_m());
  for_each_pixel(hollows.rect(), [&](int x, int y) {
    hollows(x, y) =
        seas(x, y) == 0 && from_hollow(x, y) < std::min(most_cells, from_sea(x, y)) ? 1 : 0;
  });
  return hollows;
}

Grid given_shore_px(const Base& base, const Grid& ground_m, int level, const PixelRect& area) {
  const double cells_per_px = std::ldexp(1.0 / kCellPixels, -level);
  const auto pixel_m = static_cast<float>(base.frame.pixel_m(level));
  const Axes cells = Axes::of(area).scaled(cells_per_px);
  return signed_distance(tabulate(area.width, area.height, [&](int x, int y) {
    const float level_m =
        base.water_level_m.clamped(floor_to_int(cells.x[x]), floor_to_int(cells.y[y]));
    if (level_m <= 0) return ground_m(x, y) - level_m;
    // Below a lake's outlet the ground is lower still, and dry.
    const float lake =
        base.lakes.sample({static_cast<float>(cells.x[x]), static_cast<float>(cells.y[y])});
    return std::max(ground_m(x, y) - level_m, (0.04F - lake) * pixel_m);
  }));
}

}  // namespace terrane
