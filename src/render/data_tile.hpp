// The planes of a map, packed for the editor's shader to mix. docs/routes.md gives the bytes.
#pragma once

#include <string>

#include "world/survey.hpp"

namespace terrane {

/// Data tiles are a quadtree on the world's lattice. From level 2 on that puts their corners in the
/// middle of the pyramid's tiles, so each reads four of those and not nine.
struct DataTileKey {
  static constexpr int kSide = 256;
  static constexpr int kGutter = 2;

  int level;
  int column;
  int row;

  /// With its gutter.
  [[nodiscard]] PixelRect area() const {
    return PixelRect{column * kSide, row * kSide, kSide, kSide}.grown(kGutter);
  }
};

/// From the level at which one tile holds the world, to that of the closest zoom.
struct DataLevels {
  explicit DataLevels(const Frame& frame);
  /// Throws InputError for a level outside them.
  void check(int level) const;

  int least = 0;
  int most;
};

/// Throws InputError for a tile that lies outside the world or its levels.
void check_key(const Frame& frame, const DataTileKey& key);

/// Makes the pyramid's tiles for some data tiles of one level, all together.
std::vector<Mosaic> tiles_for(const World& world, std::span<const DataTileKey> keys);

std::string data_tile(const World& world, const DataTileKey& key, const Mosaic& tiles);

}  // namespace terrane
