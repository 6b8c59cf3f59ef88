#include "world/strips.hpp"

#include "core/parallel.hpp"

namespace terrane {
namespace {

constexpr int kBlockWidth = 256;  // a block's grids fit in a core's own cache
constexpr int kBlockHeight = 64;
constexpr int kSpanWidth = 4096;  // bounds the tiles in use at once

/// A strip shares its last row of tiles with the next, at every level.
std::size_t cache_for(const View& view) {
  constexpr double kBytesPerColumn = 8600;
  constexpr double kMostBytes = 160 << 20U;
  const double wanted = view.pixels_in_world().width * view.shrink() * kBytesPerColumn;
  return static_cast<std::size_t>(std::clamp(wanted, 0.0, kMostBytes));
}

void paint_strip(const World& world, const View& view, const Raster& raster, const PixelRect& strip,
                 std::vector<std::uint8_t>& bytes) {
  const std::size_t pixel_bytes = raster.blank.size();
  const std::size_t row_bytes = strip.width * pixel_bytes;
  const PixelRect inside = strip.clipped(view.pixels_in_world());
  bytes.resize(row_bytes * strip.height);
  if (inside.width < strip.width || inside.height < strip.height) {
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = raster.blank[i % pixel_bytes];
  }
  for (int left = inside.left; left < inside.right() && inside.height > 0; left += kSpanWidth) {
    const PixelRect span = inside.clipped({left, inside.top, kSpanWidth, inside.height});
    const Mosaic tiles = tiles_for(world, view, span);
    const int rows = (span.height + kBlockHeight - 1) / kBlockHeight;
    const int columns = (span.width + kBlockWidth - 1) / kBlockWidth;
    parallel_for(rows * columns, [&](int i) {
      const PixelRect block =
          span.clipped({span.left + i / rows * kBlockWidth, span.top + i % rows * kBlockHeight,
                        kBlockWidth, kBlockHeight});
      raster.paint(
          Survey(world, view, tiles, block),
          {&bytes[(block.top - strip.top) * row_bytes + block.left * pixel_bytes], row_bytes});
    });
    const int beyond = span.right() == inside.right() ? kSpanWidth : 0;
    const PixelRect next = surveyed_area(view, {span.right(), span.bottom(), 1, 1});
    world.pyramid().retire(view.level(), next.left + beyond, next.top);
  }
}

}  // namespace

void stream_raster(const World& world, const View& view, const Raster& raster, const RowSink& sink,
                   const Progress& progress) {
  const PixelRect all = view.pixels();
  // Marks need the tiles around their own, and keep each tile with and without them.
  const bool has_marks = !world.pyramid().patcher().marks_of({view.level(), true}).empty();
  world.pyramid().reserve_for_sweep(cache_for(view) * (has_marks ? 6 : 1));
  const int strip_rows = all.width > kSpanWidth ? 128 : 256;
  std::vector<std::uint8_t> making;
  std::vector<std::uint8_t> made;
  for (int top = 0; top < all.height; top += strip_rows) {
    progress(static_cast<double>(top) / all.height);
    const PixelRect strip = all.clipped({0, top, all.width, strip_rows});
    parallel_pair([&] { paint_strip(world, view, raster, strip, making); },
                  [&] {
                    if (!made.empty()) sink(made);
                  });
    std::swap(making, made);
  }
  sink(made);
  progress(1);
}

Grid read_view(const World& world, const View& view,
               const std::function<Grid(const Survey&)>& read) {
  Grid all(view.pixels().width, view.pixels().height);
  const Raster copy{{0}, [&](const Survey& survey, const PixelTarget&) {
                      const Grid values = read(survey);
                      const PixelRect& block = survey.block();
                      for (int y = 0; y < block.height; ++y)
                        std::copy_n(values.row(y), block.width, &all(block.left, block.top + y));
                    }};
  stream_raster(world, view, copy, [](auto /*rows*/) {});
  return all;
}

}  // namespace terrane
