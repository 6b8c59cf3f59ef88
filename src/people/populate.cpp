#include "people/populate.hpp"

#include <fmt/format.h>

#include "core/parallel.hpp"
#include "people/nature.hpp"
#include "people/network.hpp"
#include "people/register.hpp"
#include "people/sorting.hpp"

namespace terrane {
namespace {

constexpr std::array kColours{"#b5443a", "#3f6fb0", "#c58a1c", "#7a4fa3", "#2f8a68",
                              "#c2629a", "#7d8a2a", "#2a93a8", "#a8622d", "#5a5fb8"};

std::string sentence_of(const Settlement& place, const Language::Name& name) {
  std::string text = "It stands";
  for (std::size_t i = 0; i < place.reasons.size(); ++i)
    text += (i == 0 ? " " : i + 1 == place.reasons.size() ? "; and " : "; ") + place.reasons[i];
  return text +
         (name.meaning.empty() ? "." : fmt::format(". Its name means \"{}\".", name.meaning));
}

class Populator {
 public:
  Populator(const World& world, const Items& items, const Peopling& wanted)
      : world_(world),
        items_(items),
        wanted_(wanted),
        country_(world),
        sorting_(items, wanted.window),
        seed_(world.base().seed["people"][wanted.variation]),
        register_(items, sorting_.kept, seed_),
        rulers_(country_.size()) {
    for (const Item* object : sorting_.gone) {
      if (object->parent == 0)
        register_.push({{"op", "delete"}, {"id", object->id}, {"forget", true}});
    }
    read_kept(items);
  }

  std::string edits() {
    const Settings& settings = world_.recipe().settings;
    const bool is_closed = register_.is_locked(Kind::kPin, "town");
    const auto is_open = [&](int cell) {
      return !is_closed && (!wanted_.window || wanted_.window->holds(country_.cells[cell].place));
    };
    settle(country_,
           {seed_, static_cast<int>(settings["people.nations"]), 1000 * settings["people.spacing"],
            static_cast<int>(settings["people.towns"]), is_open,
            [&](int cell) { return rulers_[cell] == nullptr && sorting_.is_whole; },
            sorting_.realms_without_capitals},
           places_);
    close_in(world_, country_, places_);
    std::erase_if(places_, [](const Settlement& place) { return place.kind == "razed"; });
    std::vector<Language::Name> names;
    std::vector<Way> ways;
    parallel_pair([&] { names = name_the_land(); }, [&] { ways = lay_ways(); });
    add_ways(ways);
    add_settlements(names);
    if (sorting_.is_whole) add_strategic();
    return register_.text();
  }

 private:
  void read_kept(const Items& items) {
    for (const Item* object : sorting_.kept) {
      if (is_settlement(*object) || object->subclass == "razed") {
        const int cell = country_.cell_at(object->core);
        // No road or realm may give a secret away, but nothing is built on top of one.
        const bool is_open = items.audience_of(*object) == Audience::kAll;
        places_.push_back({is_open ? object->subclass : "razed",
                           cell,
                           object->core,
                           0,
                           0,
                           anchorage_of(country_, cell) >= 0,
                           "",
                           {},
                           true});
      }
      if (object->kind == Kind::kRoute && object->subclass == "road" &&
          items.audience_of(*object) == Audience::kAll)
        roads_.push_back(object->shapes[0].lines[0]);
      for (const Geometry& shape : object->shapes) {
        if (!is_realm(*object) || items.audience_of(*object) != Audience::kAll ||
            shape.type != Geometry::Type::kPolygon)
          continue;
        for (const int cell : cells_within(country_, shape.lines)) rulers_[cell] = object;
      }
    }
  }

  /// Of the oldest settlement that a culture had, so that it stays where it was.
  [[nodiscard]] std::optional<int> old_hearth(const std::string& culture) const {
    const auto found = std::ranges::find_if(items_.all(), [&](const ItemPointer& item) {
      return is_settlement(*item) && items_.audience_of(*item) == Audience::kAll &&
             tag_of(*item, "culture") == culture;
    });
    return found == items_.all().end() ? std::nullopt
                                       : std::optional(country_.cell_at((*found)->core));
  }

