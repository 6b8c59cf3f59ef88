#include "people/travel.hpp"

#include "people/network.hpp"

namespace terrane {
namespace {

// Metres in a day, on a level road or an open sea.
constexpr double kOnFootM = 30'000;
constexpr double kMountedM = 50'000;
constexpr double kByShipM = 130'000;

}  // namespace

std::vector<Journey> journeys_between(const Country& country, const Items& items, Audience audience,
                                      WorldPoint from, WorldPoint to) {
  std::vector<std::uint8_t> is_road(country.size());
  for (const Item* route : items.in(country.frame.bounds(), {audience, std::nullopt})) {
    if (route->kind == Kind::kRoute && route->subclass == "road")
      mark_cells(country, route->shapes[0].lines[0], is_road);
  }
  Search search = country.search();
  const int start = country.cell_at(from);
  const int end = country.cell_at(to);
  // Rough country slows a horse more than it does a walker.
  const auto overland = [&](float off_road) {
    return [&, off_road](int here, int there) {
      const float walking =
          (there == end && !country.cells[end].is_land()) ? 1 : country.walking(here, there);
      if (is_road[here] != 0 && is_road[there] != 0)
        return std::clamp(0.6F + 0.4F * walking, 1.F, 3.F);
      // The two ends may be on the very shore.
      const bool is_open =
          here == start || there == end ||
          country.is_dry_between(country.cells[here].place, country.cells[there].place);
      return is_open ? std::max(1.F, off_road * walking) : kImpassable;
    };
  };
  const auto afloat = [&](int here, int there) {
    const Country::Cell& cell = country.cells[there];
    const bool is_on_river = (country.cells[here].downstream == there &&
                              country.cells[here].discharge_m3s > kNavigableM3s) ||
                             (cell.downstream == here && cell.discharge_m3s > kNavigableM3s);
    const auto is_at_an_end = [&](int one) {
      return std::min(search.gap(one, start), search.gap(one, end)) < 2.5F;
    };
    if (cell.is_inside && cell.water != kDryLand && country.cells[here].water == cell.water)
      return 1.F;
    if (is_on_river) return cell.downstream == here ? 6.F : 2.F;  // upstream, or down
    return is_at_an_end(there) && is_at_an_end(here) && cell.is_inside ? 4.F : kImpassable;
  };
  std::vector<Journey> journeys;
  const auto add = [&](std::string_view means, double daily_m,
                       const std::function<float(int, int)>& step) {
    const std::vector<int> cells = search.path(start, end, step, 1);
    if (cells.empty() || (means == "ship" && std::ranges::all_of(cells, [&](int cell) {
                            return country.cells[cell].is_land() &&
                                   country.cells[cell].discharge_m3s < kNavigableM3s;
                          })))
      return;
    Path way{from};
    double steps = 0;
    for (std::size_t i = 1; i < cells.size(); ++i) {
      steps += search.gap(cells[i - 1], cells[i]);
      if (i + 1 < cells.size()) way.push_back(country.cells[cells[i]].place);
    }
    way.push_back(to);
    journeys.push_back(
        {means, length_m(way) * (steps > 0 ? search[end].cost / steps : 1) / daily_m, way});
  };
  add("foot", kOnFootM, overland(1.3F));
  add("mounted", kMountedM, overland(1.7F));
  add("ship", kByShipM, afloat);
  return journeys;
}

}  // namespace terrane
