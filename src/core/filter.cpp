#include "core/filter.hpp"

#include "core/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/filter.cpp"
#include <hwy/foreach_target.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace terrane::HWY_NAMESPACE {
namespace {

/// The value a quarter of the way from `near` to `far`. Working from differences keeps level
/// ground exactly level.
HWY_INLINE Floats quarter_way(Floats before, Floats near, Floats far, Floats after) {
  return near + ((before - near) * (-7.F / 128) + (far - near) * (35.F / 128) +
                 (after - near) * (-5.F / 128));
}

}  // namespace

Range range_of(const Grid& grid) {
  Floats least = grid(0, 0);
  Floats most = least;
  for_each_vector(grid.rect(), [&](int x, int y) HWY_ATTR {
    const Mask inside = pixel_centres(x) < static_cast<float>(grid.width());
    least = select(inside, min(least, load(grid, x, y)), least);
    most = select(inside, max(most, load(grid, x, y)), most);
  });
  return {hn::GetLane(hn::MinOfLanes(FloatTag(), least.raw)),
          hn::GetLane(hn::MaxOfLanes(FloatTag(), most.raw))};
}

Grid convolved(const Grid& grid, const std::vector<float>& weights) {
  const int taps = static_cast<int>(weights.size());
  Grid result = Grid::unset(grid.width() - taps + 1, grid.height() - taps + 1);
  Grid line(grid.width(), 1);
  for (int y = 0; y < result.height(); ++y) {
    for (int x = 0; x < grid.width(); x += kLanes) {
      Floats sum;
      for (int tap = 0; tap < taps; ++tap) sum = sum + load(grid, x, y + tap) * weights[tap];
      store(sum, line, x, 0);
    }
    for (int x = 0; x < result.width(); x += kLanes) {
      Floats sum;
      for (int tap = 0; tap < taps; ++tap) sum = sum + load(line, x + tap, 0) * weights[tap];
      store(sum, result, x, y);
    }
  }
  return result;
}

Grid doubled(const Grid& grid, const PixelRect& area) {
  Grid result = Grid::unset(2 * area.width, 2 * area.height);
  Grid line(area.width + 2 * kDoublingMargin, 1);
  for (int y = 0; y < result.height(); ++y) {
    const int near = area.top + y / 2;
    const int step = y % 2 == 0 ? -1 : 1;
    for (int x = 0; x < line.width(); x += kLanes) {
      const int column = area.left - kDoublingMargin + x;
      store(quarter_way(load(grid, column, near - step), load(grid, column, near),
                        load(grid, column, near + step), load(grid, column, near + 2 * step)),
            line, x, 0);
    }
    for (int x = 0; x < area.width; x += kLanes) {
      const float* at = line.row(0) + kDoublingMargin + x;
      const Floats west = quarter_way(load(at + 1), load(at), load(at - 1), load(at - 2));
      const Floats east = quarter_way(load(at - 1), load(at), load(at + 1), load(at + 2));
      hn::StoreInterleaved2(west.raw, east.raw, FloatTag(), &result(2 * x, y));
    }
  }
  return result;
}

