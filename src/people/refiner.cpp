#include "people/refiner.hpp"

#include "core/filter.hpp"
#include "core/parallel.hpp"
#include "people/country.hpp"

namespace terrane {
namespace {

constexpr double kLongestPx = 28;  // of one step
constexpr int kKeptEvery = 4;      // pixels of a way
constexpr int kShoreReachPx = 7;   // of a point that has come to lie in water
constexpr std::size_t kMostWays = 200'000;

/// Chaikin's corner cutting. Point i comes to lie beside points 2i and 2i + 1.
Path rounded(const Path& line) {
  Path cut;
  for (std::size_t i = 0; i < line.size(); ++i) {
    cut.push_back(partway(line[i], line[i == 0 ? 0 : i - 1], 0.25));
    cut.push_back(partway(line[i], line[std::min(i + 1, line.size() - 1)], 0.25));
  }
  return cut;
}

WorldPoint on_land(const Locality& ground, WorldPoint point) {
  const Vec2 at = ground.to_pixels(point);
  if (std::min(ground.shore_px.sample(at), ground.bank_px.sample(at)) > 0.3F) return point;
  return ground
      .cheapest(PixelRect{floor_to_int(at.x), floor_to_int(at.y), 1, 1}.grown(kShoreReachPx),
                [&](int x, int y) {
                  return std::min(ground.shore_px(x, y), ground.bank_px(x, y)) > 1
                             ? length(pixel_centre(x, y) - at)
                             : kImpassable;
                })
      .value_or(point);
}

}  // namespace

std::vector<int> Refiner::levels_for(double unit_m) const {
  std::vector<int> levels;
  for (const double pixel_m : {640, 160, 40, 10}) {
    const int level = level_with(world_.frame(), pixel_m);
    if (world_.frame().pixel_m(level) >= 0.8 * unit_m && std::ranges::count(levels, level) == 0)
      levels.push_back(level);
  }
  return levels;
}

Path Refiner::way_between(WorldPoint from, WorldPoint to, Aim aim, int level) const {
  const double pixel_m = world_.frame().pixel_m(level);
  const WorldRect rect = bounds_of(std::array{from, to},
                                   std::max((kShoreReachPx + 1) * pixel_m, 0.35 * gap_m(from, to)));
  const Locality ground(world_, level, rect);
  const int columns = ground.rect().width;
  const auto cell_at = [&](WorldPoint point) {
    const Vec2 at = ground.to_pixels(point);
    return std::clamp(floor_to_int(at.y), 0, ground.rect().height - 1) * columns +
           std::clamp(floor_to_int(at.x), 0, columns - 1);
  };
  const auto of = [&](const Grid& grid, int cell) { return grid(cell % columns, cell / columns); };
  const bool is_road = aim == Aim::kRoad;
  if (is_road) std::tie(from, to) = std::pair(on_land(ground, from), on_land(ground, to));
  if (!is_road &&
      std::max(of(ground.shore_px, cell_at(from)), of(ground.shore_px, cell_at(to))) < 0)
    return {from, to};
  const Grid rivers = ground.river_distance(static_cast<float>(0.004 * pixel_m), 2);
  const Grid soft_m = is_road ? Grid() : blurred(ground.ground_m, 6);
  const Grid grain = pixel_noise(Locality::area_over(world_.frame(), level, rect), 9,
                                 world_.base().seed["ways"][level]);
  const auto step_m = static_cast<float>(pixel_m);
  const auto step = [&](int here, int there) {
    // A weaker grain would leave the ways over level ground running along the lattice.
    const float usual = std::max(0.9F, 1.7F + 1.6F * of(grain, there));
    if (!is_road) {
      const float crest_m = of(ground.ground_m, there) - of(soft_m, there);
      return of(rivers, there) < 0.6F
                 ? 0.4F
                 : usual * (1 - 0.7F * crest_m / (std::abs(crest_m) + 0.01F * step_m));
    }
    if (of(ground.shore_px, there) < 0.5F) return 56.F;
    return usual + (of(rivers, there) < 0.7F ? 7.F : 0) +
           1.4F * std::min(20.F, climbing(of(ground.ground_m, there) - of(ground.ground_m, here),
                                          step_m));
  };
  const std::vector<int> cells =
      Search(columns, ground.rect().height)
          .path(cell_at(from), cell_at(to), step, is_road ? 0.9F : 0.25F);
  Path way{from};
  for (std::size_t i = kKeptEvery; i + kKeptEvery / 2 < cells.size(); i += kKeptEvery) {
    // A bridge runs straight.
    if (!is_road || std::min(of(ground.shore_px, cells[i]), of(ground.bank_px, cells[i])) > 0.5F)
      way.push_back(ground.to_world(pixel_centre(cells[i] % columns, cells[i] / columns)));
  }
  way.push_back(to);
  return way;
}

/// A piece for each step. Of a road, those that cannot reach the window are left out.
std::vector<Path> Refiner::refined(const std::vector<Path>& pieces, Aim aim, int level,
                                   const WorldRect& window) {
  if (ways_.size() > kMostWays) ways_.clear();
  const double pixel_m = world_.frame().pixel_m(level);
  // Both of a border's realms must find the same way, so it is always sought from the same end.
  const auto is_backward = [](const Path& step) {
    return std::pair(step[1].x, step[1].y) < std::pair(step[0].x, step[0].y);
  };
  std::vector<Path> steps;
  for (const Path& piece : pieces) {
    for (std::size_t i = 1; i < piece.size(); ++i) {
      const bool turns = is_backward({piece[i - 1], piece[i]});
      const WorldPoint first = piece[turns ? i : i - 1];
      const WorldPoint last = piece[turns ? i - 1 : i];
      const bool is_near = bounds_of(std::array{first, last}, 30 * pixel_m).meets(window);
      const int parts =
          is_near ? static_cast<int>(std::ceil(gap_m(first, last) / (kLongestPx * pixel_m))) : 1;
      const auto at = [&](int part) {
        return partway(first, last, 1.0 * (turns ? parts - part : part) / parts);
      };
      for (int part = 0; part < parts; ++part) steps.push_back({at(part), at(part + 1)});
    }
  }
  std::vector<Path*> found(steps.size());
  std::vector<Path*> missing;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (!bounds_of(steps[i], 30 * pixel_m).meets(window) ||
        !bounds_of(steps[i], 0).meets(world_.frame().bounds()))
      continue;
    const Path step = is_backward(steps[i]) ? Path{steps[i][1], steps[i][0]} : steps[i];
    const auto [way, is_new] =
        ways_.try_emplace({aim, level, step[0].x, step[0].y, step[1].x, step[1].y}, step);
    found[i] = &way->second;
    if (is_new) missing.push_back(found[i]);
  }
  parallel_for(static_cast<int>(missing.size()), [&](int i) {
    Path& way = *missing[i];
    way = way_between(way[0], way[1], aim, level);
  });
  std::vector<Path> ways;
  for (std::size_t i = 0; i < steps.size(); ++i) {
    if (found[i] == nullptr && aim == Aim::kRoad) continue;
    ways.push_back(found[i] == nullptr ? steps[i] : *found[i]);
    if (found[i] != nullptr && is_backward(steps[i])) std::ranges::reverse(ways.back());
  }
  return ways;
}

