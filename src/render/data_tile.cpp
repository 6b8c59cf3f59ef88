#include "render/data_tile.hpp"

#include <cstring>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "render/contours.hpp"
#include "render/pack.hpp"
#include "render/planes.hpp"
#include "render/readings.hpp"

namespace terrane {
namespace {

constexpr int kSide = DataTileKey::kSide + 2 * DataTileKey::kGutter;
constexpr int kBlocks = 4;  // so that a block's grids fit in a core's own cache
constexpr int kPlanes = 5;
constexpr std::size_t kRowBytes = std::size_t{4} * kSide;
constexpr std::size_t kPlaneBytes = kRowBytes * kSide;

struct Header {
  std::int32_t column;
  std::int32_t row;
  std::int32_t even_planes = 0;  // a bit for each that is sent as one pixel
  std::int32_t streams = 0;
  float lowest_m = 0;
  float step_m = 1;
  float contour_interval_m = 0;
};

/// Heights as two bytes, counted in steps from the tile's lowest.
std::array<Grid, 2> height_bytes(const Grid& ground_m, const Header& header) {
  std::array bytes{ground_m.unset_like(), ground_m.unset_like()};
  const float per_m = 1 / header.step_m;
  for (int y = 0; y < ground_m.height(); ++y) {
    const float* row_m = ground_m.row(y);
    float* high = bytes[0].row(y);
    float* low = bytes[1].row(y);
    for (int x = 0; x < ground_m.width(); ++x) {
      const int steps = floor_to_int((row_m[x] - header.lowest_m) * per_m + 0.5F);
      high[x] = static_cast<float>(steps >> 8);
      low[x] = static_cast<float>(steps & 255);
    }
  }
  return bytes;
}

void paint_block(const Survey& survey, const Header& header, std::uint8_t* first_plane) {
  constexpr Colour kUnseenLand = rgb(0xb0c484);  // for land that a brush is lifting from open sea
  Planes planes(survey, true);
  const Waters& waters = planes.waters;
  const Readings readings(survey, std::move(planes.climate), waters);
  const auto [high, low] = height_bytes(planes.relief.ground_m, header);
  const Canvas& cover = planes.cover;
  const Canvas& over = planes.overlay.colours;
  const Canvas& water = planes.water;
  const std::array<std::array<Channel, 4>, kPlanes> layout{{
      {{{.values = &cover.red, .otherwise = kUnseenLand.red},
        {.values = &cover.green, .otherwise = kUnseenLand.green},
        {.values = &cover.blue, .otherwise = kUnseenLand.blue},
        {&planes.light, 80, 128}}},
      {{{&water.red}, {&water.green}, {&water.blue}, {&planes.depth_root, 25}}},
      {{{&over.red}, {&over.green}, {&over.blue}, {&planes.overlay.opacity, 255}}},
      {{{&waters.to_shore_px, 32, 128},
        {&waters.bank_px.grid, 32, 128, 128 + 32 * waters.bank_px.constant},
        {&readings.biome},
        {&readings.koppen}}},
      {{{&high}, {&low}, {&readings.warmth, 255}, {&readings.wetness, 255}}},
  }};
  std::uint8_t* first = first_plane + survey.block().top * kRowBytes;
  for (int i = 0; i < kPlanes; ++i)
    pack(layout[i], survey.block(), {first + i * kPlaneBytes, kRowBytes});
}

}  // namespace

DataLevels::DataLevels(const Frame& frame) : most(level_for(frame, kFinestPixelM)) {
  const double side_m = std::max(frame.columns(), frame.rows()) * frame.cell_m();
  while (frame.pixel_m(least) * DataTileKey::kSide < side_m) --least;
}

void DataLevels::check(int level) const {
  if (level < least || level > most)
    throw InputError("level is {}, but must be from {} to {}", level, least, most);
}

void check_key(const Frame& frame, const DataTileKey& key) {
  DataLevels(frame).check(key.level);
  const double cells = frame.pixel_m(key.level) * DataTileKey::kSide / frame.cell_m();
  if (key.column < 0 || key.column * cells >= frame.columns() || key.row < 0 ||
      key.row * cells >= frame.rows()) {
    throw InputError("tile {},{} of level {} lies outside the world", key.column, key.row,
                     key.level);
  }
}

std::vector<Mosaic> tiles_for(const World& world, std::span<const DataTileKey> keys) {
  std::vector<PixelRect> areas;
  for (const DataTileKey& key : keys) {
    const View view(world.frame(), key.level, key.area());
    areas.push_back(surveyed_area(view, view.pixels()));
  }
  return world.pyramid().cover(std::max(0, keys[0].level), areas);
}

std::string data_tile(const World& world, const DataTileKey& key, const Mosaic& tiles) {
  const View view(world.frame(), key.level, key.area());
  const Survey whole(world, view, tiles, view.pixels());
  const Range ground_m = range_of(whole.grid(kGroundM));
  const std::vector<Stream> streams = streams_of(view, whole.rivers(view.least_discharge_m3s()));
  Header header{.column = key.column,
                .row = key.row,
                .streams = static_cast<std::int32_t>(streams.size()),
                .lowest_m = ground_m.least,
                .step_m = (ground_m.most - ground_m.least + 0.01F) / 65535,
                .contour_interval_m = usual_contour_interval_m(view.pixel_m())};

  Buffer<std::uint8_t> planes(kPlanes * kPlaneBytes);
  parallel_for(kBlocks, [&](int i) {
    paint_block(Survey(world, view, tiles, {0, i * kSide / kBlocks, kSide, kSide / kBlocks}),
                header, planes.data());
  });

  std::string bytes(sizeof(header), 0);
  bytes.reserve(sizeof(header) + planes.size() + std::span(streams).size_bytes());
  for (int i = 0; i < kPlanes; ++i) {
    const auto* plane = reinterpret_cast<const char*>(planes.data()) + i * kPlaneBytes;
    const bool is_even = std::memcmp(plane, plane + 4, kPlaneBytes - 4) == 0;
    if (is_even) header.even_planes |= 1 << i;
    bytes.append(plane, is_even ? 4 : kPlaneBytes);
  }
  bytes.append(reinterpret_cast<const char*>(streams.data()), std::span(streams).size_bytes());
  std::memcpy(bytes.data(), &header, sizeof(header));
  return bytes;
}

}  // namespace terrane
