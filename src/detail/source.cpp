#include "detail/source.hpp"

#include "core/filter.hpp"
#include "core/noise.hpp"
#include "core/parallel.hpp"

namespace terrane {
namespace {

/// In bands, so that a large heightmap is not copied whole.
Grid halved_smoothly(const Grid& grid) {
  constexpr int kBandRows = 64;
  Grid half = Grid::unset((grid.width() + 1) / 2, (grid.height() + 1) / 2);
  const double across = static_cast<double>(grid.width()) / half.width();
  const double down = static_cast<double>(grid.height()) / half.height();
  parallel_for((half.height() + kBandRows - 1) / kBandRows, [&](int band) {
    const PixelRect rows = half.rect().clipped({0, band * kBandRows, half.width(), kBandRows});
    const Resampler resampler{{Axes::of(rows).scaled(across).x, across},
                              {Axes::of(rows).scaled(down).y, down}};
    const Grid part = resampler(grid.window(resampler.source_area()));
    for (int y = 0; y < rows.height; ++y)
      std::copy_n(part.row(y), rows.width, half.row(rows.top + y));
  });
  return half;
}

/// A cubic swings past its samples beside a cliff. That must not dig a moat or raise a reef.
void tame_overshoot(Grid& height_m, const Grid& source_m, const Axes& axes) {
  for_each_pixel(height_m.rect(), [&](int x, int y) {
    const int left = floor_to_int(axes.x[x] - 0.5);
    const int top = floor_to_int(axes.y[y] - 0.5);
    const auto [least, most] =
        std::minmax({source_m.clamped(left, top), source_m.clamped(left + 1, top),
                     source_m.clamped(left, top + 1), source_m.clamped(left + 1, top + 1)});
    height_m(x, y) =
        std::clamp(height_m(x, y), least - std::abs(least) / 2, most + std::abs(most) / 2);
  });
}

}  // namespace

std::pair<double, double> world_shares(const Frame& frame, int level, double x, double y) {
  const WorldRect& bounds = frame.bounds();
  const WorldPoint at = frame.to_world(x * frame.pixel_m(level), y * frame.pixel_m(level));
  return {(at.x - bounds.west) / bounds.width(), (bounds.north - at.y) / bounds.height()};
}

Source::Source(const Frame& frame, Grid height_m) : frame_(frame) {
  reductions_.push_back(std::move(height_m));
  while (reductions_.back().width() > 2 * frame.columns())
    reductions_.push_back(halved_smoothly(reductions_.back()));
}

double Source::pixel_m() const {
  return std::min(frame_.bounds().width() / reductions_[0].width(),
                  frame_.bounds().height() / reductions_[0].height());
}

Grid Source::heights_m(int level, const PixelRect& area) const {
  const double across = frame_.pixel_m(level) / frame_.bounds().width();
  const double down = frame_.pixel_m(level) / frame_.bounds().height();
  const Grid& grid = *std::find_if(reductions_.begin(), reductions_.end() - 1,
                                   [&](const Grid& finer) { return finer.width() * across < 3; });
  Axes axes = Axes::of(area);
  for (double& x : axes.x)
    x = std::clamp(world_shares(frame_, level, x, 0).first, 0.0, 1.0) * grid.width();
  for (double& y : axes.y)
    y = std::clamp(world_shares(frame_, level, 0, y).second, 0.0, 1.0) * grid.height();
  const Resampler resampler{{axes.x, across * grid.width()}, {axes.y, down * grid.height()}};
  Grid height_m = resampler(grid.window(resampler.source_area()));
  if (across * grid.width() < 1) tame_overshoot(height_m, grid, axes);
  return height_m;
}

float Source::height_m(int level, double x, double y) const {
  const auto [across, down] = world_shares(frame_, level, x, y);
  const Grid& grid = reductions_[0];
  return grid.sample(
      {static_cast<float>(across * grid.width()), static_cast<float>(down * grid.height())});
}

const Grid& Source::reduced(int most_pixels) const {
  return *std::find_if(reductions_.begin(), reductions_.end() - 1, [&](const Grid& grid) {
    return grid.width() * grid.height() <= most_pixels;
  });
}

}  // namespace terrane
