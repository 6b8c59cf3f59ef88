#include <algorithm>
#include <cmath>

#include "core/filter.hpp"

namespace terrane {
namespace {

double catmull_rom(double offset) {
  const double t = std::abs(offset);
  if (t >= 2) return 0;
  return t < 1 ? (1.5 * t - 2.5) * t * t + 1 : ((2.5 - 0.5 * t) * t - 4) * t + 2;
}

}  // namespace

Taps::Taps(std::span<const double> positions, double spacing)
    : firsts_(static_cast<int>(positions.size()), 1) {
  const int size = firsts_.width();
  const double scale = std::max(1.0, spacing);
  const bool on_centres = scale == 1 && std::ranges::all_of(positions, [](double position) {
                            return position - floor_to_int(position) == 0.5;
                          });
  const int count = on_centres ? 1 : static_cast<int>(std::ceil(4 * scale));
  const auto first_for = [&](double position) {
    return floor_to_int(on_centres ? position : position + 0.5 - 2 * scale);
  };
  start_ = first_for(positions.front());
  extent_ = first_for(positions.back()) + count - start_;
  weights_ = Grid(size, count);
  const double per_scale = 1 / scale;
  std::vector<double> weights(count);
  for (int i = 0; i < size; ++i) {
    const int first = first_for(positions[i]);
    double total = 0;
    for (int tap = 0; tap < count; ++tap) {
      total += weights[tap] = catmull_rom((first + tap + 0.5 - positions[i]) * per_scale);
    }
    const double per_total = 1 / total;
    for (int tap = 0; tap < count; ++tap)
      weights_(i, tap) = static_cast<float>(weights[tap] * per_total);
    firsts_(i, 0) = first - start_;
  }
}

Grid resized(const Grid& grid, int width, int height) {
  const auto taps = [](int from, int to) {
    const double spacing = static_cast<double>(from) / to;
    std::vector<double> positions(to);
    for (int i = 0; i < to; ++i) positions[i] = (i + 0.5) * spacing;
    return Taps(positions, spacing);
  };
  const Resampler resampler{taps(grid.width(), width), taps(grid.height(), height)};
  return resampler(grid.window(resampler.source_area()));
}

}  // namespace terrane
