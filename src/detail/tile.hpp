#pragma once

#include <array>
#include <compare>
#include <memory>
#include <vector>

#include "core/grid.hpp"
#include "detail/level.hpp"
#include "water/reach.hpp"

namespace terrane {

struct TileKey {
  int level;
  int column;
  int row;

  [[nodiscard]] PixelRect area() const {
    return {column * kTileSize, row * kTileSize, kTileSize, kTileSize};
  }
  auto operator<=>(const TileKey&) const = default;
};

enum Field : std::uint8_t {
  kGroundM,
  kShorePx,   ///< distance to the shore of a sea or lake; negative in the water
  kBankPx,    ///< the same, for wide rivers
  kDampness,  ///< 0 to 1, beside rivers
  // These have one value for each cell, not each pixel.
  kRoughness,  ///< the usual slope
  kMeanGroundM,
  kFieldCount
};

struct Tile {
  std::array<Plane, kFieldCount> planes;
  std::vector<Reach> reaches;  ///< all that touch the tile, measured from its corner

  [[nodiscard]] std::size_t bytes() const;
};

/// A rectangle of tiles from one level, read as one raster. Reading beyond it is a fault.
class Mosaic {
 public:
  Mosaic(int level, const PixelRect& tiles);

  [[nodiscard]] int level() const { return level_; }
  [[nodiscard]] const PixelRect& tiles() const { return tiles_; }
  std::shared_ptr<const Tile>& slot(int column, int row);

  [[nodiscard]] Grid window(Field field, const PixelRect& area) const;
  /// The same as a plane, which costs nothing where the tiles hold one constant.
  [[nodiscard]] Plane plane(Field field, const PixelRect& area) const;
  [[nodiscard]] float value(Field field, int x, int y) const;

  /// The reaches with at least this discharge that touch `area`, measured from its corner, in order
  /// of id.
  [[nodiscard]] std::vector<Reach> reaches(const PixelRect& area, float pixel_m,
                                           float least_discharge_m3s = 0) const;

 private:
  [[nodiscard]] std::size_t index_of(int column, int row) const;
  [[nodiscard]] const Tile& tile(int column, int row) const;

  int level_;
  PixelRect tiles_;
  std::vector<std::shared_ptr<const Tile>> slots_;
};

}  // namespace terrane
