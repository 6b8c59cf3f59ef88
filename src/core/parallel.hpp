// All parallelism goes through here. Tasks write separate results, so thread count changes no bit.
#pragma once

#include <functional>
#include <memory>

#include "core/grid.hpp"

namespace terrane {

/// Calls `task` with 0 to count - 1, in any order.
void parallel_for(int count, const std::function<void(int)>& task);

void parallel_pair(const std::function<void()>& first, const std::function<void()>& second);

/// Limits the process to so many threads while the result lives.
[[nodiscard]] std::shared_ptr<void> limit_threads(int threads);

template <class Visit>
void parallel_for_each_pixel(const PixelRect& area, const Visit& visit) {
  parallel_for(area.height,
               [&](int y) { for_each_pixel({area.left, area.top + y, area.width, 1}, visit); });
}

/// A grid of `value(x, y)`.
template <class Value>
Grid tabulate(int width, int height, const Value& value) {
  Grid grid = Grid::unset(width, height);
  parallel_for_each_pixel(grid.rect(), [&](int x, int y) { grid(x, y) = value(x, y); });
  return grid;
}

}  // namespace terrane
