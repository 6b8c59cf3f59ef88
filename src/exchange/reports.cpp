#include "exchange/reports.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "people/troubles.hpp"
#include "world/landmarks.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

using Report = nlohmann::ordered_json;

double rounded(double value, double steps_per_unit) {
  return std::round(value * steps_per_unit) / steps_per_unit + 0.0;  // the sum turns -0 into 0
}

std::string dump(const Report& value, int indent = 2) {
  return value.dump(indent, ' ', false, Report::error_handler_t::replace);
}

/// One line for each value, with dotted keys for those within objects.
std::string as_lines(const Report& report) {
  std::string lines;
  const auto add = [&](const std::string& key, const Report& value) {
    const bool whole = value.is_number_float() && value == std::round(value.get<double>());
    std::string text = whole ? fmt::format("{:.0f}", value.get<double>()) : dump(value, -1);
    // Without its quotes or brackets, a value can be pasted into another command.
    if (value.is_array()) text = text.substr(1, text.size() - 2);
    if (value.is_string()) text = value;
    std::ranges::replace(text, '\n', ' ');
    if (text.empty()) text = "none";
    lines += fmt::format("{:<31} {}\n", key, text);
  };
  for (const auto& [key, value] : report.items()) {
    if (!value.is_object()) {
      add(key, value);
      continue;
    }
    for (const auto& [inner_key, inner] : value.items())
      add(fmt::format("{}.{}", key, inner_key), inner);
  }
  return lines;
}

std::string shown(const Report& report, bool json) {
  return json ? dump(report) + "\n" : as_lines(report);
}

/// A number, or the word that it stands for.
Report value_of(const Setting& setting, double value) {
  const std::vector<std::string_view> choices = setting.choices();
  return choices.empty() ? Report(value) : Report(choices.at(static_cast<std::size_t>(value)));
}

Report values_of(const Settings& settings, bool with_defaults) {
  Report values = Report::object();
  for (std::size_t i = 0; i < kSettings.size(); ++i) {
    if (with_defaults || settings.values()[i] != kSettings[i].preset)
      values[std::string(kSettings[i].key)] = value_of(kSettings[i], settings.values()[i]);
  }
  return values;
}

struct SettingText {
  std::string preset;
  std::string range;
  std::string_view unit;

  explicit SettingText(const Setting& setting)
      : preset(fmt::format("{}", setting.preset)),
        range(fmt::format("{} to {}", setting.least, setting.most)),
        unit(setting.unit) {
    if (setting.choices().empty()) return;
    preset = value_of(setting, setting.preset).get<std::string>();
    range = fmt::format("{}", fmt::join(setting.choices(), ", "));
    unit = "choice";
  }
};

Report landmarks_of(const World& world) {
  Report landmarks;
  for (const auto& [name, at] : find_landmarks(world)) {
    landmarks[std::string(name)] = {std::llround(at.x), std::llround(at.y)};
  }
  return landmarks;
}

/// For people, they are numbered lines.
Report conflicts_of(const World& world, const Items& items, bool json) {
  Report conflicts = Report::array();
  Report lines = Report::object();
  for (const auto& [id, at, message] : world.conflicts()) {
    conflicts.push_back(
        {{"id", id}, {"x", rounded(at.x, 100)}, {"y", rounded(at.y, 100)}, {"message", message}});
    lines[std::to_string(conflicts.size())] =
        fmt::format("mark {} at {:.0f},{:.0f}: {}", id, at.x, at.y, message);
  }
  for (const auto& [id, at, message, fix] : troubles_of(world, items)) {
    conflicts.push_back({{"id", id},
                         {"x", rounded(at.x, 100)},
                         {"y", rounded(at.y, 100)},
                         {"message", message},
                         {"fix", Report::parse(fix)}});
    lines[std::to_string(conflicts.size())] =
        fmt::format("object {} at {:.0f},{:.0f}: {}: {}", id, at.x, at.y, message, fix);
  }
  return json || conflicts.empty() ? conflicts : lines;
}

}  // namespace

