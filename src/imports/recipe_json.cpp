#include "imports/recipe_json.hpp"

#include <fmt/format.h>
#include <glib.h>

#include "core/error.hpp"
#include "exchange/bundle.hpp"
#include "exchange/reports.hpp"
#include "objects/item_fields.hpp"
#include "objects/item_json.hpp"
#include "world/change.hpp"
#include "world/mark_json.hpp"
#include "world/packing.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

constexpr const char* kSignature = "terrane_recipe";

template <class Pointee>
auto owned(Pointee* pointer) {
  return std::unique_ptr<Pointee, void (*)(void*)>(pointer, g_free);
}

/// For players: the objects that they see, and only such other items as those need. Cultures are
/// left out, as a village that is secret would be derived again from them.
std::vector<const Item*> items_for(const ExportJob& job) {
  std::set<ItemId> wanted;
  if (job.page.chart.audience == Audience::kAll) {
    for (const Item* item : job.items.in(WorldRect().grown(10 * kFarthestM), job.showing_all()))
      wanted.insert({item->id, item->layer, item->quick_style, item->image});
  } else {
    for (const ItemPointer& item : job.items.all()) wanted.insert(item->id);
  }
  wanted.erase(0);
  std::vector<const Item*> items;
  items.reserve(wanted.size());
  for (const ItemId id : wanted) items.push_back(job.items.find(id).get());
  return items;
}

/// Ids count from 1, and for players layers stack without gaps, which would show that something is
/// kept back.
std::vector<std::string> item_lines(const ExportJob& job) {
  const std::vector<const Item*> items = items_for(job);
  std::map<ItemId, ItemId> numbers;
  for (const Item* item : items) numbers.emplace(item->id, std::ssize(numbers) + 1);
  std::set<double> orders{0};  // that of objects on no layer
  for (const Item* item : items) orders.insert(item->number("order", 0));
  const auto place_of = [&](double order) {
    return std::distance(orders.begin(), orders.find(order));
  };
  std::vector<std::string> lines;
  for (const Item* item : items) {
    Json fields = Json::parse(item->text);
    if (!numbers.contains(item->parent)) fields.erase("parent");
    if (job.page.chart.audience == Audience::kAll && fields.contains("order"))
      fields["order"] = place_of(item->number("order", 0)) - place_of(0);
    renumber(fields, numbers);
    fields["id"] = numbers[item->id];
    lines.push_back(text_of(fields));
  }
  return lines;
}

Json mask_json(const Mask& mask) {
  Json rings = Json::array();
  for (const Ring& ring : mask.rings) {
    Json& points = rings.emplace_back(Json::array());
    for (const auto [x, y] : ring) points.push_back({x, y});
  }
  return {{"op", mask.subtracts ? "subtract" : "add"}, {"rings", rings}};
}

/// Whether a member holds the first of the two words that it may.
bool says(const Json& json, const char* key, const char* yes, const char* no) {
  const Json& word = json.at(key);
  if (word != yes && word != no)
    throw InputError("{} is {}, but must be {} or {}", key, in_brief(word), yes, no);
  return word == yes;
}

Mask mask_of(const Json& json) {
  Mask mask{.subtracts = says(json, "op", "subtract", "add")};
  for (const Json& points : json.at("rings")) {
    Ring& ring = mask.rings.emplace_back();
    for (const Json& point : points) ring.push_back({point.at(0), point.at(1)});
  }
  return mask;
}

Json heightmap_json(const Heightmap& heightmap) {
  const Grid& values = *heightmap.values;
  Json strips = Json::array();
  for (int strip = 0; strip < strip_count(values.height()); ++strip) {
    const Database::Blob bytes = pack_strip(values, strip);
    strips.push_back(owned(g_base64_encode(bytes.data(), bytes.size())).get());
  }
  return {{"columns", values.width()},
          {"rows", values.height()},
          {"unit", heightmap.in_metres ? "metres" : "grey"},
          {"strips", strips}};
}

Heightmap heightmap_of(const Json& json) {
  if (!Heightmap::fits(json.at("columns"), json.at("rows")))
    throw InputError("its heightmap cannot be {}x{}", in_brief(json["columns"]),
                     in_brief(json["rows"]));
  Grid values = Grid::unset(json["columns"], json["rows"]);
  for (int strip = 0; strip < strip_count(values.height()); ++strip) {
    std::size_t size = 0;
    const auto bytes = owned(
        g_base64_decode(json.at("strips").at(strip).get_ref<const std::string&>().c_str(), &size));
    if (!unpack_strip({bytes.get(), bytes.get() + size}, strip, values))
      throw InputError("strip {} of its heightmap is damaged", strip);
  }
  return {std::make_shared<const Grid>(std::move(values)), says(json, "unit", "metres", "grey")};
}

