#include "detail/base.hpp"

namespace terrane {

BaseSampler::BaseSampler(const Axes& axes)
    : cells_(axes.scaled(1.0 / kCellPixels)), resampler_{{cells_.x, 1}, {cells_.y, 1}} {}

Grid BaseSampler::nearest(const Grid& cells) const {
  const auto cell_of = [](double position) { return static_cast<int>(std::floor(position)); };
  Grid values(resampler_.columns.size(), resampler_.rows.size());
  for (int y = 0; y < values.height(); ++y) {
    const int row = cell_of(cells_.y[y]);
    if (y > 0 && row == cell_of(cells_.y[y - 1])) {
      std::copy_n(values.row(y - 1), values.width(), values.row(y));
      continue;
    }
    for (int x = 0; x < values.width(); ++x)
      values(x, y) = cells.clamped(cell_of(cells_.x[x]), row);
  }
  return values;
}

}  // namespace terrane
