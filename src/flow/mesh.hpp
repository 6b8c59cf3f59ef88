// A jittered, triangulated grid: as quick to index as a raster, but it favours no direction.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "core/grid.hpp"
#include "core/hash.hpp"

namespace terrane {

/// One node in each cell, numbered row by row, with positions in pixels.
class Mesh {
 public:
  /// Covers `cells` of an endless mesh that depends on `seed` alone. Positions are measured from
  /// the corner of the first cell.
  Mesh(const PixelRect& cells, Seed seed);

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int size() const { return columns_ * rows_; }
  [[nodiscard]] int node_at(int column, int row) const { return row * columns_ + column; }
  [[nodiscard]] int column(int node) const { return node % columns_; }
  [[nodiscard]] int row(int node) const { return node / columns_; }
  [[nodiscard]] Vec2 position(int node) const { return positions_[node]; }
  [[nodiscard]] Seed seed(int node) const { return seeds_[node]; }
  [[nodiscard]] bool on_border(int node) const { return (links_[node] & kSides) != kSides; }

  /// Calls `visit(neighbour)` for each linked node, clockwise. Links never cross.
  template <class Visit>
  void for_each_neighbour(int node, const Visit& visit) const {
    for (unsigned links = links_[node]; links != 0; links &= links - 1) {
      visit(node + steps_[std::countr_zero(links)]);
    }
  }

  /// Calls `visit(node)` for the square of cells within `radius` of a node's own.
  template <class Visit>
  void for_each_within(int node, int radius, const Visit& visit) const {
    const PixelRect cells = PixelRect{column(node), row(node), 1, 1}.grown(radius);
    for_each_pixel(cells.clipped({0, 0, columns_, rows_}),
                   [&](int x, int y) { visit(node_at(x, y)); });
  }

  /// The two triangles between a node and its eastern, south-eastern and southern neighbours.
  [[nodiscard]] std::array<std::array<int, 3>, 2> triangles(int node) const;

  /// Moves an inner node, unless that would bring links close to crossing.
  void try_move(int node, Vec2 to);

  /// A lasting bias of a link, around 1. Weighing slopes by it hides the lattice.
  [[nodiscard]] float whim(int a, int b) const {
    // Only half the diagonals are links, so without a bonus rivers would favour the axes.
    const int step = std::abs(a - b);
    const float bonus = step == 1 || step == columns_ ? 0 : 0.42F;
    return 0.6F + bonus + Seed(seeds_[a].bits() ^ seeds_[b].bits()).unit(2);
  }

 private:
  // Bits of a node's links, clockwise from the east.
  static constexpr unsigned kEast = 1, kSouthEast = 2, kSouth = 4, kSouthWest = 8, kWest = 16,
                            kNorthWest = 32, kNorth = 64, kNorthEast = 128;
  static constexpr unsigned kSides = kEast | kSouth | kWest | kNorth;

  void link_quad(int node);

  int columns_;
  int rows_;
  std::array<int, 8> steps_;
  std::vector<Seed> seeds_;
  std::vector<Vec2> positions_;
  std::vector<std::uint8_t> links_;
};

}  // namespace terrane