std::vector<Path> Refiner::road(const Path& line, const WorldRect& window, double unit_m) {
  std::vector<Path> pieces{line};
  for (const int level : levels_for(unit_m)) pieces = refined(pieces, Aim::kRoad, level, window);
  // Each run of pieces is rounded as one, and then parted again, so that its dashes stay put.
  std::vector<Path> smooth;
  for (std::size_t first = 0, end = 0; first < pieces.size(); first = end) {
    Path run{pieces[first][0]};
    std::vector<std::size_t> joints{0};
    for (; end < pieces.size() && pieces[end][0] == run.back(); ++end) {
      run.insert(run.end(), pieces[end].begin() + 1, pieces[end].end());
      joints.push_back(4 * run.size() - 2);
    }
    run = rounded(rounded(run));
    for (std::size_t i = 1; i < joints.size(); ++i)
      smooth.emplace_back(&run[joints[i - 1]], &run[joints[i]] + 1);
  }
  return smooth;
}

Path Refiner::border(Path ring, const WorldRect& window, double unit_m) {
  ring.push_back(ring[0]);
  std::vector<Path> pieces{std::move(ring)};
  for (const int level : levels_for(unit_m)) pieces = refined(pieces, Aim::kBorder, level, window);
  Path whole;
  for (const Path& piece : pieces) whole.insert(whole.end(), piece.begin(), piece.end() - 1);
  return whole;
}

}  // namespace terrane
