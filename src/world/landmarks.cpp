#include "world/landmarks.hpp"

#include <limits>

#include "terrain/paths.hpp"
#include "world/rivers.hpp"

namespace terrane {
namespace {

WorldPoint highest_range(const Base& base) {
  const Frame& frame = base.frame;
  float highest = std::numeric_limits<float>::lowest();
  WorldPoint summit;
  for_each_pixel(base.ground_m.rect(), [&](int x, int y) {
    const WorldPoint at =
        frame.to_world((x + 0.5) * frame.pixel_m(-1), (y + 0.5) * frame.pixel_m(-1));
    if (base.ground_m(x, y) <= highest || !frame.bounds().holds(at)) return;
    highest = base.ground_m(x, y);
    summit = at;
  });
  return summit;
}

/// High for a large river in rugged, mild and green country.
float scenery_at(const Base& base, const RiverPoint& point) {
  const auto [x, y] = base.frame.cell_at(point.at);
  const float temperature_c =
      base.climate.sea_level_temperature_c(x, y) - kLapseCPerM * point.level_m;
  return (0.01F + base.ruggedness(x, y)) * (0.05F + bump((temperature_c - 10) / 14)) *
         (0.05F + smoothstep(50, 400, base.climate.runoff_mm(x, y))) *
         (0.05F + smoothstep(1600, 600, point.level_m)) * std::sqrt(std::sqrt(point.discharge_m3s));
}

/// Follows a point of a river through ever closer views, in which the river and the shore wander.
WorldPoint closed_in(const World& world, WorldPoint at, bool is_mouth) {
  constexpr int kViewPx = 200;
  for (int level = 3; world.frame().pixel_m(level) > 4 * kFinestPixelM; level += 3) {
    const double half = world.frame().pixel_m(level) * kViewPx / 2;
    const auto rivers = trace_rivers(
        world, View(world.frame(), {at.x - half, at.y - half, at.x + half, at.y + half}, kViewPx));
    if (rivers.empty() || (is_mouth && rivers[0].ends != RiverEnd::kSea)) break;
    const auto distance = [&](const RiverPoint& point) { return gap_m(point.at, at); };
    const std::span<const RiverPoint> points = rivers[0].points;
    const std::size_t ends = points.size() / 4;  // which may lie in lakes
    at = is_mouth
             ? points.back().at
             : std::ranges::min(points.subspan(ends, points.size() - 2 * ends), {}, distance).at;
  }
  return at;
}

}  // namespace

std::vector<Landmark> find_landmarks(const World& world) {
  const Frame& frame = world.frame();
  std::vector<Landmark> landmarks{{"highest_range", highest_range(world.base())}};
  if (!world.base().deltas.empty()) landmarks.push_back({"largest_delta", world.base().deltas[0]});
  if (!world.base().pans.empty()) landmarks.push_back({"largest_salt_pan", world.base().pans[0]});
  const std::vector<River> rivers = trace_rivers(
      world, View(frame, frame.bounds(),
                  std::min(2.0 * frame.columns(), std::floor(frame.bounds().width()))));
  const auto largest = std::ranges::find(rivers, RiverEnd::kSea, &River::ends);
  if (largest != rivers.end()) {
    landmarks.push_back({"largest_mouth", closed_in(world, largest->points.back().at, true)});
  }
  std::vector<RiverPoint> points;
  for (const River& river : rivers)
    points.insert(points.end(), river.points.begin() + 1, river.points.end() - 1);
  if (!points.empty()) {
    const auto scenery = [&](const RiverPoint& point) { return scenery_at(world.base(), point); };
    landmarks.push_back(
        {"mountain_river", closed_in(world, std::ranges::max(points, {}, scenery).at, false)});
  }
  return landmarks;
}

}  // namespace terrane
