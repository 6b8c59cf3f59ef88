#include "detail/coarse_ground.hpp"

#include "core/filter.hpp"
#include "core/noise.hpp"
#include "core/parallel.hpp"

namespace terrane {

float rise_m(const Grid& height_m, int x, int y) {
  const auto at = [&](int dx, int dy) { return std::max(0.F, height_m.clamped(x + dx, y + dy)); };
  return length({at(1, 0) - at(-1, 0), at(0, 1) - at(0, -1)}) / 2;
}

Grid usual_rise_m(const Grid& height_m) {
  return blurred(tabulate(height_m.width(), height_m.height(),
                          [&](int x, int y) { return rise_m(height_m, x, y); }),
                 4);
}

Grid crinkled(const Grid& height_m, float enlargement, Seed seed) {
  constexpr float kSway = 0.13F;  // of a wavelength; much more would fold the ground over
  constexpr float kFinestPx = 4;
  Grid east(height_m.width(), height_m.height());
  Grid south = east;
  const Axes axes = Axes::of(east.rect());
  float wavelength = 2 * enlargement;
  for (int octave = 0; wavelength >= kFinestPx; ++octave, wavelength /= 2) {
    add_noise(east, axes, wavelength, kSway * wavelength, seed["east"][octave]);
    add_noise(south, axes, wavelength, kSway * wavelength, seed["south"][octave]);
  }
  return tabulate(east.width(), east.height(), [&](int x, int y) {
    return height_m.sample(pixel_centre(x, y) + Vec2{east(x, y), south(x, y)});
  });
}

Grid invented_relief_m(const Grid& given_m, const Grid& cut_m, float cells_per_px, float cell_m) {
  const int columns = given_m.width();
  const int rows = given_m.height();
  if (cells_per_px <= 1) return {columns, rows};
  // Cutting off at the pixel itself would give all valleys one width, like the folds of a brain.
  constexpr float kBroadPx = 4;
  const auto broad = [&](const Grid& grid) {
    const auto fewer = [&](int cells) {
      return 1 + static_cast<int>(static_cast<float>(cells) / (kBroadPx * cells_per_px));
    };
    return resized(resized(grid, fewer(columns), fewer(rows)), columns, rows);
  };
  const Grid broad_m = broad(cut_m);
  const Grid usual_cut_m = blurred(
      tabulate(columns, rows, [&](int x, int y) { return std::abs(cut_m(x, y) - broad_m(x, y)); }),
      6);
  // The base's smallest valleys are two cells wide, however large the pixels. Their depth has a
  // limit.
  constexpr float kMostCells = 4;
  const Grid usual_m = usual_rise_m(given_m);
  return tabulate(columns, rows, [&](int x, int y) {
    // A plateau has no slopes to judge by, but is not level either.
    const float least_m =
        std::min(0.015F * std::abs(given_m(x, y)), 0.004F * cells_per_px * cell_m);
    const float room_m = 0.25F * std::min(cells_per_px, kMostCells) * usual_m(x, y) + least_m;
    return (cut_m(x, y) - broad_m(x, y)) * std::min(1.F, room_m / (usual_cut_m(x, y) + 1e-6F));
  });
}

}  // namespace terrane
