#include "render/woods.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/woods.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {

void paint_canopy(Canvas& canvas, const Grid& trees, const Grid& wooded, const Grid& grain,
                  float pixel_m) {
  constexpr Colour kCanopy{-0.3F, -0.16F, -0.18F};
  constexpr Colour kSnowyCanopy{-0.44F, -0.36F, -0.37F};
  constexpr Colour kSnow = rgb(0xf6f8f8);
  const float closeness = terrane::smoothstep(kWoodsPixelM, -20, pixel_m);
  const float edge = 0.025F + 0.2F * terrane::smoothstep(5, 120, pixel_m);
  for_each_vector(canvas.rect(), [&](int x, int y) HWY_ATTR {
    const Floats wood = smoothstep(-edge, edge, load(wooded, x, y));
    // The mean colour stays that of the view from afar.
    const Floats depth = wood - load(trees, x, y) + 0.55F * wood * load(grain, x, y);
    const Colours plain = load(canvas, x, y);
    // Taking the canopy's green out of snow would leave a clearing pink, so there it turns white.
    const Colours snowy = blend(tinted(plain, kSnowyCanopy, closeness * max(depth, 0)), kSnow,
                                saturate(-1.5F * closeness * depth));
    store(blend(tinted(plain, kCanopy, closeness * depth), snowy, ramp(165, 200, plain.blue)),
          canvas, x, y);
  });
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(paint_canopy);

Grid patchwork(const Survey& survey, const Fractal& fractal, std::string_view purpose) {
  const Axes axes_m = survey.axes_m();
  Grid noise(survey.block().width, survey.block().height);
  float amplitude = 1;
  for (int octave = 0; octave < fractal.octaves; ++octave) {
    const float wavelength_m = std::ldexp(fractal.wavelength, -octave);
    const float resolved =
        smoothstep(1.5F, 4, wavelength_m / static_cast<float>(survey.view().pixel_m()));
    if (resolved > 0)
      add_noise(noise, axes_m, wavelength_m, amplitude * resolved, survey.seed()[purpose][octave]);
    amplitude *= fractal.gain;
  }
  return noise;
}

Grid woodedness(const Grid& trees, const Survey& survey) {
  Grid wooded = patchwork(survey, {3600, 8, 0.64F}, "woods");
  const Grid dampness = survey.grid(kDampness);
  for_each_pixel(wooded.rect(), [&](int x, int y) {
    const float share = trees(x, y);
    wooded(x, y) +=
        1.7F * (share - 0.5F) + 0.7F * dampness(x, y) - 0.012F / (std::max(0.F, share) + 0.004F);
  });
  return wooded;
}

void paint_woods(Canvas& canvas, const Grid& trees, const Survey& survey) {
  HWY_DYNAMIC_DISPATCH(paint_canopy)
  (canvas, trees, woodedness(trees, survey), patchwork(survey, {64, 3, 1.2F}, "canopy"),
   static_cast<float>(survey.view().pixel_m()));
}

}  // namespace terrane
#endif
