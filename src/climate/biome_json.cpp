// The table of biomes as JSON, which docs/biomes.md describes.
#include <fmt/format.h>

#include <charconv>
#include <nlohmann/json.hpp>
#include <set>

#include "climate/biomes.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"

namespace terrane {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMostBiomes = 254;  // ids are bytes, less "none" and "outside the world"
constexpr int kMostLetters = 60;
constexpr double kLargestLimit = 1e6;

constexpr std::array<std::string_view, kFactorCount> kFactorNames{
    "temperature_c", "summer_c", "winter_c",   "rain_mm",
    "moisture",      "height_m", "ruggedness", "inland_km"};

/// Short enough for a message.
std::string shown(const Json& value) {
  if (value.is_structured()) return value.is_array() ? "a list" : "an object";
  const std::string text = value.dump(-1, ' ', true);
  return text.size() > 40 ? text.substr(0, 37) + "..." : text;
}

std::size_t choice_of(const Json& word, std::span<const std::string_view> choices,
                      std::string_view what, std::string_view where) {
  const auto found = std::ranges::find(choices, word.is_string() ? word.get<std::string>() : "");
  if (found == choices.end()) {
    throw InputError("{}: {} is not {}; choose from {}", where, shown(word), what,
                     fmt::join(choices, ", "));
  }
  return found - choices.begin();
}

float number_of(const Json& value, double least, double most, std::string_view what,
                std::string_view where) {
  if (!value.is_number() || value < least || value > most) {
    throw InputError("{}: {} is {}, but must be a number from {} to {}", where, what, shown(value),
                     least, most);
  }
  return value.get<float>();
}

Colour colour_of(const Json& value, std::string_view where) {
  const std::string text = value.is_string() ? value.get<std::string>() : "";
  std::uint32_t hex = 0;
  if (text.size() != 7 || text[0] != '#' ||
      std::from_chars(&text[1], text.data() + 7, hex, 16).ptr != text.data() + 7) {
    throw InputError(R"({}: the colour is {}, but must be like "#7aa277")", where, shown(value));
  }
  return rgb(hex);
}

std::vector<Limit> limits_of(const Json& rules, std::string_view where) {
  constexpr std::array<std::string_view, 2> kSides{"above", "below"};
  if (!rules.is_object()) {
    throw InputError(R"({}: the rules are {}, but must be like {{"moisture": {{"above": 0.5}}}})",
                     where, shown(rules));
  }
  std::vector<Limit> limits;
  for (const auto& [name, sides] : rules.items()) {
    const auto factor = static_cast<Factor>(choice_of(name, kFactorNames, "a rule", where));
    if (!sides.is_object() || sides.empty()) {
      throw InputError(R"({}: {} needs "above", "below" or both, as in {{"above": 5}})", where,
                       name);
    }
    for (const auto& [side, value] : sides.items()) {
      const float sign = choice_of(side, kSides, "a limit", where) == 0 ? 1 : -1;
      limits.push_back(
          {factor, sign, number_of(value, -kLargestLimit, kLargestLimit, name, where)});
    }
    if (sides.size() == 2 && limits.rbegin()[1].value >= limits.back().value) {
      throw InputError("{}: {} cannot be both above {} and below {}", where, name,
                       shown(sides["above"]), shown(sides["below"]));
    }
  }
  std::ranges::sort(limits);
  return limits;
}

std::string name_of(const Json& entry, std::size_t number) {
  if (!entry.is_object() || !entry.contains("name") || !entry["name"].is_string()) {
    throw InputError(R"(biome {} needs a name, as in {{"name": "desert", ...}})", number);
  }
  std::string name(trimmed(entry["name"].get_ref<const std::string&>()));
  const auto letters =
      std::ranges::count_if(name, [](unsigned char byte) { return (byte & 0xc0U) != 0x80; });
  const bool plain =
      std::ranges::none_of(name, [](unsigned char byte) { return byte < 0x20 || byte == 0x7f; });
  if (letters == 0 || letters > kMostLetters || !plain || lower_case(name) == kNoBiomeName) {
    throw InputError(
        "biome {}: the name is {}, but must be 1 to {} characters on one line, and not '{}'",
        number, shown(entry["name"]), kMostLetters, kNoBiomeName);
  }
  return name;
}

void change(Biome& biome, const Json& entry, std::string_view where) {
  constexpr std::array<std::string_view, 7> kKeys{"name",  "place", "colour", "color",
                                                  "cover", "trees", "rules"};
  for (const auto& [key, value] : entry.items()) {
    choice_of(key, kKeys, "a key", where);
    if (key == "place")
      biome.place = static_cast<Place>(choice_of(value, kPlaceNames, "a place", where));
    if (key == "colour" || key == "color") biome.colour = colour_of(value, where);
    if (key == "cover") biome.cover = number_of(value, 0, 1, key, where);
    if (key == "trees") biome.trees = number_of(value, 0, 1, key, where);
    if (key == "rules") biome.limits = limits_of(value, where);
  }
}

void change_built_in(Biome& biome, const Json& entry, std::string_view where) {
  const Biome before = biome;
  change(biome, entry, where);
  if (biome.place != before.place) {
    throw InputError("{} is built in, so its place stays '{}'; add a biome of another name", where,
                     kPlaceNames.at(static_cast<std::size_t>(before.place)));
  }
  if (before.limits.empty() && (!biome.limits.empty() || biome.cover != 1)) {
    throw InputError(
        "{} fills what no other biome claims, so it takes no rules and its cover stays 1", where);
  }
}

Biome added(const std::string& name, const Json& entry, std::string_view where) {
  Biome biome{.name = name, .place = Place::kLand, .cover = 1};
  change(biome, entry, where);
  if (!entry.contains("rules") || !(entry.contains("colour") || entry.contains("color"))) {
    throw InputError(R"({} is not built in, and a new biome needs a "colour" and "rules")", where);
  }
  return biome;
}

Json entries_of(std::string_view text) {
  if (text.size() > kMostBiomeBytes) {
    throw InputError("the biomes take more than the limit of {} bytes", kMostBiomeBytes);
  }
  Json file;
  try {
    file = Json::parse(text);  // which skips a byte order mark
  } catch (const Json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    throw InputError("the biomes are not JSON in UTF-8: {}",
                     cause.substr(0, cause.find("; last read")).substr(0, 200));
  }
  if (file.is_array()) return file;
  if (!file.is_object() || file.size() != 1 || !file["biomes"].is_array()) {
    throw InputError(R"(the biomes must be one list, as in {{"biomes": [{{"name": ...}}, ...]}})");
  }
  return std::move(file["biomes"]);
}

std::string rules_json(const std::vector<Limit>& limits) {
  std::vector<std::string> rules;
  for (std::size_t factor = 0; factor < kFactorNames.size(); ++factor) {
    std::vector<std::string> sides;
    for (const Limit& limit : limits) {
      if (limit.factor != factor) continue;
      sides.push_back(fmt::format(R"("{}": {})", limit.sign > 0 ? "above" : "below", limit.value));
    }
    if (sides.empty()) continue;
    rules.push_back(fmt::format(R"("{}": {{{}}})", kFactorNames[factor], fmt::join(sides, ", ")));
  }
  return fmt::format("{{{}}}", fmt::join(rules, ", "));
}

}  // namespace

std::vector<Biome> biome_table(std::string_view changes) {
  std::vector<Biome> table = built_in_biomes();
  if (changes.empty()) return table;
  std::set<std::string> seen;
  for (const Json& entry : entries_of(changes)) {
    const std::string name = name_of(entry, seen.size() + 1);
    const std::string where = fmt::format("biome '{}'", name);
    if (!seen.insert(lower_case(name)).second) throw InputError("{} is listed twice", where);
    const auto known = std::ranges::find(table, lower_case(name), &Biome::name);
    if (known != table.end()) {
      change_built_in(*known, entry, where);
    } else if (table.size() < kMostBiomes) {
      table.push_back(added(name, entry, where));
    } else {
      throw InputError("{} is one too many: at most {} can be added", where,
                       kMostBiomes - kBuiltInBiomes);
    }
  }
  return table;
}

std::string biomes_json(std::span<const Biome> table) {
  std::vector<std::string> entries;
  for (const Biome& biome : table) {
    const auto byte = [](float channel) { return static_cast<int>(channel); };
    entries.push_back(fmt::format(
        R"(  {{"name": {}, "place": "{}", "colour": "#{:02x}{:02x}{:02x}", "cover": {}, "trees": {},)"
        "\n"
        R"(   "rules": {}}})",
        Json(biome.name).dump(), kPlaceNames.at(static_cast<std::size_t>(biome.place)),
        byte(biome.colour.red), byte(biome.colour.green), byte(biome.colour.blue), biome.cover,
        biome.trees, rules_json(biome.limits)));
  }
  return fmt::format("{{\"biomes\": [\n{}\n]}}\n", fmt::join(entries, ",\n"));
}

}  // namespace terrane
