#include "world/profile.hpp"

namespace terrane {

Grid surface_m(const Survey& survey) {
  Grid surface = survey.ground_m();
  const Grid shore_px = survey.grid(kShorePx);
  const Grid level_m = survey.water_level_m();
  for_each_pixel(surface.rect(), [&](int x, int y) {
    if (shore_px(x, y) <= 0) surface(x, y) = level_m(x, y);
  });
  return surface;
}

std::vector<Sounding> profile_of(const World& world, std::span<const WorldPoint> path, int count) {
  const Frame& frame = world.frame();
  const double step_m = length_m(path) / (count - 1);
  const double pixel_m = std::clamp(step_m / 2, kFinestPixelM, frame.cell_m());
  std::vector<Sounding> soundings;
  for (int i = 0; i < count; ++i) {
    const WorldPoint at = point_along(path, i * step_m);
    if (!frame.bounds().holds(at)) continue;
    const View view(frame, WorldRect{at.x, at.y, at.x, at.y}.grown(pixel_m / 2), 1);
    const Mosaic tiles = tiles_for(world, view, view.pixels());
    const Survey survey(world, view, tiles, view.pixels());
    soundings.push_back({i * step_m, survey.ground_m()(0, 0), surface_m(survey)(0, 0)});
  }
  return soundings;
}

}  // namespace terrane
