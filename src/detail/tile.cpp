#include "detail/tile.hpp"

#include "core/error.hpp"

namespace terrane {

std::size_t Tile::bytes() const {
  std::size_t total = sizeof(Tile) + (reaches.capacity() + pools.capacity()) * sizeof(Reach);
  for (const Plane& plane : planes) total += plane.grid.bytes();
  return total;
}

Mosaic::Mosaic(int level, const PixelRect& tiles)
    : level_(level),
      first_(TileKey{level, 0, 0}.area()),
      tiles_(tiles),
      slots_(static_cast<std::size_t>(tiles.width) * tiles.height) {}

Mosaic::Mosaic(int level, const PixelRect& square, Tile tile)
    : level_(level),
      first_(square),
      tiles_{0, 0, 1, 1},
      slots_{std::make_shared<const Tile>(std::move(tile))} {}

std::size_t Mosaic::index_of(int column, int row) const {
  require(overlap(tiles_, {column, row, 1, 1}), "a read beyond the declared margin");
  return static_cast<std::size_t>(row - tiles_.top) * tiles_.width + column - tiles_.left;
}

std::shared_ptr<const Tile>& Mosaic::slot(int column, int row) {
  return slots_[index_of(column, row)];
}

const Tile& Mosaic::tile(int column, int row) const {
  const auto& held = slots_[index_of(column, row)];
  require(held != nullptr, "a read beyond the declared margin");
  return *held;
}

PixelRect Mosaic::shifted(Field field, const PixelRect& area) const {
  return area.moved(-first_.left >> coarseness(field), -first_.top >> coarseness(field));
}

Grid Mosaic::window(Field field, const PixelRect& wanted) const {
  const PixelRect area = shifted(field, wanted);
  const int side = side_in(field);
  Grid values = Grid::unset(area.width, area.height);
  for_each_pixel(area.coarsened(side), [&](int column, int row) {
    const Plane& plane = tile(column, row).planes[field];
    const PixelRect whole{column * side, row * side, side, side};
    const PixelRect part = whole.clipped(area);
    for (int y = part.top; y < part.bottom(); ++y) {
      float* target = &values(part.left - area.left, y - area.top);
      if (plane.grid.empty()) {
        std::fill_n(target, part.width, plane.constant);
      } else {
        std::copy_n(&plane.grid(part.left - whole.left, y - whole.top), part.width, target);
      }
    }
  });
  return values;
}

Plane Mosaic::plane(Field field, const PixelRect& area) const {
  const PixelRect covered = shifted(field, area).coarsened(side_in(field));
  const float first = tile(covered.left, covered.top).planes[field].constant;
  bool constant = true;
  for_each_pixel(covered, [&](int column, int row) {
    const Plane& plane = tile(column, row).planes[field];
    constant = constant && plane.grid.empty() && plane.constant == first;
  });
  return constant ? Plane{{}, first} : Plane{window(field, area)};
}

float Mosaic::value(Field field, int x, int y) const {
  const int side = side_in(field);
  const PixelRect at = shifted(field, {x, y, 1, 1});
  // Most tiles have the usual size, and dividing by a constant is much quicker.
  const auto tile_of = [&](int pixel) {
    return first_.width == kTileSize ? floor_div(pixel << coarseness(field), kTileSize)
                                     : floor_div(pixel, side);
  };
  const int column = tile_of(at.left);
  const int row = tile_of(at.top);
  const Plane& plane = tile(column, row).planes[field];
  return plane.grid.empty() ? plane.constant
                            : plane.grid(at.left - column * side, at.top - row * side);
}

Plane Mosaic::nearest(Field field, const Axes& axes) const {
  const int left = floor_to_int(axes.x.front());
  const int top = floor_to_int(axes.y.front());
  Plane source = plane(field, {left, top, floor_to_int(axes.x.back()) + 1 - left,
                               floor_to_int(axes.y.back()) + 1 - top});
  if (source.grid.empty()) return source;
  Grid values = Grid::unset(static_cast<int>(axes.x.size()), static_cast<int>(axes.y.size()));
  for (int y = 0; y < values.height(); ++y) {
    const int row = floor_to_int(axes.y[y]);
    if (y > 0 && row == floor_to_int(axes.y[y - 1])) {
      std::copy_n(values.row(y - 1), values.width(), values.row(y));
      continue;
    }
    for (int x = 0; x < values.width(); ++x)
      values(x, y) = source.grid(floor_to_int(axes.x[x]) - left, row - top);
  }
  return {std::move(values)};
}

std::vector<Reach> Mosaic::gather(std::vector<Reach> Tile::* list, const PixelRect& area,
                                  float pixel_m, float least_rank_m3s) const {
  std::vector<Reach> found;
  std::vector<std::pair<std::uint64_t, std::size_t>> order;
  for_each_pixel(shifted(kGroundM, area).coarsened(first_.width), [&](int column, int row) {
    const PixelRect corner = first_.moved(column * first_.width, row * first_.width);
    const int dx = corner.left - area.left;
    const int dy = corner.top - area.top;
    for (const Reach& reach : tile(column, row).*list) {
      if (reach.rank_m3s < least_rank_m3s) continue;
      if (!overlap(reach.bounds(pixel_m, 0), {-dx, -dy, area.width, area.height})) continue;
      order.emplace_back(reach.id, found.size());
      found.push_back(reach.moved({static_cast<float>(dx), static_cast<float>(dy)}));
    }
  });
  std::ranges::sort(order);
  std::vector<Reach> distinct;
  distinct.reserve(found.size());
  for (const auto& [id, index] : order) {
    if (distinct.empty() || distinct.back().id != id) distinct.push_back(found[index]);
  }
  return distinct;
}

}  // namespace terrane
