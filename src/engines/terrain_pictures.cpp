#include "engines/terrain_pictures.hpp"

#include <fmt/core.h>

#include "core/parallel.hpp"
#include "exchange/encoder.hpp"

namespace terrane::engines {
namespace {

constexpr int kBandRows = 64;

/// Fills the zeroed pixels of row `y`, from column `left` up to `right`.
using RowPainter = std::function<void(const Samples&, int y, int left, int right, std::uint8_t*)>;

struct Picture {
  std::string name;
  PngPixel pixel;
  int pixel_bytes;
  /// A texture may leave out the middle column and row, which keeps its edges on the tile's.
  bool is_even;
  RowPainter paint;
};

template <class Paint>
RowPainter by_pixel(int pixel_bytes, Paint paint) {
  return [=](const Samples& samples, int y, int left, int right, std::uint8_t* pixel) {
    for (int x = left; x < right; ++x, pixel += pixel_bytes) paint(samples, x, y, pixel);
  };
}

RowPainter heights(const HeightRange& range, int high_byte) {
  return by_pixel(2, [=](const Samples& samples, int x, int y, std::uint8_t* pixel) {
    const unsigned value = range(samples(x, y).ground_m);
    pixel[high_byte] = value >> 8U;
    pixel[1 - high_byte] = value & 255U;
  });
}

RowPainter normals(const Terrain& terrain) {
  const Slopes slopes(terrain);
  const float northwards = terrain.engine.is_green_south ? -1 : 1;
  return by_pixel(3, [=](const Samples& samples, int x, int y, std::uint8_t* pixel) {
    const Vec2 fall = slopes.fall(samples, x, y);
    const float red = fall.x;
    const float green = fall.y * northwards;
    const float scale = 127.5F / std::sqrt(red * red + green * green + 1);
    pixel[0] = static_cast<std::uint8_t>(128 + red * scale);
    pixel[1] = static_cast<std::uint8_t>(128 + green * scale);
    pixel[2] = static_cast<std::uint8_t>(128 + scale);
  });
}

std::vector<Picture> pictures_of(const ExportJob& job, const Terrain& terrain,
                                 const Weights& weights, const std::string& suffix) {
  using enum PngPixel;
  const Engine& engine = terrain.engine;
  const bool is_even = engine.has_even_pictures;
  std::vector<Picture> pictures;
  if (wants_part(job, "png"))
    pictures.push_back(
        {"png/height" + suffix + ".png", kGrey16, 2, false, heights(terrain.range, 0)});
  if (wants_part(job, "normals"))
    pictures.push_back({"normals/normal" + suffix + ".png", kRgb, 3, is_even, normals(terrain)});
  if (wants_part(job, "colour"))
    pictures.push_back({"colour/colour" + suffix + ".png", kRgb, 3, is_even,
                        by_pixel(3, [](const Samples& samples, int x, int y, std::uint8_t* pixel) {
                          for (int i = 0; i < 3; ++i) pixel[i] = samples(x, y).colour[i];
                        })});
  const int count = engine.weights_a_file;
  for (int first = 0; wants_part(job, "weights") && first < std::ssize(weights.layers());
       first += count) {
    const auto paint = [&weights, first, count](const Samples& samples, int x, int y,
                                                std::uint8_t* pixel) {
      weights.add_shares(samples, x, y, first, count, pixel);
    };
    pictures.push_back({weights_stem(engine, weights, first) + suffix + ".png",
                        count == 1 ? kGrey : kRgba, count, is_even, by_pixel(count, paint)});
  }
  return pictures;
}

class PictureFile {
 public:
  PictureFile(Picture picture, const PixelRect& tile, const Bundle& bundle)
      : picture_(std::move(picture)),
        tile_(tile),
        dropped_(picture_.is_even ? 1 : 0),
        file_(bundle.place(picture_.name)),
        encoder_(data_png_encoder(file_, tile.width - dropped_, tile.height - dropped_,
                                  picture_.pixel)) {}

  void add(const Samples& samples, const PixelRect& band) {
    const int half = tile_.width / 2;
    std::vector<std::uint8_t> row((tile_.width - dropped_) * picture_.pixel_bytes);
    for (int y = band.top; y < band.bottom(); ++y) {
      if (picture_.is_even && y == tile_.top + tile_.height / 2) continue;
      std::ranges::fill(row, 0);
      picture_.paint(samples, y, tile_.left, tile_.left + half, row.data());
      picture_.paint(samples, y, tile_.left + half + dropped_, tile_.right(),
                     &row[half * picture_.pixel_bytes]);
      encoder_->write(row);
    }
  }

  void commit() {
    encoder_->finish();
    file_.commit();
  }

 private:
  Picture picture_;
  PixelRect tile_;
  int dropped_;
  OutputFile file_;
  std::unique_ptr<Encoder> encoder_;
};

void write_raw(const Terrain& terrain, const Ground& ground, const PixelRect& tile,
               const std::filesystem::path& path) {
  OutputFile file(path);
  const RowPainter paint = heights(terrain.range, 1);
  std::vector<std::uint8_t> row(std::size_t{2} * tile.width);
  for (int i = 0; i < tile.height; ++i) {
    const int y = terrain.engine.runs_north ? tile.bottom() - 1 - i : tile.top + i;
    paint(ground.read({tile.left, y, tile.width, 1}), y, tile.left, tile.right(), row.data());
    file.write(row.data(), row.size());
  }
  file.commit();
}

}  // namespace

bool wants_part(const ExportJob& job, std::string_view part) {
  const auto parts = job.options.find("parts");
  return parts == job.options.end() ||
         std::find(parts->begin(), parts->end(), std::string(part)) != parts->end();
}

std::string weights_stem(const Engine& engine, const Weights& weights, int layer) {
  if (engine.weights_a_file > 1)
    return fmt::format("weights/splat-{}", layer / engine.weights_a_file);
  return fmt::format("weights/{:02}-{}", layer, safe_name(weights.layers()[layer].name, "biome"));
}

std::vector<std::string> write_tile(const ExportJob& job, const Terrain& terrain,
                                    const Ground& ground, const Weights& weights,
                                    const TerrainTile& tile, const Bundle& bundle,
                                    const Progress& progress) {
  const PixelRect& area = tile.area;
  std::vector<std::string> names;
  if (wants_part(job, "raw")) {
    names.push_back(fmt::format("raw/height{}{}", tile.suffix, terrain.engine.raw_extension));
    write_raw(terrain, ground, area, bundle.place(names.back()));
  }
  std::vector<std::unique_ptr<PictureFile>> files;
  for (const Picture& picture : pictures_of(job, terrain, weights, tile.suffix)) {
    names.push_back(picture.name);
    files.push_back(std::make_unique<PictureFile>(picture, area, bundle));
  }
  for (int top = 0; top < area.height && !files.empty(); top += kBandRows) {
    progress(1.0 * top / area.height);
    const PixelRect band = area.clipped({area.left, area.top + top, area.width, kBandRows});
    const Samples samples = ground.read(band.grown(1));
    parallel_for(static_cast<int>(files.size()), [&](int i) { files[i]->add(samples, band); });
  }
  for (const auto& file : files) file->commit();
  progress(1);
  return names;
}

}  // namespace terrane::engines