  /// A new one has its hearth in the capital furthest from the others', or failing that in a town.
  /// They spread over sea too.
  void spread_cultures(int count) {
    std::vector<int> hearths;
    for (int number = 0; number < count; ++number) {
      std::pair<double, int> best{-1, country_.cell_at({})};
      for (const Settlement& place : places_) {
        double gap = 1e9;
        for (const int hearth : hearths)
          gap = std::min(gap, gap_m(place.at, country_.cells[hearth].place));
        if (place.kind != "capital") gap /= 8;
        if (gap > best.first) best = {gap, place.cell};
      }

      register_.add_culture(
          number, fmt::format("{:x}/{}", seed_.bits(), number),
          number < std::ssize(wanted_.name_lists) ? wanted_.name_lists[number] : "");
      hearths.push_back(old_hearth(register_.culture_name(number)).value_or(best.second));
    }
    Search search = country_.search();
    search.spread(hearths, [&](int from, int to) {
      return country_.cells[to].is_land() ? country_.walking(from, to) : 3;
    });
    for (int cell = 0; cell < country_.size(); ++cell) cultures_.push_back(search[cell].source);
  }

  /// The first of the colours least used so far that no neighbour has.
  std::vector<std::string> colours_of(const std::vector<int>& owners, std::size_t count) {
    std::vector<std::set<int>> neighbours(count);
    std::vector<std::set<std::string>> barred(count);
    const Search search = country_.search();
    for (int cell = 0; cell < country_.size(); ++cell) {
      if (owners[cell] == kNobody) continue;
      search.for_each_neighbour(cell, [&](int next, float /*distance*/) {
        if (owners[next] != kNobody && owners[next] != owners[cell])
          neighbours[owners[cell]].insert(owners[next]);
        if (rulers_[next] != nullptr && rulers_[next]->fields)
          barred[owners[cell]].insert(rulers_[next]->fields->value("colour", ""));
      });
    }
    std::vector<std::string> colours;
    for (std::size_t realm = 0; realm < count; ++realm) {
      colours.emplace_back(std::ranges::min(kColours, {}, [&](const char* colour) {
        return std::pair(barred[realm].contains(colour), std::ranges::count(colours, colour));
      }));
      for (const int other : neighbours[realm]) barred[other].insert(colours.back());
    }
    return colours;
  }

  void add_realms() {
    std::vector<int> capitals;
    std::vector<int> seats;
    for (const Settlement& place : places_) {
      if (place.kind == "capital" && rulers_[place.cell] == nullptr) capitals.push_back(place.cell);
    }
    const std::vector<int> owners = grow_realms(
        country_, capitals, [&](int /*seat*/, int cell) { return rulers_[cell] == nullptr; });
    for (const Settlement& place : places_) {
      if ((place.kind == "capital" || place.kind == "city" ||
           (place.is_town() && seed_[place.cell].unit(2) < 0.2F)) &&
          owners[place.cell] != kNobody)
        seats.push_back(place.cell);
    }
    const std::vector<int> parts = grow_realms(
        country_, seats, [&](int seat, int cell) { return owners[cell] == owners[seats[seat]]; });
    const auto realms = outlines_of(country_, owners, parts, static_cast<int>(capitals.size()));
    const auto provinces = outlines_of(country_, parts, parts, static_cast<int>(seats.size()));
    const std::vector<std::string> colours = colours_of(owners, capitals.size());
    // The middle of a polygon that reaches out to sea may be no place for its name.
    const auto realm_hearts = heartlands_of(country_, owners, static_cast<int>(capitals.size()));
    const auto province_hearts = heartlands_of(country_, parts, static_cast<int>(seats.size()));
    const auto fields_at = [&](int seat, int heart, std::string_view thing) -> Json {
      return {{"name", register_.name(cultures_[seat], country_.cells[seat].place, thing).text},
              {"core", points_json({country_.cells[heart == kNobody ? seat : heart].place})[0]},
              {"follow", "borders"},
              {"tags", {{"culture", register_.culture_name(cultures_[seat])}}}};
    };
    for (std::size_t realm = 0; realm < capitals.size(); ++realm) {
      if (realms[realm].empty()) continue;
      Json fields = fields_at(capitals[realm], realm_hearts[realm], "");
      fields["colour"] = colours[realm];
      const ItemId id = register_.add_region("realm", realms[realm], fields);
      for (std::size_t seat = 0; seat < seats.size(); ++seat) {
        if (owners[seats[seat]] != static_cast<int>(realm) || provinces[seat].empty()) continue;
        fields = fields_at(seats[seat], province_hearts[seat], "land");
        fields.update(
            {{"parent", id}, {"min_zoom", zoom_for(1.0 / 8)}, {"colour", colours[realm]}});
        register_.add_region("province", provinces[seat], fields);
      }
    }
  }

