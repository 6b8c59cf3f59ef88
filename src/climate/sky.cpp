#include "climate/sky.hpp"

#include "core/filter.hpp"

namespace terrane {
namespace {

constexpr double kBaseCells = 4;  // along a side of one of the sky's
constexpr double kEarthKmPerDegree = 111.2;
constexpr double kLeastPlanetDegrees = 350;
constexpr float kNarrowest = 0.3F;  // of a polar cell, beside one on the equator

int cells_over(const Frame& frame, double metres) {
  return std::max(2, static_cast<int>(std::round(metres / (kBaseCells * frame.cell_m()))));
}

/// A world under half the size that its latitudes would have on Earth is a scale model. Its
/// distances count for more, or it would have no interior.
float stretch_of(const Frame& frame) {
  const WorldRect& bounds = frame.bounds();
  const double degrees = frame.latitude(bounds.north) - frame.latitude(bounds.south);
  const auto scale = static_cast<float>(kEarthKmPerDegree / 2 * degrees / (bounds.height() / 1000));
  return scale > 1 ? portable_pow(scale, 0.8F) : 1;
}

/// `count` positions, `spacing` apart, the first half a spacing after `start`.
Taps evenly(double start, double spacing, int count) {
  std::vector<double> positions(count);
  for (int i = 0; i < count; ++i) positions[i] = start + (i + 0.5) * spacing;
  return {positions, spacing};
}

}  // namespace

Sky::Sky(const Frame& frame)
    : frame_(frame),
      columns_(cells_over(frame, frame.bounds().width())),
      rows_(cells_over(frame, frame.bounds().height())),
      wraps_(2 * frame.longitude(frame.bounds().east) >= kLeastPlanetDegrees),
      base_cell_km_(stretch_of(frame) * static_cast<float>(frame.cell_m() / 1000)),
      height_km_(stretch_of(frame) * static_cast<float>(frame.bounds().height() / 1000 / rows_)),
      widths_km_(rows_,
                 stretch_of(frame) * static_cast<float>(frame.bounds().width() / 1000 / columns_)) {
  for (int y = 0; y < rows_ && wraps_; ++y) {
    widths_km_[y] *= std::max(kNarrowest, sine_of_degrees(90 - std::abs(latitude(y))));
  }
}

float Sky::latitude(int y) const {
  const WorldRect& bounds = frame_.bounds();
  return static_cast<float>(frame_.latitude(bounds.north - (y + 0.5) * bounds.height() / rows_));
}

Grid Sky::window(const Grid& coarse, const PixelRect& area) const {
  Grid part = Grid::unset(area.width, area.height);
  for_each_pixel(part.rect(), [&](int x, int y) {
    part(x, y) = coarse.clamped(column(area.left + x), area.top + y);
  });
  return part;
}

Grid Sky::base_window(const Grid& base, const PixelRect& area) const {
  Grid part = base.window(area);
  if (!wraps_) return part;
  const double west = frame_.lattice_x(frame_.bounds().west) / frame_.cell_m();
  const double around = frame_.bounds().width() / frame_.cell_m();
  for (int x = 0; x < area.width; ++x) {
    const double at = area.left + x + 0.5;
    const double laps = std::floor((at - west) / around);
    for (int y = 0; y < area.height && laps != 0; ++y) {
      part(x, y) =
          base.sample({static_cast<float>(at - laps * around), pixel_centre(0, area.top + y).y});
    }
  }
  return part;
}

Grid Sky::coarsened(const Grid& base) const {
  const WorldRect& bounds = frame_.bounds();
  const double cell_m = frame_.cell_m();
  const Resampler resampler{
      evenly(frame_.lattice_x(bounds.west) / cell_m, bounds.width() / columns_ / cell_m, columns_),
      evenly(frame_.lattice_y(bounds.north) / cell_m, bounds.height() / rows_ / cell_m, rows_)};
  return resampler(base_window(base, resampler.source_area()));
}

Grid Sky::refined(const Grid& coarse) const {
  const WorldRect& bounds = frame_.bounds();
  const double across = columns_ / bounds.width();
  const double down = rows_ / bounds.height();
  const Resampler resampler{
      evenly(-frame_.lattice_x(bounds.west) * across, frame_.cell_m() * across, frame_.columns()),
      evenly(-frame_.lattice_y(bounds.north) * down, frame_.cell_m() * down, frame_.rows())};
  return resampler(window(coarse, resampler.source_area()));
}

Grid Sky::softened(const Grid& coarse, int radius) const {
  return blurred_interior(window(coarse, coarse.rect().grown(radius)), radius);
}

Grid Sky::softened_base(const Grid& base, int radius) const {
  return blurred_interior(base_window(base, base.rect().grown(radius)), radius);
}

Grid upwind_mean(const Sky& sky, const Grid& field, Vec2 course, float km) {
  return carried(sky, course, field, [&](float mean, const Arrival& at) {
    return blend(mean, field(at.x, at.y), at.km / (at.km + km));
  });
}

Grid broad_mean(const Sky& sky, Grid field, float km) {
  for (const Vec2 course : {Vec2{1, 0}, Vec2{0, 1}}) {
    const Grid forth = upwind_mean(sky, field, course, km);
    const Grid back = upwind_mean(sky, field, course * -1, km);
    field = sky.map([&](int x, int y) { return (forth(x, y) + back(x, y)) / 2; });
  }
  return sky.softened(field, 2);
}

Vec2 gradient(const Sky& sky, const Grid& field, int x, int y) {
  return {(field(sky.column(x + 1), y) - field(sky.column(x - 1), y)) * 500 / sky.cell_km(y).x,
          (field.clamped(x, y + 1) - field.clamped(x, y - 1)) * 500 / sky.cell_km(y).y};
}

}  // namespace terrane