Grid resampled_columns(const Grid& source, const Taps& taps) {
  Grid result = Grid::unset(taps.size(), source.height());
  const auto filter = [&](int x, const auto& fetch) HWY_ATTR {
    for (int y = 0; y < result.height(); ++y) {
      Floats sum;
      for (int tap = 0; tap < taps.weights().height(); ++tap) {
        sum = sum + Floats(fetch(source.row(y) + tap)) * load(taps.weights(), x, tap);
      }
      store(sum, result, x, y);
    }
  };
  for (int x = 0; x < result.width(); x += kLanes) {
    const Ints firsts = hn::LoadU(IntTag(), taps.firsts() + x);
    const int first = taps.firsts()[x];
    const int spread = taps.firsts()[std::min(x + kLanes, result.width()) - 1] - first;
    if (spread >= 2 * kLanes) {
      filter(x,
             [&](const float* row) HWY_ATTR { return hn::GatherIndex(FloatTag(), row, firsts); });
      continue;
    }
    // Mostly one vector or two hold all that is read, and a shuffle is much quicker than a gather.
    const Ints offsets = hn::Max(hn::Sub(firsts, hn::Set(IntTag(), first)), hn::Zero(IntTag()));
    const Ints last_lane = hn::Set(IntTag(), kLanes - 1);
    const auto order = hn::IndicesFromVec(FloatTag(), hn::And(offsets, last_lane));
    const auto shuffled = [&](const float* from)
                              HWY_ATTR { return hn::TableLookupLanes(load(from).raw, order); };
    if (spread < kLanes) {
      filter(x, [&](const float* row) HWY_ATTR { return shuffled(row + first); });
      continue;
    }
    const Mask in_second = hn::RebindMask(FloatTag(), hn::Gt(offsets, last_lane));
    filter(x, [&](const float* row) HWY_ATTR {
      return select(in_second, shuffled(row + first + kLanes), shuffled(row + first));
    });
  }
  return result;
}

Grid resampled_rows(const Grid& source, const Taps& taps) {
  Grid result = Grid::unset(source.width(), taps.size());
  for_each_vector(result.rect(), [&](int x, int y) HWY_ATTR {
    Floats sum;
    for (int tap = 0; tap < taps.weights().height(); ++tap) {
      sum = sum + load(source, x, taps.firsts()[y] + tap) * taps.weights()(y, tap);
    }
    store(sum, result, x, y);
  });
  return result;
}

}  // namespace terrane::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace terrane {

HWY_EXPORT(range_of);
HWY_EXPORT(convolved);
HWY_EXPORT(doubled);
HWY_EXPORT(resampled_columns);
HWY_EXPORT(resampled_rows);

Range range_of(const Grid& grid) { return HWY_DYNAMIC_DISPATCH(range_of)(grid); }

Plane compacted(Plane plane) {
  if (plane.grid.empty()) return plane;
  const Range range = range_of(plane.grid);
  return range.least == range.most ? Plane{{}, range.least} : std::move(plane);
}

Grid blurred_interior(const Grid& grid, int radius) {
  std::vector<float> weights(2 * radius + 1);
  weights[0] = 1;
  for (int row = 1; row <= 2 * radius; ++row) {
    for (int i = row; i >= 0; --i) weights[i] = (weights[i] + (i > 0 ? weights[i - 1] : 0)) / 2;
  }
  return HWY_DYNAMIC_DISPATCH(convolved)(grid, weights);
}

Grid without_ripples(const Grid& grid) {
  return HWY_DYNAMIC_DISPATCH(convolved)(grid,
                                         {-1.F / 16, 4.F / 16, 10.F / 16, 4.F / 16, -1.F / 16});
}

Grid blurred(const Grid& grid, int radius) {
  return blurred_interior(grid.window(grid.rect().grown(radius)), radius);
}

Grid doubled(const Grid& grid, const PixelRect& area) {
  const PixelRect read = area.grown(kDoublingMargin);
  require(read.left >= 0 && read.top >= 0 && read.right() <= grid.width() &&
              read.bottom() <= grid.height(),
          "doubling reads beyond its window's margin");
  return HWY_DYNAMIC_DISPATCH(doubled)(grid, area);
}

Grid doubled(const Grid& grid) {
  return doubled_interior(grid.window(grid.rect().grown(kDoublingMargin)));
}

Grid doubled_interior(const Grid& grid) {
  return doubled(grid, grid.rect().grown(-kDoublingMargin));
}

Grid Resampler::operator()(Grid source) const {
  if (!columns.is_copy()) source = HWY_DYNAMIC_DISPATCH(resampled_columns)(source, columns);
  if (!rows.is_copy()) source = HWY_DYNAMIC_DISPATCH(resampled_rows)(source, rows);
  return source;
}

}  // namespace terrane
#endif