  /// The zoom level that begins at about so many cells to a pixel, or else that of villages.
  [[nodiscard]] int zoom_for(double cells) const {
    return std::min(3, zoom_level(0.99 * cells * country_.frame.cell_m()));
  }

  void add_nature() {
    const std::map<std::string_view, std::string_view> forms{
        {"sea", "{} Sea"},       {"lake", "Lake {}"},   {"range", "{} Mountains"},
        {"forest", "{} Forest"}, {"island", "{} Isle"}, {"river", "{}"}};
    for (const NaturalFeature& feature : natural_features(country_)) {
      const auto is_its_name = [&](const Item* kept) {
        return kept->subclass == feature.subclass &&
               gap_m(kept->core, feature.anchor) <
                   std::max(country_.frame.cell_m(), feature.size_m / 8);
      };
      if (std::ranges::any_of(sorting_.kept, is_its_name) || is_named_by_a_mark(feature, world_))
        continue;
      const std::string word =
          register_.name(cultures_[country_.cell_at(feature.anchor)], feature.anchor).text;
      const bool is_great = feature.subclass == "sea" || feature.subclass == "range";
      const Json fields{{"name", fmt::format(fmt::runtime(forms.at(feature.subclass)), word)},
                        {"points", points_json(feature.points)},
                        {"core", points_json({feature.anchor})[0]},
                        {"min_zoom", is_great ? 0 : zoom_for(1.0 / 8)},
                        {"follow", "feature"}};
      register_.add(feature.subclass == "river" ? Kind::kRoute : Kind::kRegion, feature.subclass,
                    fields);
    }
  }

  /// Adds cultures, realms and natural features, and returns a name for each settlement.
  std::vector<Language::Name> name_the_land() {
    spread_cultures(
        static_cast<int>(std::max<double>(world_.recipe().settings["people.cultures"],
                                          static_cast<double>(wanted_.name_lists.size()))));
    // Towns are named first, so that they get the best of a user's list.
    std::vector<Language::Name> names;
    names.reserve(places_.size());
    for (const Settlement& place : places_)
      names.push_back(place.is_kept ? Language::Name()
                                    : register_.name(cultures_[place.cell], place.at, place.thing));
    if (sorting_.is_whole) {
      add_realms();
      add_nature();
    }
    return names;
  }

  [[nodiscard]] std::vector<Way> lay_ways() const {
    std::vector<Way> ways = lay_roads(country_, places_, roads_);
    if (!sorting_.is_whole) {
      WorldRect changed = *wanted_.window;
      for (const Item* object : sorting_.gone) changed = changed.joined(object->bounds);
      std::erase_if(ways, [&](const Way& way) { return !bounds_of(way.points, 0).meets(changed); });
    }
    for (const auto lay : {lay_sea_lanes, lay_waterways}) {
      if (sorting_.is_whole) std::ranges::move(lay(country_, places_), std::back_inserter(ways));
    }
    return ways;
  }

