#include "terrain/sheet.hpp"

#include <limits>

namespace terrane {

Sheet::Sheet(const Frame& frame, Seed shape_seed)
    : x(frame.columns(), frame.rows()), y(frame.columns(), frame.rows()), seed(shape_seed) {
  const double km_per_m = kCellKm / frame.cell_m();
  const auto scaled = [&](double metres) { return static_cast<float>(metres * km_per_m); };
  half_size = {scaled(frame.bounds().east), scaled(frame.bounds().north)};
  for_each_pixel(x.rect(), [&](int column, int row) {
    x(column, row) = scaled(frame.cell_centre(column, row).x);
    y(column, row) = scaled(frame.cell_centre(column, row).y);
  });
}

Sheet Sheet::warped(std::string_view purpose, const Fractal& fractal, float km) const {
  const Grid east = fractal_noise(x, y, fractal, seed[purpose][0]);
  const Grid north = fractal_noise(x, y, fractal, seed[purpose][1]);
  Sheet bent = *this;
  for_each_pixel(x.rect(), [&](int column, int row) {
    bent.x(column, row) += km * east(column, row);
    bent.y(column, row) += km * north(column, row);
  });
  return bent;
}

std::vector<Vec2> spread_points(int count, Vec2 half_size, int candidates, float edge_weight,
                                Seed seed) {
  std::vector<Vec2> points;
  const auto room_at = [&](Vec2 point) {
    const float to_edge =
        std::min(half_size.x - std::abs(point.x), half_size.y - std::abs(point.y));
    float room = edge_weight > 0 ? edge_weight * to_edge : std::numeric_limits<float>::max();
    for (const Vec2 other : points) room = std::min(room, length(point - other));
    return room;
  };
  for (int i = 0; i < count; ++i) {
    Vec2 best;
    float most_room = -1;
    for (int candidate = 0; candidate < candidates; ++candidate) {
      const Seed draw = seed[i][candidate];
      const Vec2 point{half_size.x * draw.between(-1, 1, 0), half_size.y * draw.between(-1, 1, 1)};
      const float room = room_at(point);
      if (room <= most_room) continue;
      most_room = room;
      best = point;
    }
    points.push_back(best);
  }
  return points;
}

}  // namespace terrane
