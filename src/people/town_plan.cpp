// What is built in a town, and in which order.
#include "people/town_plan.hpp"

#include <numbers>

#include "people/town_bridges.hpp"
#include "people/town_streets.hpp"

namespace terrane {
namespace {

constexpr double kPeoplePerHectare = 140;

void add_docks(TownSite& site) {
  const auto open_m = [&](Point at) {
    return std::min(site.read(site.ground.shore_px, at), site.read(site.ground.bank_px, at));
  };
  std::vector<std::pair<double, Point>> shore;
  for_each_pixel(site.ground.rect().grown(-16), [&](int x, int y) {
    const WorldPoint place = site.ground.to_world(pixel_centre(x, y));
    const Point at{place.x - site.town.at.x, place.y - site.town.at.y};
    const float px = std::min(site.ground.shore_px(x, y), site.ground.bank_px(x, y));
    if (px > 0.5F && px < 1.5F) shore.emplace_back(length(at), at);
  });
  std::ranges::sort(shore);
  Line roots;
  for (const auto& [far_m, at] : shore) {
    if (std::ssize(roots) >= 2 + site.town.population / 5000 ||
        (!roots.empty() && length(at - roots[0]) > 330))
      continue;
    const Point out = direction(Point{open_m(at - Point{9, 0}) - open_m(at + Point{9, 0}),
                                      open_m(at - Point{0, 9}) - open_m(at + Point{0, 9})});
    const Line pier{at - out * 3,
                    at + out * site.town.seed["piers"][std::ssize(roots)].between(24, 42)};
    if (open_m(at + out * 75) > -4 || open_m(at + out * 30) > -8 ||
        std::ranges::any_of(roots,
                            [&, root = at](Point other) { return length(other - root) < 34; }))
      continue;
    roots.push_back(at);
    site.plan.piers.push_back(site.in_world(pier));
    site.add_street({at - out * 8 - downwards(out) * 19, at - out * 8 + downwards(out) * 19},
                    kHighStreetM, 0);
  }
  if (roots.empty()) return;
  if (site.to_highway_m(roots[0]) > 25) site.add_high_street({{}, roots[0]}, 30);
  site.plan.districts.push_back({"Docks", site.in_world(roots[0] * 0.85)});
}

void add_tower(TownSite& site, Point at, Point along, double side_m) {
  // A tower may stand at the water's edge, so only its middle is kept well clear.
  if (site.is_safe({at, along, side_m - kDryM, side_m - kDryM}))
    site.plan.halls.push_back(site.in_world(Lot{at, along, side_m, side_m}.corners()));
}

/// On the highest free ground.
void add_castle(TownSite& site) {
  const double side_m = site.town.kind == "capital" ? 95 : 60;
  std::vector<std::pair<double, Point>> sites;
  for (int i = 0; i < 80; ++i) {
    const Point at = heading(137.5 * i) * (70 + side_m / 2 + 0.45 * site.town.radius_m() * i / 80);
    sites.emplace_back(-site.height_m(at), at);
  }
  std::ranges::sort(sites);
  for (const auto& [depth_m, at] : sites) {
    const Lot bailey{at, direction(at), side_m, 0.8 * side_m};
    const Lot grounds{at, bailey.along, side_m + 24, 0.8 * side_m + 24};
    Line wall = bailey.corners();
    if (!site.lots.is_free(grounds) ||
        !site.is_safe({at, bailey.along, side_m + 10, bailey.depth + 10}))
      continue;
    site.lots.take(site.castle.emplace(grounds));
    site.plan.squares.push_back(site.in_world(wall));
    for (const Point corner : wall) add_tower(site, corner, bailey.along, 10);
    add_tower(site, at + bailey.along * (0.12 * side_m), bailey.along, 0.34 * side_m);
    wall.push_back(wall[0]);
    site.plan.walls.push_back(site.in_world(wall));
    if (site.town.kind != "fort")
      site.plan.districts.push_back({"Castle", site.in_world(at - Point{0, 0.7 * side_m})});
    return;
  }
}

/// With the temple beside it.
void add_market(TownSite& site) {
  const double side_m = 18 + 0.3 * std::sqrt(site.town.population);
  const Lot market{{}, site.grain, 1.35 * side_m, side_m};
  site.lots.take(market);
  site.plan.squares.push_back(site.in_world(market.corners()));
  const double nave_m = 16 + 0.2 * std::sqrt(site.town.population);
  for (int i = 0; i < 60; ++i) {
    const Point at = heading(137.5 * i) * (0.6 * side_m + 0.6 * nave_m + 2 * i);
    if (!site.build({at, {1, 0}, nave_m, 0.6 * nave_m}, site.plan.halls)) continue;
    const Line cross{{-5, -1.6}, {1, -1.6},  {1, -3},  {3.2, -3}, {3.2, -1.6}, {5, -1.2},
                     {5, 1.2},   {3.2, 1.6}, {3.2, 3}, {1, 3},    {1, 1.6},    {-5, 1.6}};
    site.plan.halls.back().clear();
    for (const Point corner : cross)
      site.plan.halls.back().push_back(site.in_world(at + corner * (nave_m / 10)));
    break;
  }
  if (site.town.population >= kWalledFrom)
    site.plan.districts.push_back({"Market", site.in_world(Point{0, -0.3 * side_m})});
}

/// Straight from tower to tower. It stops at water, and has a gate wherever a high street passes.
void add_walls(TownSite& site) {
  const int towers = static_cast<int>(2 * std::numbers::pi * site.town.radius_m() / 85);
  Line wall;
  const auto end_wall = [&] {
    const bool is_islet =
        wall.size() < 30 &&
        std::ranges::none_of(wall, [&](Point at) { return site.to_highway_m(at) < 30; });
    if (wall.size() > 1 && !is_islet) {
      site.plan.walls.push_back(site.in_world(wall));
      site.lots.take(wall, 16);
      for (const std::size_t end : {std::size_t{0}, wall.size() - 1})
        add_tower(site, wall[end], direction(wall[end]), 10);
    }
    wall.clear();
  };
  for (int i = 0; i < towers; ++i) {
    const Point from = site.polar(360.0 * i / towers, 1.02);
    const Point to = site.polar(360.0 * (i + 1) / towers, 1.02);
    if (wall.size() > 4) add_tower(site, from, direction(from), 8);
    for (int step = 0; step < 20; ++step) {
      const Point at = between(from, to, step / 20.0);
      if (!site.is_dry(at, kDryM + 1) || site.to_highway_m(at) < kHighStreetM + 1) {
        end_wall();
      } else {
        wall.push_back(at);
      }
    }
  }
  wall.push_back(site.polar(0, 1.02));
  end_wall();
}

/// Row 0 fronts the street, and row 1 stands behind that.
void add_houses(TownSite& site, const Line& street, double width, int row) {
  const Walk walk(street);
  const bool is_town = site.town.population >= kRingedFrom;
  for (const double side : {-1, 1}) {
    Seed draw = site.town.seed.at(floor_to_int(street[0].x),
                                  floor_to_int(street[0].y))[row][static_cast<int>(side)];
    for (double along = 0; along < walk.length(); draw = draw[0]) {
      const double front_m = draw.between(6, 12, 0);
      const double depth_m = draw.between(7, is_town && row == 0 ? 14 : 9, 1);
      const Point at = walk.at(along + front_m / 2);
      const Point way = walk.heading(along + front_m / 2, front_m / 2);
      const auto out = static_cast<float>(site.outness(at));
      const float crowding =
          is_town ? (out < 1 ? 1.1F - 0.45F * out * out : 0.6F * smoothstep(1.32F, 1, out))
                  : 0.75F * smoothstep(1.3F, 0.3F, out);
      const double back_m = width / 2 + 0.4 + depth_m / 2 +
                            (row == 1  ? 15
                             : is_town ? 0
                                       : draw.between(1, 7, 3));
      const bool is_wanted = draw.unit(2) < crowding - 0.45F * static_cast<float>(row);
      const bool is_built =
          is_wanted && site.build({at + downwards(way) * (side * back_m), way, front_m, depth_m},
                                  site.plan.houses);
      along += is_built || !is_wanted ? front_m + (is_town ? 0.25 : 6) : 2;
    }
  }
}

void add_wards(TownSite& site, const Language& language) {
  for (int i = 0; i < 6 && site.town.population >= 8000; ++i) {
    const Point at = site.polar(60 * i + site.town.seed.between(0, 60, 1), 0.68);
    const auto is_near = [&](const auto& other) {
      return gap_m(other.at, site.in_world(at)) < 130;
    };
    if (site.is_dry(at, 10) && std::ranges::none_of(site.plan.districts, is_near))
      site.plan.districts.push_back(
          {language.name(site.town.seed["wards"][i]).text + " Ward", site.in_world(at)});
  }
}

/// Some sides of each house still stand.
void add_ruins(TownSite& site) {
  for (int i = 0; i < 60; ++i) {
    const Seed draw = site.town.seed["ruins"][i];
    const Lot lot{heading(137.5 * i) * (14 * std::sqrt(i)),
                  heading(site.town.seed.between(0, 90) + draw.between(-8, 8, 0)),
                  draw.between(9, i == 0 ? 30 : 18, 1), draw.between(8, 13, 2)};
    std::vector<Path> found;
    if (!site.build(lot, found)) continue;
    std::ranges::rotate(found[0], found[0].begin() + i % 4);
    site.plan.walls.emplace_back(found[0].begin(),
                                 found[0].begin() + 2 + static_cast<int>(3 * draw.unit(3)));
  }
}

}  // namespace

double Town::radius_m() const {
  constexpr double kLargestM = 1300;
  const double dense_m = std::sqrt(population * 1e4 / kPeoplePerHectare / std::numbers::pi);
  return std::clamp(population < kRingedFrom ? 1.5 * dense_m : dense_m + 50, 70.0, kLargestM);
}

double Town::edge_m(double degrees) const {
  const auto ragged = [&] {
    return 0.08 * heading(5 * degrees + seed["ragged"].between(0, 360, 0)).y +
           0.04 * heading(9 * degrees + seed["ragged"].between(0, 360, 1)).y;
  };
  return radius_m() * (1 + 0.13 * heading(2 * degrees + seed.between(0, 360, 2)).y +
                       0.07 * heading(3 * degrees + seed.between(0, 360, 3)).y +
                       (population < kRingedFrom ? ragged() : 0));
}

Path Town::outline() const {
  Path ring;
  for (int degrees = 0; degrees < 360; degrees += 6) {
    const Point out = heading(degrees) * (1.02 * edge_m(degrees));
    ring.push_back({at.x + out.x, at.y + out.y});
  }
  return ring;
}

TownPlan plan_town(const World& world, const Town& town, std::span<const Path> roads,
                   const Language& language) {
  TownSite site(world, town);
  if (town.kind == "ruin") {
    add_ruins(site);
    return std::move(site.plan);
  }
  for (const Path& road : roads) add_road(site, road);
  if (town.population >= 500) add_docks(site);
  add_high_streets(site);
  if (town.kind == "capital" || town.kind == "city" || town.kind == "fort") add_castle(site);
  add_market(site);
  if (town.population >= kWalledFrom) add_walls(site);
  if (town.population >= kRingedFrom) add_lesser_streets(site);
  join_banks(site);
  const int rows = town.population >= kRingedFrom ? 2 : 1;
  for (int row = 0; row < rows; ++row) {
    for (const auto& [street, width] : site.frontages) add_houses(site, street, width, row);
  }
  add_wards(site, language);
  return std::move(site.plan);
}

}  // namespace terrane
