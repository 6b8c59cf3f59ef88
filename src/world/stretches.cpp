#include "world/stretches.hpp"

#include <map>

#include "core/error.hpp"

namespace terrane {
namespace {

constexpr double kStationSpacingPx = 12;  // within the range of the shore field
constexpr double kMostTiles = 1e6;        // some tens of minutes of work
constexpr int kSpanTiles = 16;

/// The shares of the way from `a` to `b` between which it lies in a rectangle (Liang and Barsky).
std::pair<double, double> clip(WorldPoint a, WorldPoint b, const WorldRect& rect) {
  double enter = 0;
  double leave = 1;
  const auto narrow = [&](double from, double to, double low, double high) {
    if (from == to) {
      if (from < low || from > high) leave = -1;
      return;
    }
    const double at_low = (low - from) / (to - from);
    const double at_high = (high - from) / (to - from);
    enter = std::max(enter, std::min(at_low, at_high));
    leave = std::min(leave, std::max(at_low, at_high));
  };
  narrow(a.x, b.x, rect.west, rect.east);
  narrow(a.y, b.y, rect.south, rect.north);
  return {enter, leave};
}

class Collector {
 public:
  Collector(const Frame& frame, const View& view)
      : frame_(frame),
        view_(view),
        window_(view.window().clipped(frame.bounds())),
        pixel_m_(frame.pixel_m(view.level())) {}

  /// The level's pixels under the window.
  [[nodiscard]] PixelRect area() const {
    const PixelRect first = pixel_at({window_.west, window_.north});
    const PixelRect last = pixel_at({window_.east, window_.south});
    return PixelRect{first.left, first.top, last.right() - first.left, last.bottom() - first.top}
        .grown(1);
  }

  void add(const Mosaic& tiles, const PixelRect& span) {
    for (const Reach& reach :
         tiles.reaches(span, static_cast<float>(pixel_m_), view_.least_discharge_m3s())) {
      auto [entry, is_new] = found_.try_emplace(reach.id);
      if (is_new) entry->second = stretch_of(reach, span);
      for (Station& station : entry->second.stations) {
        const PixelRect pixel = pixel_at(station.point.at);
        if (!overlap(pixel, span)) continue;
        station.shore_px =
            tiles.value(kShorePx, pixel.left, pixel.top) / static_cast<float>(view_.shrink());
        const PixelRect cell = pixel.coarsened(kCellPixels);
        station.by_sea = tiles.value(kWaterLevelM, cell.left, cell.top) == 0;
        station.drawn_in_lake = reach.mark != 0 && !station.by_sea && station.shore_px <= 0;
        if (station.drawn_in_lake) station.shore_px = 0.01F;
        // A river that has come down to the sea does not start again where it grazes the coast.
        if (station.by_sea && station.point.level_m == 0 && station.shore_px > 0 &&
            station.shore_px < 1)
          station.shore_px = -0.01F;
      }
    }
  }

  std::vector<Stretch> take() {
    std::vector<Stretch> stretches;
    for (auto& [id, stretch] : found_) {
      if (!stretch.stations.empty()) stretches.push_back(std::move(stretch));
    }
    return stretches;
  }

 private:
  [[nodiscard]] PixelRect pixel_at(WorldPoint point) const {
    return {static_cast<int>(std::floor(frame_.lattice_x(point.x) / pixel_m_)),
            static_cast<int>(std::floor(frame_.lattice_y(point.y) / pixel_m_)), 1, 1};
  }

  [[nodiscard]] Stretch stretch_of(const Reach& reach, const PixelRect& span) const {
    const auto to_world = [&](Vec2 at) {
      return frame_.to_world((span.left + double{at.x}) * pixel_m_,
                             (span.top + double{at.y}) * pixel_m_);
    };
    const WorldPoint from = to_world(reach.line.from);
    const WorldPoint to = to_world(reach.line.to);
    const auto [enter, leave] = clip(from, to, window_);
    if (enter >= leave) return {};
    Stretch stretch{{},
                    leave < 1 || to.x == window_.west || to.x == window_.east ||
                        to.y == window_.south || to.y == window_.north,
                    reach.mark,
                    reach.loose};
    const int steps =
        1 + static_cast<int>(length(reach.line.step()) * (leave - enter) / kStationSpacingPx);
    for (int i = 0; i <= steps; ++i) {
      // std::lerp is exact at both ends and never turns back.
      const double share = std::lerp(enter, leave, static_cast<double>(i) / steps);
      const WorldPoint at = partway(from, to, share);
      const float level_m =
          std::lerp(reach.from_level_m, reach.to_level_m, static_cast<float>(share));
      stretch.stations.push_back({{at, level_m, reach.discharge_m3s, reach.width_m}, 0});
    }
    return stretch;
  }

  const Frame& frame_;
  const View& view_;
  WorldRect window_;
  double pixel_m_;
  std::map<std::uint64_t, Stretch> found_;
};

}  // namespace

std::vector<Stretch> gather_stretches(const World& world, const View& view,
                                      const Progress& progress) {
  Collector collector(world.frame(), view);
  const PixelRect area = collector.area();
  const PixelRect tiles = tiles_over(view.level(), area);
  if (static_cast<double>(tiles.width) * tiles.height > kMostTiles) {
    throw InputError(
        "tracing rivers at {:.3g} m a pixel over this window would take {}x{} tiles, but the limit "
        "is {:.0f}; "
        "lower the width or narrow the window",
        view.pixel_m(), tiles.width, tiles.height, kMostTiles);
  }
  // Narrow bands from north to south keep the tiles that rows share in the cache.
  for (int column = 0; column < tiles.width; column += kSpanTiles) {
    const int columns = std::min(kSpanTiles, tiles.width - column);
    for (int row = 0; row < tiles.height; ++row) {
      progress((column + static_cast<double>(columns) * row / tiles.height) / tiles.width);
      const PixelRect first = TileKey{view.level(), tiles.left + column, tiles.top + row}.area();
      const PixelRect span = area.clipped({first.left, first.top, columns * kTileSize, kTileSize});
      collector.add(world.pyramid().cover(view.level(), span), span);
    }
  }
  progress(1);
  return collector.take();
}

}  // namespace terrane
