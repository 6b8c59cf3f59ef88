// A tileset that is drawn for a world's own biomes.
#pragma once

#include <filesystem>
#include <map>

#include "engines/tile_art.hpp"
#include "engines/tile_board.hpp"

namespace terrane::engines {

/// It holds every tile, used or not, so that a map can be painted on with it. Ids count from 0.
class Tileset {
 public:
  static constexpr int kVariants = 3;
  static constexpr int kColumns = 18;
  static constexpr int kGapPx = 2;  ///< clear, between tiles

  struct Tile {
    std::string type;
    std::string name;
    Drawing drawing;  ///< about its centre, for a tile 64 units across
  };

  Tileset(const TileBoard& board, std::span<const Biome> biomes);

  [[nodiscard]] int ground(int biome, int variant) const { return biome * kVariants + variant; }
  /// Trees, tufts or dunes; nothing for a biome that has none.
  [[nodiscard]] std::optional<int> plants(int biome, int variant) const;
  [[nodiscard]] int relief(Rise rise, int variant) const;
  /// For water, with a bit for each of the board's neighbours that is land.
  [[nodiscard]] std::optional<int> shore(unsigned land) const;
  [[nodiscard]] int place(std::string_view kind) const;

  [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
  [[nodiscard]] int width_px() const;
  [[nodiscard]] int height_px() const;
  void save_png(const std::filesystem::path& path) const;

 private:
  int add(std::string type, std::string name, Drawing drawing);
  [[nodiscard]] unsigned without_hidden_corners(unsigned land) const;

  TileBoard board_;
  std::vector<Tile> tiles_;
  std::map<int, int> plants_;
  int relief_ = 0;
  std::map<unsigned, int> shores_;
  std::map<std::string, int, std::less<>> places_;
};

}  // namespace terrane::engines
