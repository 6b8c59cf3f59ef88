#include "people/realms.hpp"

#include "core/distance.hpp"
#include "objects/outline.hpp"

namespace terrane {
namespace {

constexpr float kOffshoreCells = 3;

double area_of(const Path& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    twice += (ring[i - 1].x - ring[0].x) * (ring[i].y - ring[0].y) -
             (ring[i].x - ring[0].x) * (ring[i - 1].y - ring[0].y);
  return twice / 2;
}

/// Outlines run anticlockwise, and holes clockwise.
std::vector<Polygon> polygons_of(std::vector<Path> rings) {
  std::ranges::stable_sort(rings, std::greater<>(), area_of);
  std::vector<Polygon> polygons;
  for (Path& ring : rings) {
    if (area_of(ring) > 0) {
      polygons.push_back({std::move(ring)});
      continue;
    }
    const auto around = std::find_if(polygons.rbegin(), polygons.rend(), [&](const Polygon& one) {
      return holds({one.data(), 1}, ring[0]);
    });
    if (around != polygons.rend()) around->push_back(std::move(ring));
  }
  return polygons;
}

/// Follows the sides between cells of different owners. A point lies in the middle of each side,
/// and at each corner where three owners meet or two cross.
class Tracer {
 public:
  Tracer(const Country& country, const std::vector<int>& owners, const std::vector<int>& parts)
      : country_(country), owners_(owners), parts_(parts), traced_(country.size()) {}

  /// Empty unless that side of the cell is a border that has not been followed.
  Path ring_from(int x, int y, int side) {
    const int owner = at(owners_, x, y);
    Path ring;
    while (at(owners_, x + kOut[side].first, y + kOut[side].second) != owner &&
           (traced_[y * country_.columns + x] & 1U << side) == 0) {
      traced_[y * country_.columns + x] |= 1U << side;
      const auto [out_x, out_y] = kOut[side];
      const auto [on_x, on_y] = kOut[(side + 1) % 4];
      ring.push_back(place(x + 0.5 * out_x, y + 0.5 * out_y));
      const int own = at(parts_, x, y);
      const int ahead = at(parts_, x + on_x, y + on_y);
      const int beyond = at(parts_, x + on_x + out_x, y + on_y + out_y);
      const int beside = at(parts_, x + out_x, y + out_y);
      if ((own != ahead) + (ahead != beyond) + (beyond != beside) + (beside != own) > 2)
        ring.push_back(place(x + 0.5 * (out_x + on_x), y + 0.5 * (out_y + on_y)));
      if (at(owners_, x + on_x, y + on_y) != owner) {
        side = (side + 1) % 4;
      } else if (at(owners_, x + on_x + out_x, y + on_y + out_y) != owner) {
        std::tie(x, y) = std::pair(x + on_x, y + on_y);
      } else {
        std::tie(x, y, side) = std::tuple(x + on_x + out_x, y + on_y + out_y, (side + 3) % 4);
      }
    }
    return ring;
  }

 private:
  /// Anticlockwise from the east, with rows running south.
  static constexpr std::array<std::pair<int, int>, 4> kOut{{{1, 0}, {0, -1}, {-1, 0}, {0, 1}}};

  [[nodiscard]] int at(const std::vector<int>& list, int x, int y) const {
    return x < 0 || y < 0 || x >= country_.columns || y >= country_.rows
               ? kNobody
               : list[y * country_.columns + x];
  }

  /// A little off the lattice, in whole metres or finer.
  [[nodiscard]] WorldPoint place(double x, double y) const {
    const Seed draw = Seed().at(static_cast<int>(2 * x + 2), static_cast<int>(2 * y + 2));
    const double cell_m = country_.frame.cell_m();
    const WorldPoint point =
        country_.frame.to_world((x + 0.5 + draw.between(-0.16F, 0.16F, 0)) * cell_m,
                                (y + 0.5 + draw.between(-0.16F, 0.16F, 1)) * cell_m);
    const double steps = cell_m > 100 ? 1 : 1000;
    return {std::round(point.x * steps) / steps, std::round(point.y * steps) / steps};
  }

