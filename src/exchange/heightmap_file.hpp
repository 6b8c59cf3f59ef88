// From a file in any of the formats to a world's heightmap.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "exchange/raster_file.hpp"
#include "terrain/heightmap.hpp"

namespace terrane {

/// What a file's values can mean.
constexpr std::array<std::string_view, 4> kEncodings{"grey", "metres", "terrain-rgb", "terrarium"};

/// What a file may leave unsaid.
struct HeightmapOptions {
  std::optional<std::string> encoding;  ///< one of kEncodings
  std::optional<std::string> raw_size;  ///< "COLUMNSxROWS"
};

struct HeightmapFile {
  Heightmap heightmap;
  std::optional<Extent> extent;
  std::int64_t voids = 0;    ///< how many were filled
  bool had_colours = false;  ///< and was read by its brightness
};

/// Throws InputError for a file that is damaged, too large, or ambiguous without an option.
HeightmapFile read_heightmap(const std::filesystem::path& path,
                             const HeightmapOptions& options = {});

/// Greys from 0 to Heightmap::kWhite, and NaN in voids. Samples with no white of their own run
/// from 0 to 1 if they lie within that, and otherwise from their least to their greatest.
Grid brightness_of(RasterFile file);

}  // namespace terrane
