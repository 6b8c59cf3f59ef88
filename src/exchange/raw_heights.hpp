// Files of 16-bit samples with no header.
#pragma once

#include <string>

#include "exchange/raster_file.hpp"

namespace terrane {

/// Unsigned samples, in whichever byte order gives smooth ground. `size` is "COLUMNSxROWS", and
/// may be left out for a square.
RasterFile read_raw(const std::filesystem::path& path, const std::optional<std::string>& size);

/// An SRTM tile, placed by a name such as N44W072.hgt.
RasterFile read_srtm(const std::filesystem::path& path);

}  // namespace terrane
