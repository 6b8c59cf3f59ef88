#include "render/contours.hpp"

namespace terrane {

float usual_contour_interval_m(double pixel_m) {
  constexpr std::array<float, 10> kRoundM{1, 2, 5, 10, 20, 50, 100, 200, 500, 1000};
  // Slopes measured over a longer step are gentler, by about its square root.
  const double wanted_m = 4 * std::pow(pixel_m, 0.6);
  return *std::lower_bound(kRoundM.begin(), kRoundM.end() - 1, wanted_m);
}

void draw_contours(Canvas& canvas, const Survey& survey, const Waters& waters, const Look& look) {
  if (look.contours == 0) return;
  constexpr Colour kInk = rgb(0x5a3a1c);
  const float interval_m = look.contour_interval > 0
                               ? look.contour_interval
                               : usual_contour_interval_m(survey.view().pixel_m());
  const Grid ground_m = survey.surroundings(kGroundM, 1);
  for_each_pixel(canvas.rect(), [&](int x, int y) {
    const float steps = ground_m(x + 1, y + 1) / interval_m;
    const float line = std::floor(steps + 0.5F);
    if (line == 0) return;  // the shore
    const Vec2 rise_m{ground_m(x + 2, y + 1) - ground_m(x, y + 1),
                      ground_m(x + 1, y + 2) - ground_m(x + 1, y)};
    const float steps_a_px = length(rise_m) / (2 * interval_m) + 1e-6F;
    // Lines that would run together give way to the darker ones.
    const float ink = std::fmod(line, 5.F) == 0 ? 0.9F : 0.55F * smoothstep(0.6F, 0.3F, steps_a_px);
    const bool is_dry =
        waters.has_land && std::min(waters.to_shore_px(x, y), waters.river_px(x, y) + 1) > 0;
    const float dryness = is_dry ? 1 : 0.3F;
    canvas.tint(x, y, kInk,
                look.contours * ink * dryness * saturate(1 - std::abs(steps - line) / steps_a_px));
  });
}

}  // namespace terrane