  const Country& country_;
  const std::vector<int>& owners_;
  const std::vector<int>& parts_;
  std::vector<std::uint8_t> traced_;
};

}  // namespace

std::vector<int> grow_realms(const Country& country, std::span<const int> seats,
                             const std::function<bool(int, int)>& may_enter) {
  const Grid inland = signed_distance(
      country.grid([](const Country::Cell& cell) { return cell.is_land() ? 1.F : -1.F; }));
  // The accidents of history, without which borders would cross a plain in straight lines.
  Grid luck = pixel_noise(country.rect(), 30, Seed()["luck"][seats.empty() ? 0 : seats[0]]);
  add_noise(luck, Axes::of(country.rect()), 11, 0.6F, Seed()["luck"]);
  add_noise(luck, Axes::of(country.rect()), 4.5, 0.45F, Seed()["luck"][1]);
  Search search = country.search();
  search.spread(seats, [&](int from, int to) {
    const Country::Cell& here = country.cells[from];
    const Country::Cell& there = country.cells[to];
    if (inland(to % country.columns, to / country.columns) < -kOffshoreCells ||
        !may_enter(search[from].source, to))
      return kImpassable;
    if (!there.is_land() || !here.is_land()) return here.is_land() == there.is_land() ? 6.F : 14.F;
    // A realm holds a river's near bank long before it takes the far one.
    const bool leaves_river = here.discharge_m3s > 3 * there.discharge_m3s;
    return country.walking(from, to) *
               portable_exp2(2.6F * luck(to % country.columns, to / country.columns)) +
           (leaves_river ? std::min(24.F, std::sqrt(here.discharge_m3s)) : 0);
  });
  std::vector<int> owners(country.size());
  for (int cell = 0; cell < country.size(); ++cell) owners[cell] = search[cell].source;
  return owners;
}

std::vector<int> heartlands_of(const Country& country, const std::vector<int>& owners, int count) {
  Grid within(country.columns, country.rows, -1);
  for_each_pixel(country.rect().grown(-1), [&](int x, int y) {
    const int cell = y * country.columns + x;
    const auto is_own = [&](int step) { return owners[cell + step] == owners[cell]; };
    if (country.cells[cell].is_land() && !country.cells[cell].is_mountain() &&
        std::ranges::all_of(std::array{-1, 1, -country.columns, country.columns}, is_own))
      within(x, y) = 1;
  });
  const Grid depth = signed_distance(within);
  const auto depth_of = [&](int cell) {
    return depth(cell % country.columns, cell / country.columns);
  };
  std::vector<int> hearts(count, kNobody);
  for (int cell = 0; cell < country.size(); ++cell) {
    if (owners[cell] == kNobody || !country.cells[cell].is_land()) continue;
    int& heart = hearts[owners[cell]];
    if (heart == kNobody || depth_of(cell) > depth_of(heart)) heart = cell;
  }
  return hearts;
}

std::vector<std::vector<Polygon>> outlines_of(const Country& country,
                                              const std::vector<int>& owners,
                                              const std::vector<int>& parts, int count) {
  Tracer tracer(country, owners, parts);
  std::vector<std::vector<Path>> rings(count);
  for_each_pixel(country.rect(), [&](int x, int y) {
    const int owner = owners[y * country.columns + x];
    for (int side = 0; side < 4 && owner != kNobody; ++side) {
      if (Path ring = tracer.ring_from(x, y, side); !ring.empty())
        rings[owner].push_back(std::move(ring));
    }
  });
  std::vector<std::vector<Polygon>> all(count);
  std::ranges::transform(rings, all.begin(), polygons_of);
  return all;
}

std::vector<int> cells_within(const Country& country, const Polygon& polygon) {
  const WorldRect bounds = bounds_of(polygon[0], 0);
  const int last_row = country.cell_at({0, bounds.south}) / country.columns;
  std::vector<int> cells;
  for (int row = country.cell_at({0, bounds.north}) / country.columns; row <= last_row; ++row) {
    for (const auto& [west, east] : chords_of(polygon, country.frame.cell_centre(0, row), {1, 0})) {
      for (int column = std::max(0, -floor_to_int(-west / country.frame.cell_m()));
           column < country.columns && column * country.frame.cell_m() < east; ++column)
        cells.push_back(row * country.columns + column);
    }
  }
  return cells;
}

}  // namespace terrane