std::string info_report(const World& world, const Items& items, bool json) {
  const Recipe& recipe = world.recipe();
  const WorldRect& bounds = world.frame().bounds();
  const auto strokes = std::ranges::count(recipe.marks, Family::kBrush, &Mark::family);
  return shown({{"seed", recipe.seed},
                {"mode", recipe.mode},
                {"format_version", kFormatVersion},
                {"terrain_version", recipe.terrain_version},
                {"width_m", recipe.width_m},
                {"height_m", recipe.height_m},
                {"window", {bounds.west, bounds.south, bounds.east, bounds.north}},
                {"land_percent", rounded(100 * world.base().land_share, 10)},
                {"landmarks", landmarks_of(world)},
                {"counts",
                 {{"lakes", world.base().lake_count},
                  {"sinks", world.base().sink_count},
                  {"strokes", strokes},
                  {"features", std::ssize(recipe.marks) - strokes},
                  {"objects", items.all().size() - items.others().size()}}},
                {"conflicts", conflicts_of(world, items, json)},
                {"settings", values_of(recipe.settings, json)}},
               json);
}

std::string conflicts_json(const World& world, const Items& items) {
  return dump(conflicts_of(world, items, true));
}

std::string settings_json(const Settings& settings) { return dump(values_of(settings, true)); }

std::string query_report(WorldPoint point, const Spot& spot, bool json) {
  Report report{{"x", point.x},
                {"y", point.y},
                {"latitude", rounded(spot.latitude, 1e6)},
                {"longitude", rounded(spot.longitude, 1e6)},
                {"elevation_m", rounded(spot.elevation_m, 100)},
                {"water", kWaterNames.at(spot.water)}};
  if (spot.water_level_m) report["water_level_m"] = rounded(*spot.water_level_m, 100);
  if (spot.discharge_m3s) report["discharge_m3s"] = rounded(*spot.discharge_m3s, 1000);
  if (spot.width_m) report["width_m"] = rounded(*spot.width_m, 10);
  if (!spot.river_name.empty()) report["river"] = spot.river_name;
  if (spot.frozen) report["frozen"] = *spot.frozen;
  report["temperature_c"] = rounded(spot.temperature_c, 10);
  report["precipitation_mm"] = rounded(spot.precipitation_mm, 1);
  const auto month = [](float temperature_c, float rain_mm) {
    return Report{{"temperature_c", rounded(temperature_c, 10)},
                  {"mm_a_month", rounded(rain_mm, 1)}};
  };
  report["summer"] = month(spot.year.summer_c, spot.year.summer_rain_mm);
  report["winter"] = month(spot.year.winter_c, spot.year.winter_rain_mm);
  if (spot.water != kSeaWater) {
    const KoppenClass& koppen = koppen_class(spot.year);
    report["koppen"] = koppen.code;
    report["koppen_name"] = koppen.name;
    report["koppen_id"] = koppen.id;
  }
  report["biome"] = spot.biome_name;
  report["biome_id"] = spot.biome;
  return shown(report, json);
}

std::string settings_report(bool json) {
  Report list = Report::array();
  std::string text;
  for (const Setting& setting : kSettings) {
    const SettingText words(setting);
    list.push_back({{"key", setting.key},
                    {"unit", words.unit},
                    {"default", value_of(setting, setting.preset)},
                    {"min", setting.least},
                    {"max", setting.most},
                    {"outdates", name_of(setting.outdates)},
                    {"help", setting.help}});
    if (!setting.choices().empty()) list.back()["choices"] = setting.choices();
    text += fmt::format("{} = {}  ({}, {})\n    {}\n", setting.key, words.preset, words.unit,
                        words.range, setting.help);
  }
  return json ? dump(list) + "\n" : text;
}

std::string settings_markdown() {
  std::string table = "| Key | Default | Range | Unit | Meaning |\n|---|---|---|---|---|\n";
  for (const Setting& setting : kSettings) {
    const SettingText words(setting);
    table += fmt::format("| `{}` | {} | {} | {} | {} |\n", setting.key, words.preset, words.range,
                         words.unit, setting.help);
  }
  return table;
}

}  // namespace terrane
