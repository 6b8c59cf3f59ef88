#include "detail/moved_shores.hpp"

#include <array>
#include <cstring>
#include <optional>
#include <utility>

namespace terrane {
namespace {

constexpr int kKnownPx = kShoreReachPx - 2;
constexpr auto kFar = static_cast<float>(kKnownPx * kKnownPx);
constexpr int kBlockPx = 8;

/// Lowers squared distances to those from a point, which is given from a pixel's centre so that
/// they do not depend on where the raster begins.
void stamp_point(Grid& squared, int column, int row, Vec2 offset) {
  const PixelRect near = PixelRect{column, row, 1, 1}.grown(kKnownPx + 1).clipped(squared.rect());
  std::array<float, 2 * kKnownPx + 3> across{};
  for (int i = 0; i < near.width; ++i)
    across[i] = square(static_cast<float>(near.left + i - column) - offset.x);
  for (int y = near.top; y < near.bottom(); ++y) {
    const float down = square(static_cast<float>(y - row) - offset.y);
    float* values = &squared(near.left, y);
    for (int i = 0; i < near.width; ++i) values[i] = std::min(values[i], down + across[i]);
  }
}

struct Flips {
  Grid squared_px;  ///< the distance to the nearest
  ByteGrid blocks;  ///< 1 where a block holds any
};

std::optional<Flips> flips_of(const ByteGrid& flipped) {
  const PixelRect all = flipped.rect();
  const PixelRect blocks = all.coarsened(kBlockPx);
  std::optional<Flips> flips;
  for (int y = 0; y < all.height; ++y) {
    const std::uint8_t* row = flipped.row(y);
    if (std::memchr(row, 1, all.width) == nullptr) continue;
    if (!flips) flips = {Grid(all.width, all.height, kFar), ByteGrid(blocks.width, blocks.height)};
    for (int x = 0; x < all.width; ++x) {
      if (row[x] == 0) continue;
      flips->blocks(x / kBlockPx, y / kBlockPx) = 1;
      flips->squared_px(x, y) = 0;
      const int around = flipped.clamped(x - 1, y) + flipped.clamped(x + 1, y) +
                         flipped.clamped(x, y - 1) + flipped.clamped(x, y + 1);
      if (around < 4) stamp_point(flips->squared_px, x, y, {});
    }
  }
  return flips;
}

/// Visits runs along rows, which hold each pixel within `px` of a marked block once, and some more.
template <class Visit>
void for_each_run(const ByteGrid& blocks, const PixelRect& all, int px, const Visit& visit) {
  ByteGrid near(blocks.width() + 1, blocks.height());
  for_each_pixel(blocks.rect(), [&](int column, int row) {
    if (blocks(column, row) == 0) return;
    const PixelRect area = PixelRect{column, row, 1, 1}.grown((px + kBlockPx - 1) / kBlockPx);
    for_each_pixel(area.clipped(blocks.rect()), [&](int x, int y) { near(x, y) = 1; });
  });
  for (int y = 0; y < all.height; ++y) {
    const std::uint8_t* row = near.row(y / kBlockPx);
    for (int first = 0, end = 0; first < blocks.width(); first = end + 1) {
      for (end = first; row[end] != 0;) ++end;
      if (end > first) visit(y, first * kBlockPx, std::min(end * kBlockPx, all.width));
    }
  }
}

/// Squared distances to the shore as it now lies, near the flips.
Grid to_new_shore(const Grid& shore_px, const Grid& ground_m, const Grid& level_m,
                  const ByteGrid& flipped, const ByteGrid& blocks) {
  const PixelRect all = shore_px.rect();
  Grid squared(all.width, all.height, kFar);
  const auto is_land = [&](int x, int y) { return (shore_px(x, y) > 0) != (flipped(x, y) != 0); };
  const auto cross = [&](int x, int y, int u, int v) {
    float here = shore_px(x, y);
    float there = shore_px(u, v);
    if (flipped(x, y) + flipped(u, v) > 0) {
      const float water_m = is_land(x, y) ? level_m(u, v) : level_m(x, y);
      here = ground_m(x, y) - water_m;
      there = ground_m(u, v) - water_m;
    }
    const float share =
        (here > 0) != (there > 0) ? std::clamp(here / (here - there), 0.02F, 0.98F) : 0.5F;
    stamp_point(squared, x, y, Vec2{static_cast<float>(u - x), static_cast<float>(v - y)} * share);
  };
  std::vector<std::uint8_t> crossings(all.width);
  for_each_run(blocks, all, 2 * kKnownPx + 1, [&](int y, int first, int end) {
    for (const auto& [east, south] : {std::pair{1, 0}, {0, 1}}) {
      if (y + south == all.height) continue;
      const int count = std::min(end, all.width - east) - first;
      const float* here_px = &shore_px(first, y);
      const float* there_px = &shore_px(first + east, y + south);
      const std::uint8_t* here = &flipped(first, y);
      const std::uint8_t* there = &flipped(first + east, y + south);
      std::uint8_t* const found = crossings.data();
      // Apart from the search, this loop takes many pixels at a time.
      for (int i = 0; i < count; ++i)
        found[i] = ((here_px[i] > 0) != (there_px[i] > 0)) != (here[i] != there[i]) ? 1 : 0;
      if (std::memchr(found, 1, count) == nullptr) continue;
      for (int i = 0; i < count; ++i) {
        if (found[i] != 0) cross(first + i, y, first + i + east, y + south);
      }
    }
  });
  return squared;
}

}  // namespace

void move_shores(Grid& shore_px, const Grid& ground_m, const Grid& level_m,
                 const ByteGrid& flipped) {
  const std::optional<Flips> flips = flips_of(flipped);
  if (!flips) return;
  const Grid to_shore = to_new_shore(shore_px, ground_m, level_m, flipped, flips->blocks);
  for_each_run(flips->blocks, shore_px.rect(), kKnownPx, [&](int y, int first, int end) {
    float* old_px = shore_px.row(y);
    const float* to_flip = flips->squared_px.row(y);
    const float* to_new = to_shore.row(y);
    for (int x = first; x < end; ++x) {
      const bool is_flipped = to_flip[x] == 0;
      // Beyond what is known the field must read as far, at this level and the next.
      const float px = std::sqrt(to_new[x]);
      const float new_px = ((old_px[x] > 0) != is_flipped ? 1.F : -1.F) *
                           (px + 2.34F * std::max(0.F, px - (kKnownPx - 3)));
      const float near_px = std::abs(old_px[x]) + 1.5F < std::sqrt(to_flip[x]) ? old_px[x] : new_px;
      old_px[x] = to_flip[x] < kFar ? near_px : old_px[x];
    }
  });
}

}  // namespace terrane
