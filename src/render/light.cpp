#include "render/light.hpp"

#include "core/filter.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/light.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

Relief relief_of(const Landform& land, float pixel_m) {
  constexpr int kApron = Landform::kApron;
  const Grid& ground_m = land.ground_m;
  const Grid& broad_m = land.broad_m;
  const Grid soft_m = blurred_interior(ground_m, kApron);
  Relief relief{soft_m.unset_like(), soft_m.unset_like(), soft_m.unset_like(), soft_m.unset_like()};
  // Slopes measured over a longer step are gentler, by about its square root.
  const float exaggeration = 1.5F * std::sqrt(std::max(1.F, pixel_m / 14));
  // From afar, plains should look like plains beside the ranges.
  const float calm = std::clamp(pixel_m * 6e-5F, 0.012F, 0.2F);
  // From afar the broad forms count again, so that a range stands out above its own gullies. Close
  // up they count less, or one steep hillside would drown its detail in shade.
  const float emphasis = terrane::blend(-0.25F, 0.3F, terrane::smoothstep(0, 200, pixel_m));
  const float per_step = 1 / (2 * pixel_m);
  for_each_vector(soft_m.rect(), [&](int x, int y) HWY_ATTR {
    const auto fine = [&](int dx, int dy)
                          HWY_ATTR { return load(ground_m, x + kApron + dx, y + kApron + dy); };
    const auto broad = [&](int dx, int dy)
                           HWY_ATTR { return load(broad_m, x + 1 + dx, y + 1 + dy); };
    // The outer pixels give back the sharpness that central differences lose.
    const auto slope = [&](int dx, int dy) HWY_ATTR {
      return (1.5F * (fine(dx, dy) - fine(-dx, -dy)) -
              0.25F * (fine(2 * dx, 2 * dy) - fine(-2 * dx, -2 * dy))) *
             per_step;
    };
    const Floats fine_east = slope(1, 0);
    const Floats fine_south = slope(0, 1);
    const Floats usual = max(load(land.roughness, x, y), 0) * exaggeration;
    const Floats root = sqrt(usual + calm);
    const Floats gain = 0.8F * exaggeration / (root * sqrt(root));
    const Floats east = (fine_east + (broad(1, 0) - broad(-1, 0)) * (emphasis * per_step)) * gain;
    const Floats south = (fine_south + (broad(0, 1) - broad(0, -1)) * (emphasis * per_step)) * gain;
    const Floats facing = 0.76F * east + 0.65F * south;
    const Floats steep = square(east) + square(south);
    // Unlike Lambert's law this never levels off, so slopes that face the sun keep their detail.
    store(facing / sqrt(1 + select(facing > 0, 0.45F, 1) * square(facing)) -
              0.25F * steep / (1 + steep),
          relief.light, x, y);
    const Floats depth_m = load(soft_m, x, y) - fine(0, 0) + 0.12F * (broad(0, 0) - fine(0, 0));
    const Floats depth = depth_m * gain * (1 / pixel_m);
    store(depth / (abs(depth) + 0.6F), relief.hollow, x, y);
    store(sqrt(square(fine_east) + square(fine_south)), relief.slope, x, y);
    store(fine(0, 0), relief.ground_m, x, y);
  });
  return relief;
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(relief_of);

Landform landform_of(const Survey& survey) {
  return {survey.surroundings(kGroundM, Landform::kApron), survey.broad(kMeanGroundM, 1),
          survey.broad(kRoughness)};
}

Relief relief_of(const Landform& land, float pixel_m) {
  return HWY_DYNAMIC_DISPATCH(relief_of)(land, pixel_m);
}

Relief relief_of(const Survey& survey) {
  return relief_of(landform_of(survey), static_cast<float>(survey.view().pixel_m()));
}

}  // namespace terrane
#endif
