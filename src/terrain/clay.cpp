#include "terrain/clay.hpp"

#include <algorithm>

namespace terrane {
namespace {

constexpr double kLeastWavelengthPx = 2.5;
constexpr int kMostOctaves = 7;

Path path_of(const Mark& mark) {
  if (mark.family() == Family::kFeature) return spline_through(mark.points, mark.radius_m / 2);
  if (mark.family() == Family::kWater)
    return spline_through(mark.points, length_m(mark.points) / 48);
  Path path = mark.points;
  if (mark.family() == Family::kMask) path.push_back(path.front());
  return path;
}

/// The largest pixel that can hold a mark.
double coarsest_pixel_m(const Mark& mark, const Path& path, const Frame& frame) {
  if (mark.tool == Tool::kDrySpring) return frame.cell_m();
  if (mark.family() == Family::kWater) {
    // A brook enters beside streams of its own length or flow. See View::least_discharge_m3s.
    const double length = length_m(path);
    const double by_flow_m = 1000 * portable_pow(mark.discharge_m3s / 6 + 1e-6F, 0.625F);
    if (length >= frame.cell_m() || by_flow_m >= frame.pixel_m(2)) return frame.cell_m();
    return std::min(frame.pixel_m(1), mark.tool == Tool::kRiver ? length / 12 : by_flow_m);
  }
  const double least_px = info_of(mark.tool).least_px;
  if (least_px == 0) return frame.cell_m();
  // A hard edge needs finer pixels than the body of a stroke.
  const double edge_m = std::max(mark.feather_m / 1.5, mark.radius_m / 14);
  return std::min(mark.radius_m / least_px, edge_m);
}

}  // namespace

Placed::Placed(const Mark& made, const Frame& frame, int place)
    : mark(&made),
      path(path_of(made)),
      bounds(bounds_of(path, made.radius_m)),
      level(-1),
      order(place) {
  const double pixel_m = std::max(coarsest_pixel_m(made, path, frame), kFinestPixelM);
  while (frame.pixel_m(level) > pixel_m) ++level;
}

Grid Clay::noise(const PixelRect& area, double wavelength_m, float gain, Seed purpose) const {
  const Axes part = part_of(axes, area);
  Grid sum(area.width, area.height);
  float amplitude = 1;
  for (int octave = 0; octave < kMostOctaves && wavelength_m >= kLeastWavelengthPx * pixel_m;
       ++octave) {
    add_noise(sum, part, wavelength_m, amplitude, purpose[octave]);
    wavelength_m /= 2;
    amplitude *= gain;
  }
  return sum;
}

Grid Clay::crests(const PixelRect& area, double wavelength_m, Seed purpose) const {
  Grid folded = noise(area, std::max(wavelength_m, 7 * pixel_m), 0.55F, purpose);
  for_each_pixel(folded.rect(),
                 [&](int x, int y) { folded(x, y) = 1 / (1 + 2.6F * std::abs(folded(x, y))); });
  return folded;
}

float Clay::height_at(WorldPoint point) const {
  struct Between {
    int first;
    float share;
  };
  const auto between = [&](const std::vector<double>& axis, double metres) {
    const auto first =
        std::max<std::ptrdiff_t>(0, std::ranges::upper_bound(axis, metres) - axis.begin() - 1);
    return Between{static_cast<int>(first),
                   saturate(static_cast<float>((metres - axis[first]) / pixel_m))};
  };
  const Between x = between(axes.x, point.x);
  const Between y = between(axes.y, -point.y);
  const auto row = [&](int at) {
    return blend(ground_m.clamped(x.first, at), ground_m.clamped(x.first + 1, at), x.share);
  };
  return blend(row(y.first), row(y.first + 1), y.share);
}

Axes axes_of(const Frame& frame, int level, const PixelRect& area) {
  Axes axes = Axes::of(area).scaled(frame.pixel_m(level));
  for (double& x : axes.x) x = frame.to_world(x, 0).x;
  for (double& y : axes.y) y = -frame.to_world(0, y).y;
  return axes;
}

PixelRect pixels_over(const Frame& frame, int level, const WorldRect& rect) {
  // Marks may lie far off the edge, where whole pixels of a fine level would overflow.
  const WorldRect near = rect.clipped(frame.bounds().grown(8 * frame.cell_m()));
  if (near.width() < 0 || near.height() < 0) return {};
  const double pixel_m = frame.pixel_m(level);
  const int left = floor_to_int(frame.lattice_x(near.west) / pixel_m);
  const int top = floor_to_int(frame.lattice_y(near.north) / pixel_m);
  return {left, top, floor_to_int(frame.lattice_x(near.east) / pixel_m) + 1 - left,
          floor_to_int(frame.lattice_y(near.south) / pixel_m) + 1 - top};
}

WorldRect rect_of(const Frame& frame, int level, const PixelRect& area) {
  const double pixel_m = frame.pixel_m(level);
  const WorldPoint first = frame.to_world(area.left * pixel_m, area.top * pixel_m);
  const WorldPoint last = frame.to_world(area.right() * pixel_m, area.bottom() * pixel_m);
  return {first.x, last.y, last.x, first.y};
}

}  // namespace terrane
