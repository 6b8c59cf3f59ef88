#include "imports/map_draft.hpp"

#include "climate/biomes.hpp"
#include "core/numbers.hpp"
#include "imports/plain_text.hpp"
#include "objects/item_json.hpp"
#include "people/register.hpp"
#include "world/change.hpp"
#include "world/mark_json.hpp"

namespace terrane {

std::string counted(std::size_t count, std::string_view form) {
  const std::size_t comma = std::min(form.find(", "), form.size());
  const std::string_view noun = form.substr(0, comma);
  const std::size_t bar = noun.find('|');
  const bool is_regular = bar == std::string_view::npos;
  return fmt::format("{} {}{}{}", count,
                     count == 1 || is_regular ? noun.substr(0, bar) : noun.substr(bar + 1),
                     count != 1 && is_regular ? "s" : "", form.substr(comma));
}

std::optional<double> metres_in(std::string_view unit) {
  // A league is three miles, and vr is the verst.
  static const std::map<std::string, double> units{
      {"km", 1000},     {"kilometre", 1000},  {"kilometer", 1000}, {"m", 1},
      {"metre", 1},     {"meter", 1},         {"mi", 1609.344},    {"mile", 1609.344},
      {"lg", 4828.032}, {"league", 4828.032}, {"vr", 1066.8},      {"nmi", 1852},
      {"nlg", 5556},    {"ft", 0.3048},       {"feet", 0.3048},    {"yard", 0.9144}};
  std::string word = lower_case(trimmed(unit));
  if (word.ends_with('s')) word.pop_back();
  const auto found = units.find(word);
  return found == units.end() ? std::nullopt : std::optional(found->second);
}

std::string description_of(const std::string& html) {
  constexpr std::size_t kLongestDescription = 100'000;
  return cut_to(plain_text(html), kLongestDescription);
}

MapDraft::MapDraft(double width_px, double height_px, double pixel_m, const ImportOptions& options)
    : recipe{.seed = "imported",
             .width_m = std::round(width_px * pixel_m),
             .height_m = std::round(height_px * pixel_m)},
      width_px_(width_px),
      height_px_(height_px) {
  if (options.size) recipe.set_size(*options.size);
  recipe.check();
}

double MapDraft::pixel_m() const {
  return std::sqrt(recipe.width_m / width_px_ * recipe.height_m / height_px_);
}

WorldPoint MapDraft::to_world(double x, double y) const {
  return {(x / width_px_ - 0.5) * recipe.width_m, (0.5 - y / height_px_) * recipe.height_m};
}

WorldPoint MapDraft::point(const MapNode& x, const MapNode& y) const {
  constexpr double kFarthestPx = 1e7;
  const double x_px = x.number(-kFarthestPx, kFarthestPx);
  const auto [east, north] = to_world(x_px, y.number(-kFarthestPx, kFarthestPx));
  const double reach_m = 0.95 * std::max(recipe.width_m, recipe.height_m);
  const auto held = [&](double metres, double side_m) {
    return std::round(std::clamp(metres, -side_m / 2 - reach_m, side_m / 2 + reach_m));
  };
  return {held(east, recipe.width_m), held(north, recipe.height_m)};
}

void MapDraft::set_latitudes(const MapNode& north, const MapNode& south) {
  if (!north.exists() && !south.exists()) return;
  const double top = std::clamp(north.number(-360, 360), -90.0, 90.0);
  const double bottom = std::clamp(south.number(-360, 360), -90.0, 90.0);
  if (top <= bottom) {
    report_left("its latitudes, as the top edge is not north of the bottom one");
    return;
  }
  recipe.settings.set("latitude.north", top);
  recipe.settings.set("latitude.south", bottom);
}

std::string MapDraft::add_biome(const std::string& name, const std::string& colour,
                                std::string_view place, double trees) {
  constexpr std::size_t kLongestStem = 54;
  const std::vector<Biome> table = biome_table(recipe.biomes);
  const std::string stem = cut_to(name.empty() ? "unnamed" : name, kLongestStem);
  std::string own = stem;
  const auto is_taken = [&](const Biome& biome) {
    return lower_case(biome.name) == lower_case(own);
  };
  for (int number = 2; std::ranges::any_of(table, is_taken); ++number)
    own = fmt::format("{} {}", stem, number);
  biomes_.push_back({{"name", own},
                     {"colour", colour},
                     {"place", place},
                     {"trees", trees},
                     {"rules", {{"temperature_c", {{"above", 100}}}}}});
  recipe.biomes = Json{{"biomes", biomes_}}.dump();
  return own;
}

void MapDraft::add_mark(const MapNode& source, Tool tool, const Path& points, Json fields) {
  fields["points"] = points_json(points);
  at_place(source.place(),
           [&] { recipe.marks.push_back(new_mark(tool, fields, MarkRules(recipe))); });
  recipe.marks.back().id = std::ssize(recipe.marks);
}

void MapDraft::add_layer(const std::string& name, Json fields) {
  if (!layers_.insert(name).second) return;
  fields.update({{"op", "add"}, {"kind", "layer"}, {"name", name}});
  imported_.add_edit(std::move(fields));
}

ItemId MapDraft::add_item(const MapNode& source, Json fields) {
  for (auto field = fields.begin(); field != fields.end();)
    field = field->empty() || (field->is_string() && field->get_ref<const std::string&>().empty())
                ? fields.erase(field)
                : std::next(field);
  const std::string layer = fields.value("layer", "");
  fields.erase("layer");
  at_place(source.place(), [&] { item_of(1, fields); });
  if (!layer.empty()) {
    add_layer(layer);
    fields["layer"] = layer;
  }
  const ItemId alias = static_cast<ItemId>(kLargestId) / 2 + std::ssize(imported_.edits);
  fields.update({{"op", "add"}, {"id", alias}});
  imported_.add_edit(std::move(fields));
  return alias;
}

void MapDraft::tally(Counts& counts, const std::string& form, std::size_t count) {
  if (count == 0) return;
  const auto known = std::ranges::find(counts, form, &Counts::value_type::first);
  (known == counts.end() ? counts.emplace_back(form, 0) : *known).second += count;
}

Imported MapDraft::finished() && {
  for (const auto& [form, count] : taken_) report_taken(counted(count, form));
  for (const auto& [form, count] : left_) report_left(counted(count, form));
  imported_.start = std::move(recipe);
  return std::move(imported_);
}

}  // namespace terrane
