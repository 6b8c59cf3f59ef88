#include "engines/tileset.hpp"

#include <fmt/core.h>

#include "draw/cairo_painter.hpp"
#include "engines/weights.hpp"
#include "exchange/encoder.hpp"

namespace terrane::engines {
namespace {

constexpr double kTileUnits = 64;

double scale_of(const TileBoard& board) {
  return std::max(board.tile_width(), board.tile_height()) / kTileUnits;
}

}  // namespace

Tileset::Tileset(const TileBoard& board, std::span<const Biome> biomes) : board_(board) {
  const Line outline = scaled(board.outline(), 1 / scale_of(board));
  const Line neighbours = scaled(board.neighbours(), 1 / scale_of(board));
  const Seed seed = Seed()["tiles"];
  for (int id = 0; id <= std::ssize(biomes); ++id) {
    const Biome biome = biome_or_lake(biomes, id);
    for (int variant = 0; variant < kVariants; ++variant)
      add(biome.place == Place::kLand ? "land" : "water", biome.name,
          ground_of(biome, outline, seed.at(id, variant)));
  }
  for (int id = 1; id <= std::ssize(biomes); ++id) {
    const Biome& biome = biomes[id - 1];
    const std::optional<Growth> growth = growth_of(biome);
    for (int variant = 0; growth && variant < kVariants; ++variant)
      plants_.emplace(id, add("plants", biome.name,
                              plants_of(biome, *growth, board.is_hex(), seed.at(id, variant))));
  }
  relief_ = static_cast<int>(tiles_.size());
  for (const auto& [rise, name] : {std::pair(Rise::kHills, "hills"),
                                   {Rise::kMountains, "mountains"},
                                   {Rise::kSnowyMountains, "snowy mountains"}}) {
    for (int variant = 0; variant < kVariants; ++variant)
      add("relief", name, relief_of(rise, seed[name][variant]));
  }
  for (auto& [kind, drawing] : place_drawings())
    places_[kind] = add("place", kind, std::move(drawing));
  for (unsigned land = 1; land < 1U << neighbours.size(); ++land) {
    if (land == without_hidden_corners(land))
      shores_[land] =
          add("shore", fmt::format("shore {}", land), shore_of(land, outline, neighbours));
  }
}

int Tileset::add(std::string type, std::string name, Drawing drawing) {
  tiles_.push_back({std::move(type), std::move(name), std::move(drawing)});
  return static_cast<int>(tiles_.size()) - 1;
}

// Land across a square's corner adds nothing to land along a side next to it.
unsigned Tileset::without_hidden_corners(unsigned land) const {
  if (board_.is_hex()) return land;
  const unsigned sides = land & 0x55U;
  return land & ~(sides << 1U | sides >> 1U | (sides & 1U) << 7U);
}

std::optional<int> Tileset::plants(int biome, int variant) const {
  return plants_.contains(biome) ? std::optional(plants_.at(biome) + variant) : std::nullopt;
}

int Tileset::relief(Rise rise, int variant) const {
  return relief_ + (static_cast<int>(rise) - 1) * kVariants + variant;
}

std::optional<int> Tileset::shore(unsigned land) const {
  return land == 0 ? std::nullopt : std::optional(shores_.at(without_hidden_corners(land)));
}

int Tileset::place(std::string_view kind) const {
  const auto found = places_.find(kind);
  return found == places_.end() ? places_.at("pin") : found->second;
}

int Tileset::width_px() const { return kColumns * (board_.tile_width() + kGapPx) - kGapPx; }

int Tileset::height_px() const {
  const int rows = (static_cast<int>(tiles_.size()) + kColumns - 1) / kColumns;
  return rows * (board_.tile_height() + kGapPx) - kGapPx;
}

void Tileset::save_png(const std::filesystem::path& path) const {
  const int width = board_.tile_width();
  const int height = board_.tile_height();
  const Box box = Box::around({}, width / scale_of(board_) / 2, height / scale_of(board_) / 2);
  std::vector<std::uint8_t> sheet(std::size_t{4} * width_px() * height_px());
  for (int id = 0; id < std::ssize(tiles_); ++id) {
    std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) * height);
    const Surface surface =
        owned(cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data()),
                                                  CAIRO_FORMAT_ARGB32, width, height, 4 * width));
    CairoPainter painter(surface, box.corner(), scale_of(board_), false);
    painter.paint_all(tiles_[id].drawing, box, box);
    painter.check();
    cairo_surface_flush(surface.get());
    const std::size_t left = id % kColumns * (width + kGapPx);
    const std::size_t top = id / kColumns * (height + kGapPx);
    for_each_pixel({0, 0, width, height}, [&](int x, int y) {
      const std::uint32_t pixel = pixels[y * width + x];
      const unsigned alpha = pixel >> 24U;
      std::uint8_t* target = &sheet[4 * ((top + y) * width_px() + left + x)];
      for (unsigned i = 0; i < 3 && alpha > 0; ++i)  // Cairo's are premultiplied
        target[i] = ((pixel >> (16 - 8 * i) & 255U) * 255 + alpha / 2) / alpha;
      target[3] = alpha;
    });
  }
  OutputFile file(path);
  const auto encoder = data_png_encoder(file, width_px(), height_px(), PngPixel::kRgba);
  encoder->write(sheet);
  encoder->finish();
  file.commit();
}

}  // namespace terrane::engines
