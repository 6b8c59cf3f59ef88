#include "people/network.hpp"

#include <map>

#include "core/distance.hpp"

namespace terrane {
namespace {

constexpr float kRoadRate = 0.45F;  // against open country

struct Link {
  float cost;
  int from;
  int to;
  auto operator<=>(const Link&) const = default;
};

/// Between sources whose territories touch, cheapest first, less those that a third source makes
/// needless: one that offers a way round that is not much longer.
std::vector<Link> links_of(const Country& country, Search& search, std::span<const int> sources,
                           const std::function<float(int, int)>& step, float detour) {
  search.spread(sources, step);
  std::vector<std::map<int, float>> costs(sources.size());
  for (int cell = 0; cell < country.size(); ++cell) {
    const int from = search[cell].source;
    if (from < 0) continue;
    search.for_each_neighbour(cell, [&](int next, float distance) {
      const int to = search[next].source;
      if (to <= from) return;
      const float cost = search[cell].cost + search[next].cost + distance * step(cell, next);
      if (cost == kImpassable) return;
      const float least = std::min(cost, costs[from].try_emplace(to, cost).first->second);
      costs[from][to] = costs[to][from] = least;
    });
  }
  std::vector<Link> links;
  for (int from = 0; from < std::ssize(sources); ++from) {
    for (const auto& direct : costs[from]) {
      const auto is_way_round = [&](const auto& first) {
        const auto second = costs[first.first].find(direct.first);
        return second != costs[first.first].end() &&
               std::max(first.second, second->second) < direct.second &&
               first.second + second->second < detour * direct.second;
      };
      if (direct.first > from && std::ranges::none_of(costs[from], is_way_round))
        links.push_back({direct.second, from, direct.first});
    }
  }
  std::ranges::sort(links);
  return links;
}

/// Evens out a line's steps from cell to cell, leaving its ends.
void relax(Path& points, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    const Path old = points;
    for (std::size_t i = 1; i + 1 < old.size(); ++i)
      points[i] = {(old[i - 1].x + 2 * old[i].x + old[i + 1].x) / 4,
                   (old[i - 1].y + 2 * old[i].y + old[i + 1].y) / 4};
  }
}

/// The cell from which roads reach a place: on finding its true ground it may have left its own.
int doorstep_of(const Country& country, const Settlement& place) {
  std::pair<double, int> best{HUGE_VAL, place.cell};
  const WorldPoint at = country.ashore(place.at);
  country.for_each_near(country.cell_at(at), 1.5, [&](int near) {
    const Country::Cell& there = country.cells[near];
    if (there.is_land() && country.is_dry_between(at, there.place))
      best = std::min(best, {gap_m(there.place, at), near});
  });
  return best.second;
}

}  // namespace

void mark_cells(const Country& country, const Path& line, std::vector<std::uint8_t>& marks) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    const int steps =
        1 + static_cast<int>(gap_m(line[i - 1], line[i]) / (1.6 * country.frame.cell_m())) * 2;
    for (int step = 0; step <= steps; ++step)
      marks[country.cell_at(partway(line[i - 1], line[i], 1.0 * step / steps))] = 1;
  }
}

std::vector<Way> lay_roads(const Country& country, std::span<const Settlement> places,
                           std::span<const Path> existing) {
  std::vector<std::uint8_t> is_road(country.size());
  std::map<int, WorldPoint> joints;  // where a new road meets what is there
  for (const Path& road : existing) {
    mark_cells(country, road, is_road);
    for (const WorldPoint point : road) joints[country.cell_at(point)] = point;
  }
  std::vector<const Settlement*> served;
  std::vector<int> sources;
  for (const Settlement& place : places) {
    if (place.kind == "ruin" || place.kind == "bridge") continue;
    served.push_back(&place);
    joints[sources.emplace_back(doorstep_of(country, place))] = place.at;
  }
  Path stops;  // in each cell, between which a step must be dry
  stops.reserve(country.cells.size());
  for (const Country::Cell& cell : country.cells) stops.push_back(cell.place);
  for (const auto& [cell, point] : joints) stops[cell] = country.ashore(point);
  const auto overland = [&](int from, int to) {
    return country.is_dry_between(stops[from], stops[to]) ? country.walking(from, to) : kImpassable;
  };
  Search search = country.search();
  const std::vector<Link> links = links_of(country, search, sources, overland, 1.45F);
  const auto step = [&](int from, int to) {
    const float cost = overland(from, to);
    return is_road[from] != 0 && is_road[to] != 0 && cost != kImpassable
               ? kRoadRate * std::min(2.F, cost)
               : cost;
  };
  std::vector<Way> ways;
  for (const auto& [cost, from, to] : links) {
    const std::vector<int> cells =
        search.path(sources[from], sources[to], step, kRoadRate, 1.01F * cost + 1);
    const bool is_main = served[from]->is_town() && served[to]->is_town();
    bool is_laying = false;
    for (std::size_t i = 1; i < cells.size(); ++i) {
      const auto place_of = [&](int cell) {
        return joints.contains(cell) ? joints[cell] : country.cells[cell].place;
      };
      const bool is_new = is_road[cells[i - 1]] == 0 || is_road[cells[i]] == 0;
      if (is_new && !is_laying) ways.push_back({"road", {place_of(cells[i - 1])}, is_main});
      if (is_new) ways.back().points.push_back(place_of(cells[i]));
      // A road ends at each town, so that it can follow one that is moved.
      is_laying = is_new && is_road[cells[i]] == 0 && !joints.contains(cells[i]);
    }
    for (const int cell : cells) is_road[cell] = 1;
  }
  return ways;
}

