#include "people/populace.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "objects/item_json.hpp"
#include "objects/outline.hpp"
#include "people/register.hpp"
#include "people/settlements.hpp"
#include "people/stand_ins.hpp"
#include "people/town_site.hpp"

namespace terrane {
namespace {

constexpr double kFarthestWorkM = 3600;  // from its settlement, lanes aside
constexpr double kLongestLaneM = 1.7 * kParishM;
constexpr double kWildernessM = 450'000;  // no village lies further from a town

/// Above every stored id, and the same on every visit.
ItemId id_of(Seed seed) { return static_cast<ItemId>(seed.bits() >> 18U) + (ItemId{1} << 49U); }

Seed seed_at(const World& world, WorldPoint at) {
  return world.base().seed["towns"][std::llround(at.x)][std::llround(at.y)];
}

/// The ridge of each roof, along its longer side.
std::vector<Path> ridges_of(const Item& houses) {
  std::vector<Path> ridges;
  for (const Geometry& shape : houses.shapes) {
    const Path& house = shape.lines[0];
    const std::size_t turn = gap_m(house[0], house[1]) > gap_m(house[1], house[2]) ? 1 : 0;
    const auto middle = [&](std::size_t side) {
      return WorldPoint{(house[side].x + house[(side + 1) % 4].x) / 2,
                        (house[side].y + house[(side + 1) % 4].y) / 2};
    };
    ridges.push_back({middle(turn), middle(turn + 2)});
  }
  return ridges;
}

}  // namespace

int population_of(const Item& pin) {
  const Json tag = tag_of(pin, "population");
  const Json number = tag.is_string() ? Json::parse(tag.get<std::string>(), nullptr, false) : tag;
  if (number.is_number()) return static_cast<int>(std::clamp(number.get<double>(), 0.0, 1e9));
  const std::map<std::string, int> usual{{"capital", 20'000}, {"city", 8000}, {"town", 1500},
                                         {"port", 1500},      {"ruin", 0},    {"bridge", 0}};
  return usual.contains(pin.subclass) ? usual.at(pin.subclass) : 200;
}

Populace::Populace(const World& world, Items items, Showing showing, double unit_m)
    : world_(world),
      items_(std::move(items)),
      showing_(std::move(showing)),
      unit_m_(unit_m),
      refiner_(world) {
  for (const ItemPointer& item : items_.others()) {
    if (item->kind == Kind::kCulture && unit_m < kVillagesM)
      languages_.emplace(item->name, Language(item->fields->value("language", item->name),
                                              item->fields->value("names", "")));
  }
  if (languages_.empty()) return;
  for (const ItemPointer& item : items_.all()) {
    if (is_object(item->kind) && item->fields && item->fields->contains("replaces"))
      replaced_.insert(item->fields->value("replaces", ""));
  }
  showing_.zoom.reset();
  std::vector<const Item*> pins = items_.in(world.frame().bounds(), showing_);
  std::erase_if(pins,
                [](const Item* pin) { return !is_settlement(*pin) || pin->subclass == "bridge"; });
  std::ranges::sort(pins, {}, &Item::id);
  for (const Item* pin : pins) {
    const Json culture = tag_of(*pin, "culture");
    const auto language = languages_.find(culture.is_string() ? culture.get<std::string>() : "");
    stored_.push_back({{pin->subclass, pin->core, population_of(*pin), seed_at(world, pin->core)},
                       items_.find(pin->id),
                       &(language == languages_.end() ? languages_.begin() : language)->second});
  }
}

ItemPointer Populace::work_of(Kind kind, const char* subclass, const std::vector<Path>& lines,
                              Item item) const {
  item.kind = kind;
  item.subclass = subclass;
  for (const Path& line : lines) {
    if (!replaced_.empty() && replaced_.contains(key_of(subclass, line))) continue;
    item.bounds = item.shapes.empty() ? bounds_of(line, 0) : item.bounds.joined(bounds_of(line, 0));
    item.shapes.push_back(
        {kind == Kind::kRegion ? Geometry::Type::kPolygon : Geometry::Type::kPath, {line}});
  }
  if (item.shapes.empty()) return nullptr;
  item.core = item.shapes[0].lines[0][0];
  return std::make_shared<const Item>(std::move(item));
}

/// Its first choice, unless a stored place has that or an earlier parish nearby would choose it
/// too.
std::string Populace::village_name(int column, int row, const Language& language) {
  constexpr int kNearParishes = 10;
  constexpr int kPatience = 12;
  constexpr std::array<std::string_view, 6> kThings{"field", "home", "water",
                                                    "wood",  "hill", "mill"};
  const auto choice = [&](int x, int y, int turn) {
    const Seed draw = world_.base().seed["village names"].at(x, y)[turn];
    return language.name(draw, turn < 2 ? kThings.at(draw.bits() % kThings.size()) : "").text;
  };
  for (int turn = 0;; ++turn) {
    std::string name = choice(column, row, turn);
    bool is_taken =
        std::ranges::any_of(stored_, [&](const Home& other) { return other.pin->name == name; });
    for_each_pixel(PixelRect{column, row, 1, 1}.grown(kNearParishes), [&](int x, int y) {
      if (is_taken || (turn == 0 && std::pair(y, x) >= std::pair(row, column))) return;
      std::string& first = first_names_[{&language, x, y}];
      if (first.empty()) first = choice(x, y, 0);
      is_taken = first == name;
    });
    if (!is_taken || turn == kPatience) return name;
  }
}

/// It speaks as the nearest town does.
void Populace::settle_parish(int column, int row, const std::optional<Town>& village) {
  std::optional<Home>& home = parishes_[{column, row}];
  const std::string key = fmt::format("village {},{}", column, row);
  if (!village || replaced_.contains(key)) return;
  const Home* nearest = nullptr;
  for (const Home& other : stored_) {
    const double gap = gap_m(other.town.at, village->at);
    const bool was_village = other.pin->fields && other.pin->fields->contains("replaces");
    if (gap < other.town.radius_m() + (was_village ? 300 : 2000)) return;
    const bool has_culture = other.pin->text.find("\"culture\"") != std::string::npos;
    if (has_culture &&
        gap < (nearest == nullptr ? kWildernessM : gap_m(nearest->town.at, village->at)))
      nearest = &other;
  }
  if (nearest == nullptr) return;
  // Placed and seeded as a stored pin would be, so that its plan outlasts being stored.
  const WorldPoint at{std::round(village->at.x), std::round(village->at.y)};
  home = {{village->kind, at, village->population, seed_at(world_, at)},
          item_of(id_of(village->seed), {{"kind", "pin"},
                                         {"class", "village"},
                                         {"name", village_name(column, row, *nearest->language)},
                                         {"replaces", key},
                                         {"points", points_json({at})},
                                         {"tags", {{"population", village->population}}}}),
          nearest->language};
}

std::vector<Populace::Home*> Populace::homes_in(const WorldRect& window) {
  std::vector<Home*> homes;
  if (stored_.empty() || !window.meets(world_.frame().bounds())) return homes;
  for (Home& home : stored_) {
    if (window.holds(home.town.at)) homes.push_back(&home);
  }
  const WorldRect near = window.clipped(world_.frame().bounds());
  const auto parish = [](double metres) { return floor_to_int(metres / kParishM); };
  const PixelRect area{parish(near.west), parish(near.south),
                       parish(near.east) + 1 - parish(near.west),
                       parish(near.north) + 1 - parish(near.south)};
  std::vector<std::pair<int, int>> missing;
  for_each_pixel(area, [&](int column, int row) {
    if (!parishes_.contains({column, row})) missing.emplace_back(column, row);
  });
  std::vector<std::optional<Town>> villages(missing.size());
  const int level = level_with(world_.frame(), 160);
  // Made together first, or each thread would make the same tiles.
  const std::optional<Mosaic> tiles =
      missing.empty() ? std::nullopt
                      : std::optional(world_.pyramid().cover(
                            level, Locality::area_over(world_.frame(), level, near)));
  parallel_for(static_cast<int>(missing.size()), [&](int i) {
    villages[i] = village_of(world_, missing[i].first, missing[i].second);
  });
  for (std::size_t i = 0; i < missing.size(); ++i)
    settle_parish(missing[i].first, missing[i].second, villages[i]);
  for_each_pixel(area, [&](int column, int row) {
    std::optional<Home>& home = parishes_[{column, row}];
    if (home && window.holds(home->town.at)) homes.push_back(&*home);
  });
  return homes;
}

/// To each neighbour that no third is nearer to both of, from whichever lies further west.
const std::vector<ItemPointer>& Populace::lanes_of(Home& home) {
  if (home.lanes) return *home.lanes;
  const WorldPoint from = home.town.at;
  const std::vector<Home*> near = homes_in(square_about(from, kLongestLaneM));
  home.lanes.emplace();
  for (const Home* other : near) {
    const WorldPoint to = other->town.at;
    const auto is_between = [&](const Home* third) {
      return std::max(gap_m(third->town.at, from), gap_m(third->town.at, to)) <
             0.92 * gap_m(from, to);
    };
    if (std::pair(to.x, to.y) <= std::pair(from.x, from.y) || gap_m(from, to) > kLongestLaneM ||
        home.town.kind == "ruin" || other->town.kind == "ruin" ||
        std::ranges::any_of(near, is_between) || !is_overland(world_, from, to))
      continue;
    home.lanes->push_back(work_of(Kind::kRoute, "lane", {{from, to}}, {.follow = Follow::kGround}));
  }
  std::erase(*home.lanes, nullptr);
  return *home.lanes;
}

const std::vector<ItemPointer>& Populace::fields_around(Home& home) {
  if (home.fields) return *home.fields;
  Path neighbours;
  for (const Home* other : homes_in(square_about(home.town.at, 2 * kFarthestWorkM)))
    neighbours.push_back(other->town.at);
  const Fields fields =
      home.town.population > 0 ? fields_of(world_, home.town, neighbours) : Fields();
  const Item turned{.angle = fields.furrow_degrees};
  home.fields = {work_of(Kind::kRegion, "field", fields.by_use[0], turned),
                 work_of(Kind::kRegion, "fallow", fields.by_use[1], turned),
                 work_of(Kind::kRegion, "meadow", fields.by_use[2], turned)};
  std::erase(*home.fields, nullptr);
  return *home.fields;
}

const std::vector<ItemPointer>& Populace::plan_of(Home& home) {
  if (home.plan) return *home.plan;
  const WorldRect rect = square_about(home.town.at, home.town.reach_m());
  std::vector<const Item*> routes = items_.in(rect.grown(kLongestLaneM), showing_);
  std::erase_if(routes, [](const Item* route) {
    return route->kind != Kind::kRoute || (route->subclass != "road" && route->subclass != "lane");
  });
  std::ranges::sort(routes, {}, &Item::id);
  for (Home* other : homes_in(rect.grown(kLongestLaneM))) {
    for (const ItemPointer& lane : lanes_of(*other)) routes.push_back(lane.get());
  }
  // At one fixed scale, so that it is the same plan at every other.
  std::vector<Path> roads;
  for (const Item* route : routes) {
    const Geometry& shape = route->shapes[0];
    for (const Path& piece : route->follow == Follow::kGround
                                 ? refiner_.road(shape.lines[0], rect, 1)
                                 : drawn_lines(shape, route->is_smooth)) {
      if (roads.empty() || roads.back().back() != piece[0]) roads.emplace_back();
      roads.back().insert(roads.back().end(), piece.begin(), piece.end());
    }
  }
  const TownPlan plan = plan_town(world_, home.town, roads, *home.language);
  const ItemPointer houses =
      unit_m_ < kPlansM ? work_of(Kind::kRegion, "building", plan.houses) : nullptr;
  home.plan = {
      work_of(Kind::kRegion, "square", plan.squares),
      work_of(Kind::kRoute, "street", plan.streets),
      work_of(Kind::kRoute, "high_street", plan.high_streets),
      work_of(Kind::kRoute, "bridge", plan.bridges),
      work_of(Kind::kRoute, "pier", plan.piers),
      houses,
      houses && unit_m_ < 1.1 ? work_of(Kind::kRoute, "ridge", ridges_of(*houses)) : nullptr,
      work_of(Kind::kRoute, home.town.kind == "ruin" ? "ruin" : "town_wall", plan.walls),
      work_of(Kind::kRegion, "hall", plan.halls)};
  std::erase(*home.plan, nullptr);
  for (const auto& [name, at] : plan.districts) {
    const std::string key = key_of("district", {at});
    if (replaced_.contains(key)) continue;
    home.plan->push_back(item_of(id_of(home.town.seed[name]), {{"kind", "pin"},
                                                               {"class", "district"},
                                                               {"name", name},
                                                               {"replaces", key},
                                                               {"points", points_json({at})}}));
  }
  return *home.plan;
}

std::vector<const Item*> Populace::places_in(const WorldRect& window) {
  constexpr double kDistrictsM = 3;
  std::vector<const Item*> places;
  for (Home* home : homes_in(window.grown(unit_m_ < kDistrictsM ? kFarthestWorkM : 0))) {
    if (!items_.find(home->pin->id) && window.holds(home->town.at))
      places.push_back(home->pin.get());
    if (unit_m_ >= kDistrictsM || home->town.population < 500 ||
        !square_about(home->town.at, home->town.reach_m()).meets(window))
      continue;
    for (const ItemPointer& part : plan_of(*home)) {
      if (part->kind == Kind::kPin && window.holds(part->core)) places.push_back(part.get());
    }
  }
  return places;
}

std::array<std::vector<const Item*>, 2> Populace::works_in(const WorldRect& window) {
  std::array<std::vector<const Item*>, 2> works;
  const auto add = [&](int tier, const std::vector<ItemPointer>& parts) {
    for (const ItemPointer& part : parts) {
      const double slack_m = part->follow == Follow::kGround ? kParishM : 20;
      if (part->kind != Kind::kPin && part->bounds.grown(slack_m).meets(window))
        works.at(tier).push_back(part.get());
    }
  };
  const auto reaches = [&](const Home* home, double reach_m) {
    return square_about(home->town.at, reach_m).meets(window);
  };
  const std::vector<Home*> homes =
      homes_in(window.grown(unit_m_ < kLanesM ? kLongestLaneM + 2000 : kFarthestWorkM));
  for (Home* home : homes) {
    if (unit_m_ < kFieldsM && reaches(home, 1.1 * fields_reach_m(home->town)))
      add(0, fields_around(*home));
  }
  for (Home* home : homes) {
    if (home->town.radius_m() < 2.5 * unit_m_ || home->town.population == 0) continue;
    if (!home->ground)
      home->ground = work_of(Kind::kRegion,
                             unit_m_ >= kPlansM                    ? "built_up"
                             : home->town.population < kRingedFrom ? "green"
                                                                   : "town",
                             {home->town.outline()});
    if (home->ground) add(0, {home->ground});
  }
  for (Home* home : homes) {
    if (unit_m_ < kLanesM) add(0, lanes_of(*home));
    const bool is_large = home->town.radius_m() > 30 * unit_m_;
    if ((unit_m_ < kPlansM || is_large) && reaches(home, home->town.reach_m()))
      add(1, plan_of(*home));
  }
  return works;
}

std::vector<Geometry> Populace::shapes_of(const Item& object, const WorldRect& window) {
  std::vector<Geometry> shapes;
  for (const Geometry& shape : object.shapes) {
    if (object.follow == Follow::kGround && shape.type == Geometry::Type::kPath) {
      for (Path& piece : refiner_.road(shape.lines[0], window, unit_m_))
        shapes.push_back({shape.type, {std::move(piece)}});
      continue;
    }
    if (shape.type == Geometry::Type::kPolygon &&
        !bounds_of(
             shape.lines[0],
             object.is_smooth ? 1e9 : 50 * unit_m_ + (object.follow == Follow::kBorders ? 2e4 : 0))
             .meets(window))
      continue;
    shapes.push_back(shape);
    for (Path& ring : shapes.back().lines) {
      if (object.follow == Follow::kBorders && shape.type == Geometry::Type::kPolygon)
        ring = refiner_.border(ring, window, unit_m_);
    }
  }
  return shapes;
}

}  // namespace terrane
