#include "imports/importing.hpp"

#include "core/error.hpp"
#include "core/output_file.hpp"
#include "imports/azgaar.hpp"
#include "imports/filroden.hpp"
#include "imports/places.hpp"
#include "imports/recipe_json.hpp"
#include "objects/item_fields.hpp"
#include "objects/item_json.hpp"
#include "world/edits.hpp"

namespace terrane {
namespace {

Imported read_json(const Json& document, const ImportSource& source) {
  if (is_recipe(document) && (source.options.size || source.options.heightmap))
    throw InputError("a recipe has its own size and ground");
  if (is_recipe(document)) return read_recipe(document);
  if (is_geojson(document)) return read_geojson(document, source);
  if (is_azgaar(document)) return read_azgaar(document, source);
  if (is_filroden(document)) return read_filroden(document, source);
  throw InputError("it is no recipe, no GeoJSON, and no full export of Azgaar's or Filroden's");
}

/// Puts the file's name before any fault in it.
template <class Work>
auto naming(const std::string& file, const Work& work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw InputError("cannot import {}: {}", file, error.what());
  } catch (const Json::exception& error) {
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    throw InputError("cannot import {}, which is damaged: {:.200}", file,
                     cause.substr(0, cause.find("; last read")));
  }
}

/// Takes away all that there is, and numbers what a whole map brings from `next_id`.
Change restart(const Imported& imported, const WorldFile& world, std::int64_t next_id) {
  Change change{.start = imported.start};
  const auto new_id = [&] { return change.new_ids.emplace_back(next_id++); };
  for (const Mark& mark : world.recipe().marks) change.marks[mark.id].reset();
  for (const ItemPointer& item : world.items().all()) change.items[item->id] = nullptr;
  for (Mark& mark : change.start->marks) {
    mark.id = new_id();
    change.marks[mark.id] = mark;
  }
  if (imported.items.size() > kMostItems)
    throw InputError("a world holds at most {} items", kMostItems);
  std::map<ItemId, ItemId> ids;
  for (const Json& item : imported.items) {
    if (!ids.emplace(item.at("id"), new_id()).second)
      throw InputError("two items have the id {}", in_brief(item["id"]));
  }
  for (Json fields : imported.items) {
    const ItemId given = fields["id"];
    fields.erase("id");
    try {
      renumber(fields, ids);
      change.items[ids[given]] = parse_item(ids[given], text_of(fields));
    } catch (const InputError& error) {
      throw InputError("item {}: {}", given, error.what());
    }
  }
  return change;
}

}  // namespace

Imported read_import(const std::string& file, std::string_view bytes, const ImportOptions& options,
                     const Recipe& recipe, const Items& items) {
  return naming(file, [&] {
    std::string text = text_in(bytes, options.encoding);
    refuse_azgaar_save(text);
    const bool is_json = extension_of(file).ends_with("json") ||
                         text[std::min(text.find_first_not_of(" \t\n"), text.size())] == '{';
    if (is_json) text = without_half_emoji(std::move(text));
    const ImportSource source{Json::parse(text_of(std::filesystem::path(file).stem().string())),
                              options, recipe, items};
    Imported imported = is_json ? read_json(json_in(text), source) : read_table(text, source);
    if (!imported.start && (options.size || options.heightmap))
      throw InputError("--size and --heightmap are only for a whole map");
    if (imported.start) imported.start->check();
    return imported;
  });
}

void store_import(WorldFile& world, const Imported& imported, const std::string& file) {
  const auto make = [&](std::int64_t next_id) {
    Change change = imported.start ? restart(imported, world, next_id) : Change();
    Change edits = change_of(text_of(imported.edits), change.start ? *change.start : world.recipe(),
                             next_id + std::ssize(change.new_ids), known_releases(),
                             world.items().with(change.items));
    // What the edits change takes the place of what they found.
    edits.marks.merge(change.marks);
    edits.items.merge(change.items);
    edits.new_ids.insert(edits.new_ids.begin(), change.new_ids.begin(), change.new_ids.end());
    edits.start = std::move(change.start);
    edits.summary =
        "import " +
        Json::parse(text_of(std::filesystem::path(file).filename().string())).get<std::string>();
    return edits;
  };
  world.store([&](std::int64_t next_id) { return naming(file, [&] { return make(next_id); }); });
}

}  // namespace terrane
