#include "exchange/raw_heights.hpp"

#include <cctype>
#include <fstream>

#include "core/error.hpp"
#include "core/filter.hpp"
#include "core/numbers.hpp"
#include "core/parallel.hpp"

namespace terrane {
namespace {

/// Samples with their low byte first.
Grid read_samples(const std::filesystem::path& path, double columns, double rows) {
  check_raster_size(path, columns, rows);
  Grid grid = Grid::unset(static_cast<int>(columns), static_cast<int>(rows));
  std::ifstream file(path, std::ios::binary);
  std::vector<std::uint8_t> bytes(std::size_t{2} * grid.width());
  for (int y = 0; y < grid.height(); ++y) {
    if (!file.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
      throw InputError("{} is cut off", path.string());
    }
    for (int x = 0; x < grid.width(); ++x)
      grid(x, y) = static_cast<float>(bytes[2 * x] + 256 * bytes[2 * x + 1]);
  }
  return grid;
}

/// The sum of the steps between neighbours, in units of the whole range.
double jaggedness(const Grid& grid) {
  double sum = 0;
  for_each_pixel({1, 0, grid.width() - 1, grid.height()},
                 [&](int x, int y) { sum += std::abs(grid(x, y) - grid(x - 1, y)); });
  const Range range = range_of(grid);
  return sum / (range.most - range.least + 1);
}

/// The latitude of the southern edge.
std::optional<int> latitude_in(const std::string& name) {
  const auto is_digit = [&](int i) { return std::isdigit(static_cast<unsigned char>(name[i])); };
  if (name.size() < 7 || (name[0] != 'n' && name[0] != 's') || (name[3] != 'e' && name[3] != 'w') ||
      !std::ranges::all_of(std::array{1, 2, 4, 5, 6}, is_digit)) {
    return {};
  }
  const int degrees = (name[0] == 's' ? -1 : 1) * std::stoi(name.substr(1, 2));
  return degrees >= -90 && degrees < 90 ? std::optional(degrees) : std::nullopt;
}

}  // namespace

RasterFile read_raw(const std::filesystem::path& path, const std::optional<std::string>& size) {
  const auto bytes = static_cast<double>(input_bytes(path));
  std::vector<double> sides(2, std::round(std::sqrt(bytes / 2)));
  if (size) sides = parse_numbers(lower_case(*size), 'x', "COLUMNSxROWS", "--raw-size");
  if (2 * std::floor(sides[0]) * std::floor(sides[1]) != bytes) {
    if (size) {
      throw InputError("{} has {} bytes, but --raw-size {} needs {}", path.string(), bytes, *size,
                       2 * sides[0] * sides[1]);
    }
    throw InputError(
        "{} has {} bytes, which is no square of 16-bit samples; unless it is cut off, give "
        "--raw-size COLUMNSxROWS",
        path.string(), bytes);
  }
  RasterFile file{.white = 65535};
  Grid& samples = file.bands.emplace_back(read_samples(path, sides[0], sides[1]));
  Grid swapped = with_bytes_swapped(samples);
  if (2 * jaggedness(swapped) < jaggedness(samples)) samples = std::move(swapped);
  return file;
}

RasterFile read_srtm(const std::filesystem::path& path) {
  const std::uintmax_t bytes = input_bytes(path);
  const int side = bytes > 2 * 1801 * 3601 ? 3601 : 1201;
  // Far from the equator, tiles of one second have half the columns.
  const auto [columns, rows] =
      bytes == 2 * 1801 * 3601 ? std::pair(1801, 3601) : std::pair(side, side);
  if (bytes != std::uintmax_t{2} * columns * rows) {
    throw InputError(
        "{} is cut off or no SRTM tile: it has {} bytes, not 1201x1201 or 3601x3601 samples of two",
        path.string(), bytes);
  }
  RasterFile file{.says_metres = true};
  Grid& metres = file.bands.emplace_back(with_bytes_swapped(read_samples(path, columns, rows)));
  parallel_for_each_pixel(metres.rect(), [&](int x, int y) {
    if (metres(x, y) >= 32768) metres(x, y) -= 65536;
  });
  // The outer samples lie on the whole degrees, so their cells reach half a cell beyond.
  const double beyond = 0.5 / (rows - 1);
  const std::optional<int> south = latitude_in(lower_case(path.filename().string()));
  file.extent = Extent::of_degrees(columns / (columns - 1.0), south.value_or(0) + 1 + beyond,
                                   south.value_or(0) - beyond);
  if (!south) file.extent->latitudes.reset();
  return file;
}

}  // namespace terrane