  void add_ways(const std::vector<Way>& ways) {
    for (const Way& way : ways) {
      const auto is_the_same = [&](const Item* kept) {
        return kept->subclass == way.subclass &&
               gap_m(kept->shapes[0].lines[0].front(), way.points.front()) +
                       gap_m(kept->shapes[0].lines[0].back(), way.points.back()) <
                   1;
      };
      if (length_m(way.points) < 1 ||
          (way.subclass != "road" && std::ranges::any_of(sorting_.kept, is_the_same)))
        continue;
      Json fields{{"points", points_json(way.points)},
                  {"min_zoom", zoom_for(way.is_main || way.subclass == "sea" ? 0.5 : 1.0 / 8)}};
      fields.update(way.subclass == "road" ? Json{{"follow", "ground"}}
                                           : Json{{"follow", "towns"},
                                                  {"smooth", true},
                                                  {"max_zoom", std::max(zoom_for(1.0 / 8), 2)}});
      register_.add(Kind::kRoute, way.subclass, fields);
      if (way.subclass == "road") roads_.push_back(way.points);
    }
    add_bridges();
  }

  /// Where a road takes a crossing that has no town.
  void add_bridges() {
    std::vector<std::uint8_t> is_road(country_.size());
    for (const Path& road : roads_) mark_cells(country_, road, is_road);
    for (const Country::Landmark& point : country_.strategic) {
      const auto is_near = [&](WorldPoint other) {
        return gap_m(other, point.at) < 3 * country_.frame.cell_m();
      };
      if (point.kind != "crossing" || is_road[point.cell] == 0 ||
          (wanted_.window && !wanted_.window->holds(point.at)) ||
          std::ranges::any_of(places_, is_near, &Settlement::at) ||
          std::ranges::any_of(sorting_.kept, [&](const Item* kept) {
            return kept->subclass == "razed" && is_near(kept->core);
          }))
        continue;
      const std::string word = register_.name(cultures_[point.cell], point.at).text;
      register_.add(
          Kind::kPin, "bridge",
          {{"name", word + " Bridge"},
           {"points", points_json({point.at})},
           {"min_zoom", zoom_for(1.0 / 8)},
           {"max_zoom", std::max(zoom_for(1.0 / 8), 2)},
           {"description", "It stands where a road takes a great river's firmest crossing."},
           {"tags", {{"population", 0}}}});
    }
  }

  void add_settlements(const std::vector<Language::Name>& names) {
    for (std::size_t i = 0; i < places_.size(); ++i) {
      const Settlement& place = places_[i];
      if (place.is_kept) continue;
      const int zoom = place.kind == "capital" ? 0 : zoom_for(place.kind == "city" ? 0.5 : 1.0 / 8);
      register_.add(Kind::kPin, place.kind,
                    {{"name", names[i].text},
                     {"points", points_json({place.at})},
                     {"description", sentence_of(place, names[i])},
                     {"min_zoom", zoom},
                     {"tags",
                      {{"population", place.population},
                       {"culture", register_.culture_name(cultures_[place.cell])},
                       {"port", place.is_port}}}});
    }
  }

  void add_strategic() {
    for (const Country::Landmark& point : country_.strategic) {
      const auto is_there = [&](const Item* kept) {
        return kept->subclass == point.kind &&
               gap_m(kept->core, point.at) < 2 * country_.frame.cell_m();
      };
      if (std::ranges::any_of(sorting_.kept, is_there)) continue;
      register_.add(Kind::kPin, point.kind,
                    {{"points", points_json({point.at})},
                     {"min_zoom", point.score >= 6 ? 0 : zoom_for(0.5)},
                     {"tags", {{"score", std::round(10.0 * point.score) / 10}}}});
    }
  }

  const World& world_;
  const Items& items_;
  const Peopling& wanted_;
  Country country_;
  Sorting sorting_;
  Seed seed_;
  Register register_;
  std::vector<const Item*> rulers_;  // for each cell, a realm that is kept
  std::vector<Settlement> places_;
  std::vector<Path> roads_;
  std::vector<int> cultures_;  // for each cell
};

}  // namespace

std::string people_edits(const World& world, const Items& items, const Peopling& wanted) {
  return Populator(world, items, wanted).edits();
}

}  // namespace terrane
