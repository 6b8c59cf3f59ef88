#include "flow/raster.hpp"

#include "core/frame.hpp"
#include "core/parallel.hpp"

namespace terrane {
namespace {

struct Corner {
  Vec2 at;
  float height_m;
};

void fill_triangle(Grid& ground, const PixelRect& clip, const std::array<Corner, 3>& corners) {
  const auto& [a, b, c] = corners;
  const auto first_centre = [](float from) { return floor_to_int(from + 0.499F); };
  const int left = first_centre(std::min({a.at.x, b.at.x, c.at.x}));
  const int top = first_centre(std::min({a.at.y, b.at.y, c.at.y}));
  const PixelRect box{left, top, floor_to_int(std::max({a.at.x, b.at.x, c.at.x}) + 0.5F) - left,
                      floor_to_int(std::max({a.at.y, b.at.y, c.at.y}) + 0.5F) - top};
  const float per_area = 1 / cross(b.at - a.at, c.at - a.at);
  for_each_pixel(box.clipped(clip), [&](int x, int y) {
    const Vec2 offset = pixel_centre(x, y) - a.at;
    const float to_b = cross(offset, c.at - a.at) * per_area;
    const float to_c = cross(b.at - a.at, offset) * per_area;
    const float height_m =
        a.height_m + to_b * (b.height_m - a.height_m) + to_c * (c.height_m - a.height_m);
    ground(x, y) = std::min({to_b, to_c, 1 - to_b - to_c}) > -1e-4F ? height_m : ground(x, y);
  });
}

}  // namespace

void draw_land(Grid& ground, const Mesh& mesh, const Grid& height_m) {
  constexpr int kBandRows = 40;
  constexpr int kStrayRows = 2;  // an eased node may have left its cell
  const int per_cell = ground.width() / mesh.columns();
  const float scale = static_cast<float>(per_cell) / kCellPixels;
  const auto corner = [&](int node) {
    return Corner{mesh.position(node) * scale,
                  height_m(node % mesh.columns(), node / mesh.columns())};
  };
  parallel_for((mesh.rows() + kBandRows - 1) / kBandRows, [&](int band) {
    const PixelRect cells{0, band * kBandRows, mesh.columns(), kBandRows};
    const PixelRect clip =
        ground.rect().clipped({0, cells.top * per_cell, ground.width(), kBandRows * per_cell});
    const PixelRect quads =
        cells.grown(kStrayRows).clipped({0, 0, mesh.columns() - 1, mesh.rows() - 1});
    for_each_pixel(quads, [&](int x, int y) {
      if (std::max({height_m(x, y), height_m(x + 1, y), height_m(x, y + 1),
                    height_m(x + 1, y + 1)}) <= 0)
        return;
      for (const auto& [a, b, c] : mesh.triangles(mesh.node_at(x, y))) {
        fill_triangle(ground, clip, {corner(a), corner(b), corner(c)});
      }
    });
  });
}

}  // namespace terrane
