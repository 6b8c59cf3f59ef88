#include "terrain/blending.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/blending.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

Grid weights_of(const Mark& mark, double pixel_m, Grid distance_m) {
  const auto feather_m =
      static_cast<float>(std::min(mark.radius_m, std::max(mark.feather_m, 1.5 * pixel_m)));
  const auto radius_m = static_cast<float>(mark.radius_m);
  const auto width = static_cast<float>(distance_m.width());
  for_each_vector(distance_m.rect(), [&](int x, int y) HWY_ATTR {
    const Floats t = saturate((radius_m - load(distance_m, x, y)) / feather_m);
    // The padding gets none, so that the loops below can run into it.
    store(select(pixel_centres(x) < width, mark.strength * t * t * (3 - 2 * t), 0), distance_m, x,
          y);
  });
  return distance_m;
}

void add_weighted(Grid& grid, const PixelRect& area, const Grid& weights, float amount) {
  for_each_vector(weights.rect(), [&](int x, int y) HWY_ATTR {
    store(load(grid, area.left + x, area.top + y) + amount * load(weights, x, y), grid,
          area.left + x, area.top + y);
  });
}

void blend_weighted(Grid& grid, const PixelRect& area, const Grid& weights, const Plane& target,
                    std::pair<int, int> from) {
  for_each_vector(weights.rect(), [&](int x, int y) HWY_ATTR {
    const Floats weight = load(weights, x, y);
    const Floats old = load(grid, area.left + x, area.top + y);
    const Floats wanted = load(target, from.first + x, from.second + y);
    store(select(weight > 0, blend(wanted, old, 1 - weight), old), grid, area.left + x,
          area.top + y);
  });
}

Grid mean_around(const Grid& ground_m, const PixelRect& area, int widest_step) {
  Grid mean = ground_m.window(area.grown(2 * widest_step - 1));
  for (int step = widest_step; step > 0; step /= 2) {
    for (const auto& offset : {std::pair{step, 0}, {0, step}}) {
      const int dx = offset.first;
      const int dy = offset.second;
      Grid next = Grid::unset(mean.width() - 2 * dx, mean.height() - 2 * dy);
      for_each_vector(next.rect(), [&](int x, int y) HWY_ATTR {
        store(0.25F * (load(mean, x, y) + load(mean, x + 2 * dx, y + 2 * dy)) +
                  0.5F * load(mean, x + dx, y + dy),
              next, x, y);
      });
      mean = std::move(next);
    }
  }
  return mean;
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(weights_of);
HWY_EXPORT(add_weighted);
HWY_EXPORT(blend_weighted);
HWY_EXPORT(mean_around);

Grid weights_of(const Mark& mark, double pixel_m, Grid distance_m) {
  return HWY_DYNAMIC_DISPATCH(weights_of)(mark, pixel_m, std::move(distance_m));
}

void add_weighted(Grid& grid, const PixelRect& area, const Grid& weights, float amount) {
  HWY_DYNAMIC_DISPATCH(add_weighted)(grid, area, weights, amount);
}

void blend_weighted(Grid& grid, const PixelRect& area, const Grid& weights, const Plane& target,
                    std::pair<int, int> from) {
  HWY_DYNAMIC_DISPATCH(blend_weighted)(grid, area, weights, target, from);
}

Grid mean_around(const Grid& ground_m, const PixelRect& area, int widest_step) {
  return HWY_DYNAMIC_DISPATCH(mean_around)(ground_m, area, widest_step);
}

}  // namespace terrane
#endif
