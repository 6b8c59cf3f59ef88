#include "flow/mesh.hpp"

#include "core/frame.hpp"
#include "core/grid.hpp"

namespace terrane {

Mesh::Mesh(const PixelRect& cells, Seed seed)
    : columns_(cells.width),
      rows_(cells.height),
      steps_{1, columns_ + 1, columns_, columns_ - 1, -1, -columns_ - 1, -columns_, 1 - columns_},
      seeds_(size()),
      positions_(size()),
      links_(size()) {
  for_each_pixel({0, 0, columns_, rows_}, [&](int x, int y) {
    const int node = node_at(x, y);
    seeds_[node] = seed.at(cells.left + x, cells.top + y);
    // 26 to 229 in steps of 1/256 of a cell: a tenth of the cell stays free on each side.
    const auto place = [&](int cell, unsigned shift) {
      const auto offset = static_cast<int>((((seeds_[node].bits() >> shift) & 0xffU) * 204) >> 8U);
      return static_cast<float>(cell * 256 + 26 + offset) * (kCellPixels / 256.F);
    };
    positions_[node] = {place(x, 0), place(y, 8)};
    links_[node] = (x + 1 < columns_ ? kEast : 0) | (y + 1 < rows_ ? kSouth : 0) |
                   (x > 0 ? kWest : 0) | (y > 0 ? kNorth : 0);
  });
  for_each_pixel({0, 0, columns_ - 1, rows_ - 1}, [&](int x, int y) { link_quad(node_at(x, y)); });
}

/// Takes the shorter diagonal, unless it would run outside the quad.
void Mesh::link_quad(int node) {
  const Vec2 a = positions_[node];
  const Vec2 b = positions_[node + 1];
  const Vec2 c = positions_[node + columns_ + 1];
  const Vec2 d = positions_[node + columns_];
  const bool falling_fits = std::min(cross(b - a, c - a), cross(c - a, d - a)) > 0;
  const bool rising_fits = std::min(cross(c - b, d - b), cross(d - b, a - b)) > 0;
  const bool shorter = length_squared(c - a) < length_squared(d - b);
  // A vote without branches, which would be mispredicted half the time. One diagonal always fits.
  const unsigned falling = (static_cast<unsigned>(falling_fits) +
                            static_cast<unsigned>(!rising_fits) + static_cast<unsigned>(shorter)) /
                           2;
  links_[node] |= falling * kSouthEast;
  links_[node + columns_ + 1] |= falling * kNorthWest;
  links_[node + 1] |= (1 - falling) * kSouthWest;
  links_[node + columns_] |= (1 - falling) * kNorthEast;
}

std::array<std::array<int, 3>, 2> Mesh::triangles(int node) const {
  const int east = node + 1;
  const int south = node + columns_;
  if ((links_[node] & kSouthEast) != 0)
    return {{{node, east, south + 1}, {node, south + 1, south}}};
  return {{{node, east, south}, {east, south + 1, south}}};
}

void Mesh::try_move(int node, Vec2 to) {
  constexpr float kLeastDoubleArea = 1;  // square pixels; an average triangle has 16
  to = snapped(to);
  Vec2 before = positions_[node + steps_[std::bit_width(links_[node]) - 1]];
  bool fits = true;
  for_each_neighbour(node, [&](int neighbour) {
    fits = fits && cross(before - to, positions_[neighbour] - to) > kLeastDoubleArea;
    before = positions_[neighbour];
  });
  if (fits) positions_[node] = to;
}

}  // namespace terrane
