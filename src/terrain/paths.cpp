#include "terrain/paths.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/paths.cpp"
#include <hwy/foreach_target.h>  // IWYU pragma: keep
#include <hwy/highway.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

/// Fills in the grids. `axes` are those of the footprint's own area.
void measure(Footprint& print, const Axes& axes, std::span<const WorldPoint> path,
             std::span<const float> pressure, double reach_m) {
  const int width = print.area.width;
  Grid east(width, 1);
  double start_m = 0;
  for (std::size_t i = 0; i == 0 || i + 1 < path.size(); ++i) {
    const std::array ends{path[i], path[std::min(i + 1, path.size() - 1)]};
    const Vec2 step{static_cast<float>(ends[1].x - ends[0].x),
                    static_cast<float>(ends[0].y - ends[1].y)};
    const Vec2 per_step = step * (1 / (length_squared(step) + 1e-12F));
    const PixelRect near = pixels_within(axes, bounds_of(ends, reach_m));
    const auto slack_m = [&](std::size_t point) {
      return (1 - pressure[std::min(point, path.size() - 1)]) * static_cast<float>(reach_m);
    };
    for (int x = near.left; x < std::min(width, near.right() + kLanes); ++x)
      east(x, 0) = static_cast<float>(axes.x[x] - ends[0].x);
    for_each_vector(near, [&](int x, int y) HWY_ATTR {
      const Floats dx = load(east, x, 0);
      const auto dy = static_cast<float>(axes.y[y] + ends[0].y);
      const Floats share = saturate(dx * per_step.x + dy * per_step.y);
      Floats squared = square(dx - share * step.x) + square(dy - share * step.y);
      if (!pressure.empty())
        squared = square(sqrt(squared) + blend(slack_m(i), slack_m(i + 1), share));
      const Floats known = load(print.distance_m, x, y);
      store(min(squared, known), print.distance_m, x, y);
      if (print.along_m.empty()) return;
      store(select(squared < known, static_cast<float>(start_m) + share * length(step),
                   load(print.along_m, x, y)),
            print.along_m, x, y);
      store(
          select(squared < known, select(dx * step.y > dy * step.x, 1, -1), load(print.side, x, y)),
          print.side, x, y);
    });
    start_m += gap_m(ends[0], ends[1]);
  }
  for_each_vector(print.distance_m.rect(), [&](int x, int y) HWY_ATTR {
    const Floats squared = load(print.distance_m, x, y);
    const auto reach = static_cast<float>(reach_m);
    store(select(squared < kInside * reach * reach, sqrt(squared), reach), print.distance_m, x, y);
  });
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(measure);

double length_m(std::span<const WorldPoint> path) {
  double sum = 0;
  for (std::size_t i = 1; i < path.size(); ++i) sum += gap_m(path[i - 1], path[i]);
  return sum;
}

WorldPoint point_along(std::span<const WorldPoint> path, double metres) {
  for (std::size_t i = 1; i < path.size(); ++i) {
    const double step = gap_m(path[i - 1], path[i]);
    if (metres < step) {
      const double share = std::max(0.0, metres) / step;
      return {path[i - 1].x + (path[i].x - path[i - 1].x) * share,
              path[i - 1].y + (path[i].y - path[i - 1].y) * share};
    }
    metres -= step;
  }
  return path.back();
}

WorldRect bounds_of(std::span<const WorldPoint> path, double margin_m) {
  WorldRect rect{path[0].x, path[0].y, path[0].x, path[0].y};
  for (const WorldPoint& point : path) rect = rect.joined({point.x, point.y, point.x, point.y});
  return rect.grown(margin_m);
}

Path spline_through(std::span<const WorldPoint> points, double longest_m) {
  constexpr double kMostPieces = 4000;
  Path knots;
  std::ranges::unique_copy(points, std::back_inserter(knots));
  const int last = static_cast<int>(knots.size()) - 1;
  // A tangent as long as the shorter span beside it cannot make the curve loop.
  const auto tangent = [&](int i) {
    const WorldPoint before = knots[std::max(i - 1, 0)];
    const WorldPoint after = knots[std::min(i + 1, last)];
    const double span = i == 0 || i == last
                            ? gap_m(before, after)
                            : std::min(gap_m(before, knots[i]), gap_m(knots[i], after));
    const double scale = span / (gap_m(before, after) + span * 1e-9);
    return WorldPoint{(after.x - before.x) * scale, (after.y - before.y) * scale};
  };
  Path path{knots[0]};
  for (int i = 0; i < last; ++i) {
    const WorldPoint from = tangent(i);
    const WorldPoint to = tangent(i + 1);
    const double pieces =
        std::min(kMostPieces, std::ceil(gap_m(knots[i], knots[i + 1]) / longest_m));
    for (int piece = 1; piece < static_cast<int>(pieces); ++piece) {
      const double t = piece / pieces;
      const auto hermite = [&](double WorldPoint::* axis) {
        return knots[i].*axis + (knots[i + 1].*axis - knots[i].*axis) * t * t * (3 - 2 * t) +
               (from.*axis * (1 - t) - to.*axis * t) * t * (1 - t);
      };
      path.push_back({hermite(&WorldPoint::x), hermite(&WorldPoint::y)});
    }
    path.push_back(knots[i + 1]);
  }
  return path;
}

PixelRect pixels_within(const Axes& axes, const WorldRect& rect) {
  const auto first_past = [](const std::vector<double>& axis, double metres) {
    // Axes are evenly spaced, so a guess is at most a step or two out.
    const auto size = static_cast<double>(axis.size());
    const double guess = (metres - axis.front()) / (axis.back() - axis.front() + 1e-9) * (size - 1);
    auto first = static_cast<std::size_t>(std::clamp(guess, 0.0, size));
    while (first > 0 && axis[first - 1] >= metres) --first;
    while (first < axis.size() && axis[first] < metres) ++first;
    return static_cast<int>(first);
  };
  const int left = first_past(axes.x, rect.west);
  const int top = first_past(axes.y, -rect.north);
  const PixelRect area{left, top, first_past(axes.x, rect.east) - left,
                       first_past(axes.y, -rect.south) - top};
  return area.empty() ? PixelRect() : area;
}

Axes part_of(const Axes& axes, const PixelRect& area) {
  return {{axes.x.begin() + area.left, axes.x.begin() + area.right()},
          {axes.y.begin() + area.top, axes.y.begin() + area.bottom()}};
}

namespace {

Footprint measured(const Axes& axes, std::span<const WorldPoint> path,
                   std::span<const float> pressure, double reach_m, bool with_places) {
  Footprint print{pixels_within(axes, bounds_of(path, reach_m))};
  if (print.area.empty()) return print;
  const auto reach = static_cast<float>(reach_m);
  print.distance_m = Grid(print.area.width, print.area.height, kInside * reach * reach);
  if (with_places) print.along_m = print.side = Grid(print.area.width, print.area.height);
  HWY_DYNAMIC_DISPATCH(measure)(print, part_of(axes, print.area), path, pressure, reach_m);
  return print;
}

}  // namespace

Footprint footprint_of(const Axes& axes, std::span<const WorldPoint> path, double reach_m,
                       bool with_places) {
  return measured(axes, path, {}, reach_m, with_places);
}

Footprint pressed_footprint(const Axes& axes, std::span<const WorldPoint> path,
                            std::span<const float> pressure, double reach_m) {
  return measured(axes, path, pressure, reach_m, false);
}

Grid blended_along_m(const Axes& axes, std::span<const WorldPoint> path, double reach_m) {
  Grid sums(static_cast<int>(axes.x.size()), static_cast<int>(axes.y.size()));
  Grid weights = sums;
  const auto reach = static_cast<float>(reach_m);
  float start_m = 0;
  for (std::size_t i = 0; i + 1 < path.size(); ++i) {
    const Vec2 step{static_cast<float>(path[i + 1].x - path[i].x),
                    static_cast<float>(path[i].y - path[i + 1].y)};
    const Vec2 onward = direction(step);
    const float share = std::min(1.F, length(step) / reach);
    for_each_pixel(pixels_within(axes, bounds_of(path.subspan(i, 2), reach_m)), [&](int x, int y) {
      const Vec2 at{static_cast<float>(axes.x[x] - path[i].x),
                    static_cast<float>(axes.y[y] + path[i].y)};
      const float weight =
          share *
          square(square(std::max(0.F, 1 - distance_squared(at, {{}, step}) / square(reach))));
      sums(x, y) += weight * (start_m + dot(at, onward));
      weights(x, y) += weight;
    });
    start_m += length(step);
  }
  for_each_pixel(sums.rect(), [&](int x, int y) { sums(x, y) /= weights(x, y) + 1e-30F; });
  return sums;
}

Grid insideness(const Axes& axes, std::span<const WorldPoint> ring) {
  Grid inside(static_cast<int>(axes.x.size()), static_cast<int>(axes.y.size()), 1);
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const WorldPoint a = ring[i];
    const WorldPoint b = ring[(i + 1) % ring.size()];
    for (auto row = std::ranges::lower_bound(axes.y, std::min(-a.y, -b.y));
         row != axes.y.end() && *row < std::max(-a.y, -b.y); ++row) {
      const double x = a.x + (b.x - a.x) * (*row + a.y) / (a.y - b.y);
      const auto column = std::ranges::lower_bound(axes.x, x);
      if (column != axes.x.end())
        inside(static_cast<int>(column - axes.x.begin()), static_cast<int>(row - axes.y.begin())) *=
            -1;
    }
  }
  for_each_pixel(inside.rect(),
                 [&](int x, int y) { inside(x, y) *= x == 0 ? -1 : inside(x - 1, y); });
  return inside;
}

}  // namespace terrane
#endif
