#include "imports/arrivals.hpp"

#include <fmt/format.h>

#include <numbers>
#include <regex>

#include "core/error.hpp"
#include "core/numbers.hpp"
#include "exchange/degrees.hpp"
#include "objects/item_fields.hpp"
#include "objects/item_json.hpp"
#include "terrain/paths.hpp"
#include "world/edits.hpp"
#include "world/terrain_version.hpp"

namespace terrane {
namespace {

using Type = Geometry::Type;

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

std::string words_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : text_of(value);
}

/// The same for "is secret", "isSecret" and "secret".
std::string flag_name(std::string key) {
  std::erase(key, ' ');
  return key.starts_with("is") ? key.substr(2) : key;
}

bool tells_audience(const std::string& key) {
  return is_among(key, {"audience", "visibility"}) ||
         is_among(flag_name(key), {"visible", "secret", "hidden", "private", "gmonly", "dmonly"});
}

/// Any mark parts its words, as in "GM’s notes" or "GM/DM".
bool is_for_game_master(const std::string& key) {
  std::string words = ' ' + key + ' ';
  std::ranges::replace_if(words, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
  return std::ranges::any_of(
      std::array{" gm ", " dm ", " gmnote", " dmnote", " gminfo", " dminfo", " secret ",
                 " secrets ", " secretnote", " secretinfo", " secretname", " hidden", " private"},
      [&](const char* word) { return words.find(word) != std::string::npos; });
}

/// Any other word is refused, as a guess could show players a secret.
std::string audience_in(const std::string& key, const Json& value) {
  std::string word = plain_key(words_of(value));
  const bool takes_names = key == "audience" || key == "visibility";
  if (takes_names) {
    if (is_among(word, {"all", "player", "players", "public"})) return "all";
    if (is_among(word, {"gm", "dm", "game master", "secret"})) return "gm";
    if (word == "hidden") return word;
  } else if (const bool is_yes = is_among(word, {"yes", "y", "true", "1", "x"});
             is_yes || is_among(word, {"no", "n", "false", "0"})) {
    return is_yes == (flag_name(key) == "visible") ? "all" : "gm";
  }
  throw InputError("{} is {}, but must be {}", key, in_brief(value),
                   takes_names ? "all, gm or hidden" : "yes or no");
}

/// People come whole, so any mark before three digits parts thousands. Null if it is no number.
Json population_in(const Json& value) {
  if (value.is_number()) return value;
  std::string text = words_of(value);
  if (text.size() > 30) return nullptr;
  static const std::regex grouped(R"(\d{1,3}(([.,' ]|\xC2\xA0|\xE2\x80\xAF)\d{3})+)");
  if (std::regex_match(text, grouped))
    std::erase_if(text, [](char letter) { return letter < '0' || letter > '9'; });
  const Json number = Json::parse(text, nullptr, false);
  return number.is_number() ? number : Json();
}

/// Such as `export objects` wrote.
bool is_own_field(Kind kind, const std::string& key) {
  return !is_among(key, {"points", "holes", "shapes", "audience"}) &&
         std::ranges::count(fields_of(kind), key, &Property::name) > 0;
}

/// Returns the notes that are for the game master alone.
std::string read_properties(const Json& properties, Kind kind, bool is_own, Json& fields) {
  std::vector<std::string> keys;
  for (const auto& [key, value] : properties.items()) keys.push_back(plain_key(key));
  const int name_at = name_key_in(keys);
  std::string secrets;
  int index = -1;
  for (const auto& [given, value] : properties.items()) {
    const std::string& key = keys[++index];
    const bool is_bookkeeping =
        referred_kind(kind, given) || is_among(given, {"kind", "id", "parent_id", "generated"});
    if (value.is_null() || words_of(value).empty() || (is_own && is_bookkeeping)) continue;
    if (is_own && given == "tags" && value.is_object()) {
      fields["tags"].update(value);  // beside those from other properties
    } else if (is_own && is_own_field(kind, given)) {
      fields[given] = value;
    } else if (index == name_at) {
      fields["name"] = words_of(value);
    } else if (is_among(key, {"description", "notes", "note"}) && !fields.contains("description")) {
      fields["description"] = words_of(value);
    } else if (is_among(key, {"class", "kind", "type"}) && !fields.contains("class")) {
      fields["class"] = lower_case(words_of(value));
    } else if (tells_audience(key)) {
      fields["audience"] = std::max(audience_in(key, value), fields.value("audience", "all"));
    } else if (is_for_game_master(key)) {
      secrets += fmt::format("{}{}: {}", secrets.empty() ? "" : "\n", given, words_of(value));
    } else if (is_among(key, {"colour", "color"}) && words_of(value).starts_with('#')) {
      fields["colour"] = value;
    } else if (is_among(key, {"population", "pop"}) && !population_in(value).is_null()) {
      fields["tags"]["population"] = population_in(value);
    } else {
      fields["tags"][given] = value.is_structured() ? Json(text_of(value)) : value;
    }
  }
  const Json people = fields.value("tags", Json::object()).value("population", Json());
  if (kind == Kind::kPin && !is_own && !fields.contains("class") && people.is_number())
    fields["class"] = people >= 8000 ? "city" : people >= 700 ? "town" : "village";
  return secrets;
}

Json shape_json(const Geometry& shape) {
  Json lines = Json::array();
  for (const Path& line : shape.lines) {
    Json& points = lines.emplace_back(Json::array());
    for (const auto [x, y] : line)
      points.push_back({std::round(x * 1000) / 1000, std::round(y * 1000) / 1000});
  }
  Json fields{{"points", lines[0]}};
  lines.erase(0);
  if (!lines.empty()) fields["holes"] = lines;
  return fields;
}

/// Draws in what lies too far beyond the world to be stored, and drops what has no size. False if
/// nothing is left.
bool fit(Geometry& shape, const WorldRect& world) {
  const WorldRect allowed = world.grown(0.9 * std::max(world.width(), world.height()));
  for (Path& line : shape.lines) {
    for (auto& [x, y] : line) {
      x = std::clamp(x, allowed.west, allowed.east);
      y = std::clamp(y, allowed.south, allowed.north);
    }
    line.erase(std::unique(line.begin(), line.end()), line.end());
    if (shape.type == Type::kPolygon && line.size() > 1 && line.front() == line.back())
      line.pop_back();
  }
  const auto is_too_short = [&](const Path& line) {
    return line.size() <= static_cast<std::size_t>(shape.type);
  };
  if (shape.lines.empty() || is_too_short(shape.lines[0])) return false;
  std::erase_if(shape.lines, is_too_short);
  return true;
}

}  // namespace

std::string plain_key(std::string_view text) {
  std::string key;
  for (const char letter : lower_case(text)) {
    const bool is_gap = std::string_view(" \t\n_-.:?()[]").find(letter) != std::string_view::npos;
    if (!is_gap || (!key.empty() && key.back() != ' ')) key += is_gap ? ' ' : letter;
  }
  return std::string(trimmed(key));
}

int name_key_in(const std::vector<std::string>& keys) {
  for (const char* word : {"name", "place name", "place", "label", "title", "burg", "settlement",
                           "town", "city", "site", "location"}) {
    if (const auto found = std::ranges::find(keys, word); found != keys.end())
      return static_cast<int>(found - keys.begin());
  }
  const auto is_name = [](const std::string& key) {
    return key.ends_with(" name") && !is_for_game_master(key);
  };
  return std::ranges::count_if(keys, is_name) == 1
             ? static_cast<int>(std::ranges::find_if(keys, is_name) - keys.begin())
             : -1;
}

Arrivals::Arrivals(const ImportSource& source, std::string coordinates)
    : frame_(frame_of(source.recipe)), coordinates_(std::move(coordinates)) {
  const std::string name =
      source.name.empty() || source.name.size() > 190 ? "Imported" : source.name;
  layer_ = name;
  for (int number = 2; source.items.named(Kind::kLayer, layer_); ++number)
    layer_ = fmt::format("{} {}", name, number);
  imported_.add_edit({{"op", "add"}, {"kind", "layer"}, {"name", layer_}});
}

WorldPoint Arrivals::in_metres(double x, double y) const {
  constexpr double kRadiusM = 6378137;  // of EPSG:3857
  constexpr double kRadians = std::numbers::pi / 180;
  if (coordinates_ == "metres") return {x, y};
  if (std::abs(x) > 361 || std::abs(y) > 90.001)
    throw InputError("no place has latitude {} and longitude {}", y, x);
  if (coordinates_ == "degrees") return at_degrees(frame_, x, y);
  return {kRadiusM * x * kRadians,
          kRadiusM * std::asinh(std::tan(std::clamp(y, -89.9, 89.9) * kRadians))};
}

void Arrivals::leave(const std::string& place, const std::string& reason) {
  if (Left& left = left_[reason]; left.count++ == 0) left.first_place = place;
}

void Arrivals::add(const std::string& place, std::vector<Geometry> shapes, const Json& properties) {
  const WorldRect& world = frame_.bounds();
  std::erase_if(shapes, [&](Geometry& shape) { return !fit(shape, world); });
  if (shapes.empty()) return leave(place, "without a shape, or far outside the world");
  std::erase_if(
      shapes, [&](const Geometry& shape) { return !bounds_of(shape.lines[0], 1e-3).meets(world); });
  if (shapes.empty()) return leave(place, "outside the world");
  if (std::ssize(imported_.edits) >= kMostEdits)
    throw InputError("one import brings fewer than {} objects; split the file", kMostEdits);

  const Json said = properties.value("kind", Json());
  const bool is_own =
      said.is_string() && is_among(said.get<std::string>(), {"pin", "label", "route", "region"});
  const Kind kind = said == "label" && shapes[0].type != Type::kPolygon
                        ? Kind::kLabel
                        : std::array{Kind::kPin, Kind::kRoute, Kind::kRegion}.at(
                              static_cast<std::size_t>(shapes[0].type));
  Json fields = shape_json(shapes[0]);
  fields["kind"] = name_of(kind);
  for (const Geometry& shape : std::span(shapes).subspan(1)) {
    fields["shapes"].push_back(shape_json(shape));
    fields["shapes"].back()["type"] =
        std::array{"points", "path", "polygon"}.at(static_cast<std::size_t>(shape.type));
  }
  const std::string secrets = read_properties(properties, kind, is_own, fields);
  const ItemPointer item = item_of(1, fields);  // so that a fault is told by its place in the file
  const Json tags = fields.value("tags", Json::object());
  for (const auto& [key, value] : tags.items()) tags_.insert(key);
  if (!secrets.empty())
    fields["children"].push_back({{"kind", "pin"},
                                  {"name", item->name},
                                  {"description", secrets},
                                  {"audience", "gm"},
                                  {"layer", layer_},
                                  {"icon", "none"},
                                  {"text_colour", "none"},
                                  {"points", Json::array({{item->core.x, item->core.y}})}});
  fields.update({{"op", "add"}, {"layer", layer_}});
  imported_.add_edit(std::move(fields));
  ++counts_[std::string(name_of(kind))];
}

Imported Arrivals::finish() {
  for (const auto& [kind, count] : counts_)
    imported_.taken.push_back(fmt::format("{} {}{}, on the layer {}", count, kind,
                                          count == 1 ? "" : "s", text_of(layer_)));
  if (!tags_.empty())
    imported_.taken.push_back(fmt::format("as tags, which players can read: {:.600}",
                                          fmt::format("{}", fmt::join(tags_, ", "))));
  for (const auto& [reason, left] : left_)
    imported_.left.push_back(fmt::format("{} {}, {}at {}", left.count, reason,
                                         left.count == 1 ? "" : "the first ", left.first_place));
  if (!counts_.empty()) return std::move(imported_);
  if (left_.empty()) throw InputError("it holds no places");
  const auto [west, south, east, north] = frame_.bounds();
  throw InputError(
      "it has only {}. Its positions were read as {}, and the world has x from {:.0f} to {:.0f} m "
      "and y from {:.0f} to {:.0f} m, or longitudes {:.4g} to {:.4g} and latitudes {:.4g} to "
      "{:.4g}",
      fmt::join(imported_.left, "; "), coordinates_, west, east, south, north,
      frame_.longitude(west), frame_.longitude(east), frame_.latitude(south),
      frame_.latitude(north));
}

}  // namespace terrane
