#include "exchange/heightmap_file.hpp"

#include <fmt/format.h>

#include <limits>

#include "core/error.hpp"
#include "core/filter.hpp"
#include "core/output_file.hpp"
#include "core/parallel.hpp"
#include "exchange/raw_heights.hpp"
#include "terrain/mending.hpp"

namespace terrane {
namespace {

constexpr float kVoid = std::numeric_limits<float>::quiet_NaN();
constexpr float kWhite = Heightmap::kWhite;
constexpr Range kEarthM{-11500, 9000};

template <class Test>
std::int64_t count_pixels(const Grid& grid, const Test& test) {
  std::int64_t count = 0;
  for_each_pixel(grid.rect(), [&](int x, int y) { count += test(x, y) ? 1 : 0; });
  return count;
}

std::int64_t pixels_in(const Grid& grid) { return std::int64_t{grid.width()} * grid.height(); }

/// The least exceeds the most if all is void.
Range known_range(const Grid& grid) {
  Range range{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
  for_each_pixel(grid.rect(), [&](int x, int y) {
    range = {std::min(range.least, grid(x, y)), std::max(range.most, grid(x, y))};  // skips NaN
  });
  return range;
}

bool lies_within(Range inner, Range outer) {
  return inner.least >= outer.least && inner.most <= outer.most;
}

/// Surveys mark voids with these numbers, often without saying so.
void mark_undeclared_voids(Grid& grid) {
  parallel_for_each_pixel(grid.rect(), [&](int x, int y) {
    const float value = grid(x, y);
    if (value <= -32767 || value == -9999 || value == 32767 || value > 1e30F) grid(x, y) = kVoid;
  });
}

/// Black is a void in both encodings.
Grid decoded_m(const std::vector<Grid>& rgb, std::string_view encoding) {
  const bool is_terrarium = encoding == "terrarium";
  return tabulate(rgb[0].width(), rgb[0].height(), [&](int x, int y) {
    const double code = 65536.0 * rgb[0](x, y) + 256.0 * rgb[1](x, y) + rgb[2](x, y);
    if (code == 0) return kVoid;
    return static_cast<float>(is_terrarium ? code / 256 - 32768 : code / 10 - 10000);
  });
}

/// Whether more than a few pixels are further from grey than compression would leave them.
bool has_colours(const RasterFile& file) {
  if (file.bands.size() < 3) return false;
  const auto is_coloured = [&](int x, int y) {
    const auto [least, most] =
        std::minmax({file.bands[0](x, y), file.bands[1](x, y), file.bands[2](x, y)});
    return most - least > 0.03F * file.white;
  };
  return count_pixels(file.bands[0], is_coloured) > pixels_in(file.bands[0]) / 200;
}

void refuse_coded_colours(const std::filesystem::path& path, const RasterFile& file) {
  for (const std::string_view encoding : {"terrain-rgb", "terrarium"}) {
    const Range range = known_range(decoded_m(file.bands, encoding));
    if (!lies_within(range, kEarthM)) continue;
    throw InputError(
        "{} is in colour, and may hold coded heights: add --encoding {} to read it as {:.1f} to "
        "{:.1f} m, or --encoding grey to read its brightness",
        path.string(), encoding, range.least, range.most);
  }
}

std::string_view evident_encoding(const RasterFile& file) {
  if (file.bands.size() > 1) return "grey";
  if (file.says_metres) return "metres";
  const Range range = known_range(file.bands[0]);
  if (file.white == 0) return lies_within(range, {0, 1}) ? "grey" : "metres";
  return file.extent && file.white == kWhite && lies_within(range, kEarthM) ? "metres" : "grey";
}

/// The gap between the greys that a picture could hold; 0 where it is too fine to show.
float grey_step(const RasterFile& file) {
  if (file.white < kWhite) return file.white > 0 && file.white <= 255 ? kWhite / file.white : 0;
  const Grid& grid = file.bands[0];
  // Eight bits saved as sixteen.
  for (const int step : {257, 256}) {
    const auto is_between = [&](int x, int y) {
      return !std::isnan(grid(x, y)) && static_cast<int>(grid(x, y)) % step != 0;
    };
    if (count_pixels(grid, is_between) == 0) return static_cast<float>(step);
  }
  return 0;
}

Grid smoothed_picture(Grid greys, float step) {
  // A wide floor of the darkest grey is a painted sea. Lifted even a little, it could be land.
  const float darkest = range_of(greys).least;
  const auto is_darkest = [&](int x, int y) { return greys(x, y) == darkest; };
  const bool has_floor = count_pixels(greys, is_darkest) > pixels_in(greys) / 6;
  Grid smooth = without_terraces(greys, step);
  parallel_for_each_pixel(smooth.rect(), [&](int x, int y) {
    // Whole numbers are fine enough, and compress far better.
    smooth(x, y) = has_floor && is_darkest(x, y) ? darkest : std::round(smooth(x, y));
  });
  return smooth;
}

RasterFile read_any(const std::filesystem::path& path, const HeightmapOptions& options) {
  const std::string extension = extension_of(path);
  if (extension == ".r16" || extension == ".raw") return read_raw(path, options.raw_size);
  if (options.raw_size) {
    throw InputError("--raw-size is for .r16 and .raw files, not {}", path.string());
  }
  return extension == ".hgt" ? read_srtm(path) : read_raster(path);
}

/// Ground with a size but no place is put at 45°N, true to scale. The usual 50° of latitude would
/// take a single field from tundra to jungle.
std::optional<Extent> placed(std::optional<Extent> extent) {
  if (!extent || extent->latitudes) return extent;
  const double half = std::min(45.0, extent->height_m / Extent::kDegreeM / 2);
  extent->latitudes = {45 + half, 45 - half};
  return extent;
}

Grid values_of(const std::filesystem::path& path, RasterFile file, std::string_view encoding) {
  if (encoding == "grey") return brightness_of(std::move(file));
  if (encoding != "metres" && (file.bands.size() < 3 || file.white != 255)) {
    throw InputError("{} is not an 8-bit colour picture, which --encoding {} needs", path.string(),
                     encoding);
  }
  Grid metres = encoding == "metres" ? std::move(file.bands[0]) : decoded_m(file.bands, encoding);
  const Range range = known_range(metres);
  if (!lies_within(range, {-Heightmap::kMostM, Heightmap::kMostM})) {
    throw InputError(
        "{} read as {} runs from {} to {} m, but heights must lie within {} m of the sea; "
        "--encoding grey scales it like a picture",
        path.string(), encoding, range.least, range.most, Heightmap::kMostM);
  }
  return metres;
}

}  // namespace

Grid brightness_of(RasterFile file) {
  Grid& grey = file.bands[0];
  Range range{0, file.white};
  if (file.white == 0) range = known_range(grey);
  if (lies_within(range, {0, 1})) range = {0, 1};
  const double scale = range.most > range.least ? kWhite / (double{range.most} - range.least) : 0;
  parallel_for_each_pixel(grey.rect(), [&](int x, int y) {
    double value = grey(x, y);
    if (file.bands.size() == 3) {  // luma, by Rec. 601
      value = (299 * value + 587.0 * file.bands[1](x, y) + 114.0 * file.bands[2](x, y)) / 1000;
    }
    grey(x, y) = static_cast<float>((value - range.least) * scale);
  });
  return std::move(grey);
}

HeightmapFile read_heightmap(const std::filesystem::path& path, const HeightmapOptions& options) {
  if (options.encoding && std::ranges::count(kEncodings, *options.encoding) == 0) {
    throw InputError("there is no encoding '{}'; choose from {}", *options.encoding,
                     fmt::join(kEncodings, ", "));
  }
  RasterFile file = read_any(path, options);
  if (file.white == 0) mark_undeclared_voids(file.bands[0]);
  HeightmapFile read{.extent = placed(file.extent),
                     .had_colours = !options.encoding && has_colours(file)};
  if (read.had_colours && file.white == 255) refuse_coded_colours(path, file);
  const std::string_view encoding =
      options.encoding ? std::string_view(*options.encoding) : evident_encoding(file);
  const bool in_metres = encoding != "grey";
  const float step = in_metres ? 0 : grey_step(file);

  Grid values = values_of(path, std::move(file), encoding);
  read.voids = count_pixels(values, [&](int x, int y) { return std::isnan(values(x, y)); });
  if (read.voids == pixels_in(values)) {
    throw InputError("{} holds no heights: every pixel is void or transparent", path.string());
  }
  if (in_metres) flood_sea_voids(values);
  fill_voids(values);
  if (step > 0) values = smoothed_picture(std::move(values), step);
  if (!in_metres) {
    parallel_for_each_pixel(
        values.rect(), [&](int x, int y) { values(x, y) = std::clamp(values(x, y), 0.F, kWhite); });
  }
  read.heightmap = {std::make_shared<const Grid>(std::move(values)), in_metres};
  return read;
}

}  // namespace terrane
