#include "detail/moved_shores.hpp"

namespace terrane {
namespace {

constexpr int kKnownPx = kShoreReachPx - 2;

/// Lowers squared distances to those from a point, which is given from a pixel's centre so that
/// they do not depend on where the raster begins.
void stamp_point(Grid& squared, int column, int row, Vec2 offset) {
  const PixelRect near = PixelRect{column, row, 1, 1}.grown(kKnownPx + 1).clipped(squared.rect());
  for (int y = near.top; y < near.bottom(); ++y) {
    const float down = square(static_cast<float>(y - row) - offset.y);
    float* values = squared.row(y);
    for (int x = near.left; x < near.right(); ++x)
      values[x] = std::min(values[x], down + square(static_cast<float>(x - column) - offset.x));
  }
}

}  // namespace

void move_shores(Grid& shore_px, const Grid& ground_m, const Grid& level_m,
                 const ByteGrid& flipped) {
  const PixelRect all = shore_px.rect();
  const auto is_land = [&](int x, int y) { return (shore_px(x, y) > 0) != (flipped(x, y) != 0); };
  constexpr auto kFar = static_cast<float>(kKnownPx * kKnownPx);
  Grid to_flipped(all.width, all.height, kFar);
  PixelRect changed;
  for_each_pixel(all, [&](int x, int y) {
    if (flipped(x, y) == 0) return;
    changed = changed.empty() ? PixelRect{x, y, 1, 1} : changed.joined({x, y, 1, 1});
    to_flipped(x, y) = 0;
    if (flipped.clamped(x - 1, y) + flipped.clamped(x + 1, y) + flipped.clamped(x, y - 1) +
            flipped.clamped(x, y + 1) <
        4)
      stamp_point(to_flipped, x, y, {});
  });
  if (changed.empty()) return;
  Grid to_shore(all.width, all.height, kFar);
  for_each_pixel(changed.grown(2 * kKnownPx + 1).clipped(all), [&](int x, int y) {
    for (const auto& [u, v] : {std::pair{x + 1, y}, {x, y + 1}}) {
      if (u == all.width || v == all.height || is_land(x, y) == is_land(u, v)) continue;
      float here = shore_px(x, y);
      float there = shore_px(u, v);
      if (flipped(x, y) + flipped(u, v) > 0) {
        const float water_m = is_land(x, y) ? level_m(u, v) : level_m(x, y);
        here = ground_m(x, y) - water_m;
        there = ground_m(u, v) - water_m;
      }
      const float share =
          (here > 0) != (there > 0) ? std::clamp(here / (here - there), 0.02F, 0.98F) : 0.5F;
      stamp_point(to_shore, x, y,
                  Vec2{static_cast<float>(u - x), static_cast<float>(v - y)} * share);
    }
  });
  for_each_pixel(changed.grown(kKnownPx).clipped(all), [&](int x, int y) {
    const bool is_nearer_old =
        flipped(x, y) == 0 && std::abs(shore_px(x, y)) + 1.5F < std::sqrt(to_flipped(x, y));
    if (to_flipped(x, y) >= kFar || is_nearer_old) return;
    // Beyond what is known the field must read as far, at this level and the next.
    const float px = std::sqrt(to_shore(x, y));
    shore_px(x, y) =
        (is_land(x, y) ? 1.F : -1.F) * (px + 2.34F * std::max(0.F, px - (kKnownPx - 3)));
  });
}

}  // namespace terrane
