#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "core/progress.hpp"
#include "world/survey.hpp"

namespace terrane {

/// Where a block's pixels go.
struct PixelTarget {
  std::uint8_t* first;
  std::size_t row_bytes;

  [[nodiscard]] std::uint8_t* row(int y) const { return first + y * row_bytes; }
};

/// A picture or layer, defined by how to make any block of it.
struct Raster {
  std::vector<std::uint8_t> blank;  ///< the bytes of one pixel outside the world
  std::function<void(const Survey&, const PixelTarget&)> paint;
};

/// Takes whole rows, packed, from north to south.
using RowSink = std::function<void(std::span<const std::uint8_t>)>;

/// Makes a view strip by strip, so that memory grows with its width and not its area. The sink
/// takes one strip while the next is made.
void stream_raster(const World& world, const View& view, const Raster& raster, const RowSink& sink,
                   const Progress& progress = ignore_progress);

/// One value for each of a view's pixels, held whole. It is 0 outside the world.
Grid read_view(const World& world, const View& view,
               const std::function<Grid(const Survey&)>& read);

}  // namespace terrane
