// Pictures and grids as their files hold them, before anything is made of the values.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "core/grid.hpp"

namespace terrane {

struct Latitudes {
  double north;
  double south;
};

/// The ground that a georeferenced file covers.
struct Extent {
  static constexpr double kDegreeM = 111195;  ///< on a sphere of Earth's mean radius

  double width_m;
  double height_m;
  std::optional<Latitudes> latitudes;

  /// True to scale along the middle parallel.
  static Extent of_degrees(double longitudes, double north, double south);
};

struct RasterFile {
  /// One grey or three colours, north row first. A void or transparent pixel is NaN.
  std::vector<Grid> bands;
  /// The greatest value of an unsigned sample; 0 for signed and floating-point ones.
  float white = 0;
  bool says_metres = false;  ///< its format, or a unit or scale in it, leaves no doubt
  std::optional<Extent> extent;
};

/// For 16-bit samples. Voids stay void.
Grid with_bytes_swapped(const Grid& grid);

/// Throws InputError unless the path names a file that can be read.
std::uintmax_t input_bytes(const std::filesystem::path& path);

/// Throws InputError for a raster that is too large or too small.
void check_raster_size(const std::filesystem::path& path, double columns, double rows);

/// Reads PNG, JPEG, GeoTIFF and ASCII grids. Throws InputError for any other or a damaged file.
RasterFile read_raster(const std::filesystem::path& path);

}  // namespace terrane