int anchorage_of(const Country& country, int cell) {
  std::pair<double, int> best{HUGE_VAL, -1};
  country.for_each_near(cell, 2, [&](int near) {
    const Country::Cell& there = country.cells[near];
    if (there.is_inside && there.water == kSeaWater)
      best = std::min(best, {gap_m(there.place, country.cells[cell].place), near});
  });
  return best.second;
}

std::vector<Way> lay_sea_lanes(const Country& country, std::span<const Settlement> places) {
  std::vector<const Settlement*> ports;
  std::vector<int> sources;
  for (const Settlement& place : places) {
    const int anchorage =
        place.is_port && place.kind != "port" ? anchorage_of(country, place.cell) : -1;
    if (anchorage < 0) continue;
    ports.push_back(&place);
    sources.push_back(anchorage);
  }
  const Grid inland = signed_distance(
      country.grid([](const Country::Cell& cell) { return cell.water == kSeaWater ? -1.F : 1.F; }));
  // Ships give the coast a wide berth.
  const auto step = [&](int /*from*/, int to) {
    const Country::Cell& there = country.cells[to];
    return there.is_inside && there.water == kSeaWater
               ? 1 + 1.5F * smoothstep(-6, 0, inland(to % country.columns, to / country.columns))
               : kImpassable;
  };
  Search search = country.search();
  std::vector<Way> ways;
  for (const auto& [cost, from, to] : links_of(country, search, sources, step, 1.9F)) {
    Way way{"sea", {ports[from]->at}};
    for (const int cell : search.path(sources[from], sources[to], step, 1))
      way.points.push_back(
          country.frame.cell_centre(cell % country.columns, cell / country.columns));
    way.points.push_back(ports[to]->at);
    // Rounded as far as it stays at sea.
    for (int round = 0; round < 40; ++round) {
      Path rounder = way.points;
      relax(rounder, 1);
      for (std::size_t i = 2; i + 2 < rounder.size(); ++i) {
        const int cell = country.cell_at(rounder[i]);
        if (inland(cell % country.columns, cell / country.columns) < -1.2F)
          way.points[i] = rounder[i];
      }
    }
    ways.push_back(std::move(way));
  }
  return ways;
}

std::vector<Way> lay_waterways(const Country& country, std::span<const Settlement> places) {
  std::map<int, const Settlement*> towns;
  for (const Settlement& place : places) {
    if (place.is_town())
      country.for_each_near(place.cell, 1, [&](int cell) { towns[cell] = &place; });
  }
  std::vector<Way> ways;
  for (const Settlement& place : places) {
    if (!place.is_town() || country.cells[place.cell].discharge_m3s < kNavigableM3s) continue;
    Way way{"waterway", {place.at}};
    int cell = country.cells[place.cell].downstream;
    for (; cell >= 0 && (!towns.contains(cell) || towns[cell] == &place) &&
           std::ssize(way.points) < country.columns + country.rows;
         cell = country.cells[cell].downstream)
      way.points.push_back(country.cells[cell].place);
    if (!towns.contains(cell)) continue;
    way.points.push_back(towns[cell]->at);
    ways.push_back(std::move(way));
  }
  return ways;
}

}  // namespace terrane
