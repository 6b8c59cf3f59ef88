#include "detail/base.hpp"

namespace terrane {

BaseSampler::BaseSampler(const Axes& axes)
    : cells_(axes.scaled(1.0 / kCellPixels)), resampler_{{cells_.x, 1}, {cells_.y, 1}} {}

Grid BaseSampler::nearest(const Grid& cells) const {
  Grid values = Grid::unset(resampler_.columns.size(), resampler_.rows.size());
  for (int y = 0; y < values.height(); ++y) {
    const int row = floor_to_int(cells_.y[y]);
    if (y > 0 && row == floor_to_int(cells_.y[y - 1])) {
      std::copy_n(values.row(y - 1), values.width(), values.row(y));
      continue;
    }
    for (int x = 0; x < values.width(); ++x)
      values(x, y) = cells.clamped(floor_to_int(cells_.x[x]), row);
  }
  return values;
}

}  // namespace terrane
