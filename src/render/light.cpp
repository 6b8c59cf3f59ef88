#include "render/light.hpp"

#include "core/filter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/light.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

Relief relief_of(const Grid& ground_m, const Grid& roughness, float pixel_m) {
  constexpr int kEdge = kReliefApron;
  const Grid soft = blurred_interior(ground_m, kEdge);
  const Grid blank(soft.width(), soft.height());
  Relief relief{blank, blank, blank};
  // Slopes measured over a longer step are gentler, by about its square root.
  const float exaggeration = 1.5F * portable_pow(std::max(1.F, pixel_m / 14), 0.5F);
  const float per_step = 1 / (2 * pixel_m);
  for_each_vector(blank.rect(), [&](int x, int y) HWY_ATTR {
    const auto fine = [&](int dx, int dy)
                          HWY_ATTR { return load(ground_m, x + kEdge + dx, y + kEdge + dy); };
    const Floats fine_east = (fine(1, 0) - fine(-1, 0)) * per_step;
    const Floats fine_south = (fine(0, 1) - fine(0, -1)) * per_step;
    const Floats usual = max(load(roughness, x, y), 0) * exaggeration;
    const Floats gain = exaggeration / sqrt(usual * (2 + usual) + 0.035F);
    const Floats east = fine_east * gain;
    const Floats south = fine_south * gain;
    const Floats facing = 0.76F * east + 0.65F * south;
    const Floats steep = square(east) + square(south);
    // Unlike Lambert's law this never levels off, so slopes that face the sun keep their detail.
    store(facing / sqrt(1 + square(facing)) - 0.3F * steep / (1 + steep), relief.light, x, y);
    const Floats depth = (load(soft, x, y) - fine(0, 0)) * gain * (1 / pixel_m);
    store(depth / (abs(depth) + 0.5F), relief.hollow, x, y);
    store(sqrt(square(fine_east) + square(fine_south)), relief.slope, x, y);
  });
  return relief;
}

void shade(Canvas& canvas, const Relief& relief) {
  constexpr Colour kShade{0.57F, 0.52F, 0.38F};
  constexpr Colour kSun{0.2F, 0.16F, 0.08F};
  constexpr Colour kGlare = rgb(0xfffcf0);
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    const Floats light = load(relief.light, x, y) - 0.2F * load(relief.hollow, x, y);
    const Floats bright = max(light, 0);
    const Colours lit = blend(tinted(load(canvas, x, y), kSun, bright), kGlare, 0.36F * bright);
    store(tinted(lit, kShade, min(light, 0)), canvas, x, y);
  });
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(relief_of);
HWY_EXPORT(shade);

Relief relief_of(const Grid& ground_m, const Grid& roughness, float pixel_m) {
  return HWY_DYNAMIC_DISPATCH(relief_of)(ground_m, roughness, pixel_m);
}

void shade(Canvas& canvas, const Relief& relief) { HWY_DYNAMIC_DISPATCH(shade)(canvas, relief); }

}  // namespace terrane
#endif
