#include "world/survey.hpp"

#include "core/water_kind.hpp"
#include "detail/given_waters.hpp"

namespace terrane {
namespace {

constexpr int kBroadCells = 8;

/// In a thumbnail the filter stops widening, which bounds what one pixel reads.
double filter_width(const View& view) { return std::min(view.shrink(), 24.0); }

Resampler resampler_for(const View& view, const Axes& axes) {
  return {{axes.x, filter_width(view)}, {axes.y, filter_width(view)}};
}

/// The level's pixels under an area of the view's, and all that the filter reads around them.
PixelRect level_area(const View& view, const PixelRect& area) {
  const Axes first = view.level_axes({area.left, area.top, 1, 1});
  const Axes last = view.level_axes({area.right() - 1, area.bottom() - 1, 1, 1});
  return resampler_for(view, {{first.x[0], last.x[0]}, {first.y[0], last.y[0]}}).source_area();
}

}  // namespace

PixelRect surveyed_area(const View& view, const PixelRect& area) {
  return level_area(view, area.grown(kSurveyApron)).grown(kCellPixels * (kBroadCells + 3));
}

Mosaic tiles_for(const World& world, const View& view, const PixelRect& area) {
  return world.pyramid().cover(view.level(), surveyed_area(view, area));
}

Survey::Survey(const World& world, const View& view, const Mosaic& tiles, const PixelRect& block)
    : world_(world),
      base_(world.base()),
      view_(view),
      tiles_(tiles),
      block_(block),
      axes_(view.level_axes(block)),
      resampler_(resampler_for(view, axes_)),
      base_axes_(axes_.scaled(std::ldexp(1.0, -view.level()))),
      sampler_(base_axes_) {}

Grid Survey::surroundings(Field field, int apron) const {
  const Resampler resampler = resampler_for(view_, view_.level_axes(block_.grown(apron)));
  return resampler(tiles_.window(field, resampler.source_area()));
}

Grid Survey::broad(Field field, int apron) const {
  const Axes cells = view_.level_axes(block_.grown(apron)).scaled(1.0 / kCellPixels);
  const Resampler resampler{{cells.x, 1}, {cells.y, 1}};
  return resampler(blurred_interior(
      tiles_.window(field, resampler.source_area().grown(kBroadCells)), kBroadCells));
}

Plane Survey::plane(Field field) const {
  const auto read = [&](const Resampler& resampler) {
    Plane values = tiles_.plane(field, resampler.source_area());
    if (!values.grid.empty()) values.grid = resampler(std::move(values.grid));
    return values;
  };
  if (coarseness(field) == 0) return read(resampler_);
  const double scale = std::ldexp(1.0, -coarseness(field));
  const Axes axes = axes_.scaled(scale);
  return read({{axes.x, filter_width(view_) * scale}, {axes.y, filter_width(view_) * scale}});
}

Grid Survey::grid(Field field) const { return plane(field).to_grid(block_.width, block_.height); }

Grid Survey::water_level_m() const {
  return tiles_.nearest(kWaterLevelM, axes_.scaled(1.0 / kCellPixels))
      .to_grid(block_.width, block_.height);
}

Grid Survey::ground_m() const {
  Grid ground = grid(kGroundM);
  const Plane shore = plane(kShorePx);
  if (shore.grid.empty()) return ground;
  // Resampling mixes in more of the steeper side, which would move the zero contour off the shore.
  const Grid bank = grid(kBankPx);
  const Grid level = water_level_m();
  const auto least_rise_m = static_cast<float>(1e-5 * view_.pixel_m());
  // Just behind a coast the nearest water is the sea, even in a heightmap's dry hollow.
  const auto is_hollow = [&](int x, int y) {
    return ground(x, y) < 0 && in_hollow(base_, view_.level(), axes_.x[x], axes_.y[y]);
  };
  for_each_pixel(ground.rect(), [&](int x, int y) {
    const float inland = shore.grid(x, y);
    if (inland <= 0) {
      ground(x, y) = std::min(ground(x, y), level(x, y) + inland * least_rise_m);
    } else if (bank(x, y) >= 0 && level(x, y) >= 0 && !is_hollow(x, y)) {
      ground(x, y) = std::max(ground(x, y), inland * least_rise_m);
    }
  });
  return ground;
}

std::vector<Reach> Survey::rivers(float least_discharge_m3s) const {
  const PixelRect area = level_area(view_, block_.grown(kSurveyApron / 2));
  const double scale = 1 / view_.shrink();
  // Rounding alike in every block and window keeps a river's edge from shifting between them.
  const auto snap = [&](double level_px) { return std::round(level_px * scale * 256) / 256; };
  const double left = snap(view_.level_left()) + block_.left;
  const double top = snap(view_.level_top()) + block_.top;
  const auto to_block = [&](Vec2 at) {
    return Vec2{static_cast<float>(snap(area.left + double{at.x}) - left),
                static_cast<float>(snap(area.top + double{at.y}) - top)};
  };
  std::vector<Reach> reaches = tiles_.reaches(
      area, static_cast<float>(base_.frame.pixel_m(view_.level())), least_discharge_m3s);
  for (Reach& reach : reaches) reach.line = {to_block(reach.line.from), to_block(reach.line.to)};
  return reaches;
}

ByteGrid Survey::water() const {
  const Grid shore = grid(kShorePx);
  const Grid bank = grid(kBankPx);
  const Grid level = water_level_m();
  ByteGrid kinds(block_.width, block_.height);
  for_each_pixel(kinds.rect(), [&](int x, int y) {
    const WaterKind standing = level(x, y) == 0 ? kSeaWater : kLakeWater;
    const WaterKind running = bank(x, y) < 0 ? kRiverWater : kDryLand;
    kinds(x, y) = shore(x, y) > 0 ? running : standing;
  });
  for (const Reach& reach : rivers(kLeastDischargeM3s)) {
    const float half_width = reach.half_width_px(static_cast<float>(view_.pixel_m()));
    if (reach.banked || half_width * view_.shrink() >= kWideRiverPx) continue;
    for_each_pixel(reach.line.bounds(half_width).clipped(kinds.rect()), [&](int x, int y) {
      const bool wet = distance_squared(pixel_centre(x, y), reach.line) < square(half_width);
      if (wet && kinds(x, y) == kDryLand) kinds(x, y) = kRiverWater;
    });
  }
  return kinds;
}

}  // namespace terrane