/// A line for each mask, mark and item, so that a version control system shows what changed.
void write_recipe(const ExportJob& job) {
  const Recipe& recipe = job.world.recipe();
  const bool is_text = g_utf8_validate(recipe.seed.data(), std::ssize(recipe.seed), nullptr) != 0;
  nlohmann::ordered_json head{
      {kSignature, kFormatVersion},
      {"terrain_version", recipe.terrain_version},
      {"seed",
       is_text ? Json(recipe.seed) : Json(Database::Blob(recipe.seed.begin(), recipe.seed.end()))},
      {"mode", recipe.mode},
      {"width_m", recipe.width_m},
      {"height_m", recipe.height_m},
      {"settings", Json::parse(settings_json(recipe.settings))}};
  if (!recipe.biomes.empty()) head["biomes"] = Json::parse(recipe.biomes);
  if (recipe.heightmap.values) head["heightmap"] = heightmap_json(recipe.heightmap);
  std::string text = head.dump(2);
  text.resize(text.size() - 2);
  const auto add_list = [&](std::string_view key, const std::vector<std::string>& lines) {
    text += fmt::format(",\n  \"{}\": [{}{}\n  ]", key, lines.empty() ? "" : "\n    ",
                        fmt::join(lines, ",\n    "));
  };
  std::vector<std::string> masks(recipe.masks.size());
  std::ranges::transform(recipe.masks, masks.begin(),
                         [](const Mask& mask) { return text_of(mask_json(mask)); });
  std::vector<std::string> marks;
  for (Mark mark : recipe.marks) {
    mark.id = std::ssize(marks) + 1;
    marks.push_back(edit_of(mark));
  }
  add_list("masks", masks);
  add_list("marks", marks);
  add_list("items", item_lines(job));
  save_bytes(job.path, text + "\n}\n");
}

int version_in(const Json& json, const char* key, int newest) {
  const Json& version = json.at(key);
  if (!version.is_number_integer() || version < 1 || version > newest)
    throw InputError("{} is {}, but this release knows up to {}; install a newer one", key,
                     in_brief(version), newest);
  return version;
}

void read_marks(const Json& list, Recipe& recipe) {
  if (list.size() > kMostMarks) throw InputError("a world holds at most {} marks", kMostMarks);
  const MarkRules rules(recipe);
  std::vector<Mark> marks;
  for (const Json& edit : list) {
    try {
      const Json& name = edit.at(edit.contains("brush") ? "brush" : "kind");
      const std::optional<Tool> tool = tool_named(name.get<std::string>());
      if (!tool) throw InputError("there is no tool {}", in_brief(name));
      marks.push_back(new_mark(*tool, edit, rules));
      marks.back().revision = version_in(edit, "revision", kBrushRevision);
    } catch (const InputError& error) {
      throw InputError("marks[{}]: {}", &edit - &list[0], error.what());
    }
  }
  recipe.marks = std::move(marks);
}

}  // namespace

ExportFormat recipe_export() {
  return {"recipe",
          "The whole world as JSON",
          "All that the world is made from, as readable JSON that `import` gives back exactly.",
          {".json"},
          0,
          {},
          write_recipe};
}

bool is_recipe(const Json& document) { return document.contains(kSignature); }

Imported read_recipe(const Json& document) {
  version_in(document, kSignature, kFormatVersion);
  Recipe recipe{.mode = document.at("mode"),
                .width_m = document.at("width_m"),
                .height_m = document.at("height_m"),
                .terrain_version = version_in(document, "terrain_version", kTerrainVersion)};
  const Json& seed = document.at("seed");
  if (seed.is_array()) {
    for (const Json& byte : seed) {
      Property{"a byte of the seed", Property::Type::kWhole, "", 0, 255}.check(byte);
      recipe.seed += static_cast<char>(byte.get<std::uint8_t>());
    }
  } else {
    recipe.seed = seed;
  }
  for (const auto& [key, value] : document.at("settings").items())
    recipe.settings.assign(key + "=" +
                           (value.is_string() ? value.get<std::string>() : text_of(value)));
  if (document.contains("biomes")) recipe.biomes = document["biomes"].dump();
  if (document.contains("heightmap")) recipe.heightmap = heightmap_of(document["heightmap"]);
  for (const Json& mask : document.at("masks")) recipe.masks.push_back(mask_of(mask));
  recipe.check();
  read_marks(document.at("marks").get<Json::array_t>(), recipe);
  for (const Json& item : document.at("items"))
    Property{"an item's id", Property::Type::kWhole, "", 1, kLargestId}.check(item.at("id"));
  const std::size_t marks = recipe.marks.size();
  return {.start = std::move(recipe),
          .items = document.at("items"),
          .taken = {"the ground and its settings", fmt::format("{} strokes and features", marks),
                    fmt::format("{} objects and other items", document["items"].size())}};
}

}  // namespace terrane
