#include "people/town_site.hpp"

#include "core/angles.hpp"
#include "detail/meanders.hpp"

namespace terrane {
namespace {

constexpr float kNearWaterPx = 5;  // no question reaches further

}  // namespace

TownSite::TownSite(const World& world, const Town& planned)
    : town(planned),
      ground(world, level_with(world.frame(), 5), square_about(town.at, town.reach_m())),
      lots(town.reach_m()),
      wet_px_(ground.river_distance(kLeastDischargeM3s, kNearWaterPx)),
      world_(world.frame().bounds()) {
  for_each_pixel(wet_px_.rect(), [&](int x, int y) {
    wet_px_(x, y) = std::min(wet_px_(x, y), ground.shore_px(x, y));
  });
  for (const Reach& pool : ground.pools) ground.measure_from(pool, 0, kNearWaterPx, wet_px_);
  meadow_px_ = wet_px_;
  const auto pixel_m = static_cast<float>(ground.pixel_m);
  for (const Reach& stream : ground.streams) {
    const float beyond_px = leeway_px(stream, pixel_m) - static_cast<float>(kDryM - 2) / pixel_m;
    if (!stream.banked && beyond_px > 0)
      ground.measure_from(stream, beyond_px, kNearWaterPx, meadow_px_);
  }
}

bool TownSite::is_safe(const Lot& lot) const {
  const auto parts_of = [](double side_m) { return 1 + static_cast<int>(side_m / kDryM); };
  const int columns = parts_of(lot.length);
  const int rows = parts_of(lot.depth);
  const Line corners = lot.corners();
  for (int row = 0; row <= rows; ++row) {
    const Point from = between(corners[0], corners[3], 1.0 * row / rows);
    for (int column = 0; column <= columns; ++column) {
      const Point at = from + lot.along * (lot.length * column / columns);
      if (!world_.holds(in_world(at)) || read(meadow_px_, at) <= kDryM) return false;
    }
  }
  return true;
}

Path TownSite::in_world(const Line& line) const {
  Path path(line.size());
  std::ranges::transform(line, path.begin(), [&](Point at) { return in_world(at); });
  return path;
}

double TownSite::outness(Point at) const {
  return length(at) / town.edge_m(degrees_of(at.x, at.y));
}

double TownSite::to_highway_m(Point at) const {
  double least = HUGE_VAL;
  for (const Walk& walk : highways_)
    least = std::min(least, length(walk.at(walk.nearest(at)) - at));
  return least;
}

Point TownSite::bent(Point plain, double share) const {
  Point at = plain;
  for (int i = 0; i < 6; ++i) {
    const Seed draw = town.seed["bends"][i];
    const double wavelength_m = 170 + 110 * i;
    const Point way = heading(draw.between(0, 360, 0));
    at = at + downwards(way) * (0.026 * wavelength_m *
                                heading(360 * (dot(plain, way) / wavelength_m + draw.unit(1))).y);
  }
  return between(
      plain, at,
      std::min(1.0, length(plain) / 250) * smoothstep(1.02F, 0.85F, static_cast<float>(share)));
}

void TownSite::add_street(const Line& line, double width, double span_m) {
  constexpr double kStepM = 8;  // between its points
  const Walk walk(line);
  const Line points =
      walk.part(0, walk.length(), 1 + static_cast<int>(walk.length() / (kStepM / 2)));
  const auto is_firm = [&](Point at) { return is_dry(at, 1.5); };
  auto last_end = points.end();
  for (auto from = points.begin();
       (from = std::find_if(from, points.end(), is_firm)) != points.end();) {
    const auto to = std::find_if_not(from, points.end(), is_firm);
    const auto is_beside = [&](const Path& bridge) {
      return span_m < kRoadSpanM &&
             gap_m(bridge[bridge.size() / 2], in_world(between(*from, *last_end, 0.5))) < 55;
    };
    if (last_end != points.end() && length(*from - *last_end) <= span_m &&
        std::ranges::none_of(plan.bridges, is_beside) &&
        read(ground.shore_px, between(*from, *last_end, 0.5)) > -span_m / 8)
      plan.bridges.push_back(in_world(Line(last_end, from + 1)));
    Line street;
    for (auto at = from; at < to; at += to - at > 2 ? 2 : 1) street.push_back(*at);
    if (street.size() > 1) {
      (width == kHighStreetM ? plan.high_streets : plan.streets).push_back(in_world(street));
      lots.take(street, width);
      frontages.emplace_back(street, width);
    }
    last_end = to - 1;
    from = to;
  }
}

void TownSite::add_high_street(const Line& line, double span_m) {
  add_street(line, town.population >= kRingedFrom ? kHighStreetM : kStreetM, span_m);
  highways_.emplace_back(line);
}

bool TownSite::build(const Lot& lot, std::vector<Path>& buildings) {
  const Line corners = lot.corners();
  const auto is_level = [&](Point at) {
    return std::abs(height_m(at) - height_m(lot.centre)) < 0.42 * length(at - lot.centre) + 0.2;
  };
  if (!is_dry(lot.centre, kDryM) || !lots.is_free(lot) || !is_safe(lot) ||
      !std::ranges::all_of(corners, is_level))
    return false;
  lots.take(lot);
  buildings.push_back(in_world(corners));
  return true;
}

}  // namespace terrane
