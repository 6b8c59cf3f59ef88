#include "render/light.hpp"

#include "core/filter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/light.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

Relief relief_of(const Grid& ground_m, float pixel_m) {
  constexpr int kEdge = kReliefApron;
  const Grid soft = blurred_interior(ground_m, kEdge - 1);
  const Grid blank(soft.width() - 2, soft.height() - 2);
  Relief relief{blank, blank, blank};
  // Slopes measured over a longer step are gentler, by about its square root.
  const float exaggeration = 1.5F * portable_pow(std::max(1.F, pixel_m / 14), 0.5F);
  const float per_step = 1 / (2 * pixel_m);
  for_each_vector(blank.rect(), [&](int x, int y) HWY_ATTR {
    const auto fine = [&](int dx, int dy)
                          HWY_ATTR { return load(ground_m, x + kEdge + dx, y + kEdge + dy); };
    const auto broad = [&](int dx, int dy) HWY_ATTR { return load(soft, x + 1 + dx, y + 1 + dy); };
    const Floats fine_east = (fine(1, 0) - fine(-1, 0)) * per_step;
    const Floats fine_south = (fine(0, 1) - fine(0, -1)) * per_step;
    // The broad forms count again, so that ranges stand out above their own gullies.
    const Floats east =
        (0.8F * fine_east + (broad(1, 0) - broad(-1, 0)) * (0.4F * per_step)) * exaggeration;
    const Floats south =
        (0.8F * fine_south + (broad(0, 1) - broad(0, -1)) * (0.4F * per_step)) * exaggeration;
    const Floats steepness = sqrt(square(east) + square(south));
    const Floats boost = 1 / sqrt(sqrt(steepness * 1.7F + 0.012F));  // gentle slopes still read
    const Floats facing = (0.78F * east + 0.62F * south) * boost;
    store(max((facing + 1) / sqrt(1 + square(steepness * boost)), -0.1F) - 1, relief.light, x, y);
    const Floats depth = (broad(0, 0) - fine(0, 0)) * (exaggeration / pixel_m) * boost;
    store(depth / (abs(depth) + 0.5F), relief.hollow, x, y);
    store(sqrt(square(fine_east) + square(fine_south)), relief.slope, x, y);
  });
  return relief;
}

void shade(Canvas& canvas, const Relief& relief) {
  constexpr Colour kShadeLoss{-0.62F, -0.57F, -0.43F};
  constexpr Colour kSunlight = rgb(0xfffae4);
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    const Floats light = load(relief.light, x, y) - 0.13F * load(relief.hollow, x, y);
    const Floats dark = max(-light, 0);
    const Colours lit = blend(load(canvas, x, y), kSunlight, max(light, 0) * 0.72F);
    store(tinted(lit, kShadeLoss, dark * (1.25F - 0.3F * dark)), canvas, x, y);
  });
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(relief_of);
HWY_EXPORT(shade);

Relief relief_of(const Grid& ground_m, float pixel_m) {
  return HWY_DYNAMIC_DISPATCH(relief_of)(ground_m, pixel_m);
}

void shade(Canvas& canvas, const Relief& relief) { HWY_DYNAMIC_DISPATCH(shade)(canvas, relief); }

}  // namespace terrane
#endif
