#include "render/woods.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/woods.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr Colour kCanopy{-0.3F, -0.17F, -0.24F};

}  // namespace

void paint_canopy(Canvas& canvas, const Grid& trees, const Grid& patches, const Grid& grain,
                  float pixel_m) {
  const float closeness = terrane::smoothstep(kWoodsPixelM, 25, pixel_m);
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    const Floats share = load(trees, x, y);
    const Floats wood =
        smoothstep(-0.06F, 0.06F, (share - 0.5F) * 2.4F + load(patches, x, y)) * min(share * 30, 1);
    const Floats depth = (wood - share) * 0.6F + 0.3F * wood * load(grain, x, y);
    store(tinted(load(canvas, x, y), kCanopy, closeness * depth), canvas, x, y);
  });
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(paint_canopy);

Grid patchwork(const Axes& axes_m, float pixel_m, double longest_m, double shortest_m, float gain,
               Seed seed) {
  Grid noise(static_cast<int>(axes_m.x.size()), static_cast<int>(axes_m.y.size()));
  float amplitude = 1;
  for (int octave = 0; std::ldexp(longest_m, -octave) >= shortest_m; ++octave) {
    const double wavelength_m = std::ldexp(longest_m, -octave);
    const float resolved = smoothstep(2, 5, static_cast<float>(wavelength_m) / pixel_m);
    if (resolved > 0) add_noise(noise, axes_m, wavelength_m, amplitude * resolved, seed[octave]);
    amplitude *= gain;
  }
  return noise;
}

void paint_woods(Canvas& canvas, const Grid& trees, const Grid& to_water_px, const Axes& axes_m,
                 float pixel_m, Seed seed) {
  HWY_DYNAMIC_DISPATCH(paint_canopy)(canvas, trees,
                                     patchwork(axes_m, pixel_m, 1600, 20, 0.75F, seed["patches"]),
                                     patchwork(axes_m, pixel_m, 48, 6, 1, seed["grain"]), pixel_m);
}

}  // namespace terrane
#endif
