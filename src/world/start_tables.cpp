#include "world/start_tables.hpp"

#include <map>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "world/packing.hpp"

namespace terrane {
namespace {

using Table = std::map<std::string, Database::Value>;

Table read_table(Database& database, const std::string& name) {
  Table table;
  for (const auto& row : database.run("SELECT key, value FROM " + name + " LIMIT 10000")) {
    table[as<std::string>(row[0], "key")] = row[1];
  }
  return table;
}

void write_table(Database& database, const std::string& name, const Table& table) {
  database.run("CREATE TABLE " + name + " (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID");
  for (const auto& [key, value] : table) {
    database.run("INSERT INTO " + name + " VALUES (?, ?)", {key, value});
  }
}

void write_masks(Database& database, const std::vector<Mask>& masks) {
  database.run(
      "CREATE TABLE masks (place INTEGER PRIMARY KEY, op TEXT NOT NULL, rings BLOB NOT NULL)");
  for (const Mask& mask : masks) {
    database.run("INSERT INTO masks (op, rings) VALUES (?, ?)",
                 {mask.subtracts ? "subtract" : "add", pack_rings(mask.rings)});
  }
}

std::vector<Mask> read_masks(Database& database) {
  std::vector<Mask> masks;
  for (const auto& row : database.run(
           fmt::format("SELECT op, rings FROM masks ORDER BY place LIMIT {}", kMostMasks + 1))) {
    const auto& op = as<std::string>(row[0], "mask's operation");
    auto rings = unpack_rings(as<Database::Blob>(row[1], "mask's outline"));
    if (!rings || (op != "add" && op != "subtract")) throw DatabaseError("a mask is unreadable");
    masks.push_back({std::move(*rings), op == "subtract"});
  }
  return masks;
}

void write_heightmap(Database& database, const Heightmap& heightmap) {
  const Grid& values = *heightmap.values;
  write_table(database, "heightmap",
              {{"columns", static_cast<double>(values.width())},
               {"rows", static_cast<double>(values.height())},
               {"unit", heightmap.in_metres ? "metres" : "grey"}});
  std::vector<Database::Row> strips(strip_count(values.height()));
  parallel_for(static_cast<int>(strips.size()), [&](int strip) {
    strips[strip] = {static_cast<double>(strip), pack_strip(values, strip)};
  });
  database.run("CREATE TABLE heights (strip INTEGER PRIMARY KEY, bytes BLOB NOT NULL)");
  for (const Database::Row& strip : strips)
    database.run("INSERT INTO heights VALUES (?, ?)", strip);
}

Heightmap read_heightmap(Database& database) {
  Table about = read_table(database, "heightmap");
  const double columns = as<double>(about["columns"], "heightmap's width");
  const double rows = as<double>(about["rows"], "heightmap's height");
  const auto& unit = as<std::string>(about["unit"], "heightmap's unit");
  if (!Heightmap::fits(columns, rows) || (unit != "metres" && unit != "grey")) {
    throw DatabaseError(fmt::format("its heightmap is {}x{}, in {}", columns, rows, unit));
  }
  const int count = strip_count(static_cast<int>(rows));
  const std::vector<Database::Row> strips =
      database.run(fmt::format("SELECT bytes FROM heights ORDER BY strip LIMIT {}", count + 1));
  if (std::ssize(strips) != count) throw DatabaseError("its heights have the wrong number of rows");
  Grid values = Grid::unset(static_cast<int>(columns), static_cast<int>(rows));
  parallel_for(count, [&](int strip) {
    if (!unpack_strip(as<Database::Blob>(strips[strip][0], "strip of heights"), strip, values)) {
      throw DatabaseError("some of its heights are unreadable");
    }
  });
  return {std::make_shared<const Grid>(std::move(values)), unit == "metres"};
}

}  // namespace

void write_start(Database& database, const Recipe& recipe) {
  write_table(database, "world",
              {{"seed", recipe.seed},
               {"mode", recipe.mode},
               {"width_m", recipe.width_m},
               {"height_m", recipe.height_m},
               {"biomes", recipe.biomes},
               {"terrain_version", static_cast<double>(recipe.terrain_version)}});
  // Every setting is stored, so a later change of default cannot alter the world.
  Table settings;
  for (std::size_t i = 0; i < kSettings.size(); ++i) {
    settings[std::string(kSettings[i].key)] = recipe.settings.values()[i];
  }
  write_table(database, "settings", settings);
  if (recipe.mode == "guided") write_masks(database, recipe.masks);
  if (recipe.mode == "heightmap") write_heightmap(database, recipe.heightmap);
}

Recipe read_start(Database& database, const Releases& releases) {
  Table world = read_table(database, "world");
  Recipe recipe;
  recipe.terrain_version =
      known_version("terrain version", as<double>(world["terrain_version"], "terrain version"),
                    releases.terrain_version());
  recipe.seed = as<std::string>(world["seed"], "seed");
  recipe.mode = as<std::string>(world["mode"], "mode");
  recipe.width_m = as<double>(world["width_m"], "width");
  recipe.height_m = as<double>(world["height_m"], "height");
  if (world.contains("biomes")) recipe.biomes = as<std::string>(world["biomes"], "table of biomes");
  if (recipe.mode == "guided") recipe.masks = read_masks(database);
  if (recipe.mode == "heightmap") recipe.heightmap = read_heightmap(database);
  const Table settings = read_table(database, "settings");
  if (settings.size() < kSettings.size()) throw DatabaseError("some of its settings are missing");
  for (const auto& [key, value] : settings) recipe.settings.set(key, as<double>(value, key));
  recipe.check();
  return recipe;
}

}  // namespace terrane
