#include "render/trees.hpp"

#include "render/stands.hpp"
#include "render/woods.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/trees.cpp"
#include <hwy/foreach_target.h>

#include "render/colours-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

constexpr Colour kShade = rgb(0x00182b);
constexpr Vec2 kSunward{-0.76F, -0.65F};

void cast_shadows(Overlay& overlay, const std::vector<Crown>& crowns, const Grid& leaves,
                  float opacity) {
  Grid shadow(leaves.width(), leaves.height());
  for (const Crown& crown : crowns) {
    const float radius = crown.radius_px;
    const Segment line{crown.centre, crown.centre - snapped(kSunward * (0.42F * crown.height_px))};
    stamp(leaves.rect(), line, 1.4F * radius + 1,
          [&](int x, int y, Floats distance, Floats along) HWY_ATTR {
            const Floats edge =
                radius * (1 - 0.2F * saturate(along) + 0.15F * clamp(load(leaves, x, y), -1, 1));
            const Floats dark = saturate(0.5F + (edge - distance) * (1 / (1 + 0.3F * radius)));
            store(max(load(shadow, x, y), dark), shadow, x, y);
          });
  }
  for_each_vector(leaves.rect(), [&](int x, int y) HWY_ATTR {
    lay(kShade, 0.36F * opacity * load(shadow, x, y), overlay, x, y);
  });
}

}  // namespace

void paint_crowns(Overlay& overlay, const std::vector<Crown>& crowns, const Grid& leaves,
                  const Relief& relief, float opacity) {
  if (crowns.empty()) return;
  overlay.prepare(leaves.rect());
  cast_shadows(overlay, crowns, leaves, opacity);
  for (const Crown& crown : crowns) {
    const float radius = crown.radius_px;
    const Vec2 sun = kSunward * (1 / radius);
    stamp(leaves.rect(), {crown.centre, crown.centre}, 1.25F * radius + 1,
          [&](int x, int y, Floats distance, Floats) HWY_ATTR {
            const Floats leaf = clamp(load(leaves, x, y), -1, 1);
            const Floats cover = saturate(0.5F + radius * (1 + 0.22F * leaf) - distance);
            const Floats facing = (pixel_centres(x) - crown.centre.x) * sun.x +
                                  (static_cast<float>(y) + 0.5F - crown.centre.y) * sun.y;
            const Floats rim = min(square(distance * (1 / radius)), 1.2F);
            const Floats light = 0.25F + 0.55F * clamp(facing, -1, 1) - 0.42F * rim +
                                 0.42F * crown.leafiness * leaf + 0.7F * load(relief.light, x, y);
            const Colours lit = tinted(crown.colour, {0.48F, 0.4F, 0.32F}, light);
            lay(lit, cover * opacity, overlay, x, y);
          });
  }
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(paint_crowns);

void paint_trees(Overlay& overlay, const Survey& survey, const Relief& relief) {
  const float opacity = smoothstep(kTreesPixelM, 1, static_cast<float>(survey.view().pixel_m()));
  if (opacity < 0.04F) return;  // they could not be seen, and here they are at their most costly
  HWY_DYNAMIC_DISPATCH(paint_crowns)
  (overlay, crowns_near(survey), patchwork(survey, {3.2F, 2, 0.8F}, "leaves"), relief, opacity);
}

}  // namespace terrane
#endif
