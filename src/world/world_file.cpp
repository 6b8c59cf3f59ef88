#include "world/world_file.hpp"

#include <map>

#include "core/error.hpp"
#include "core/output_file.hpp"
#include "core/parallel.hpp"
#include "world/database.hpp"
#include "world/packing.hpp"

namespace terrane {
namespace {

constexpr int kApplicationId = 0x54524e45;  // "TRNE"

using Table = std::map<std::string, Database::Value>;

template <class Type>
const Type& as(const Database::Value& value, std::string_view what) {
  if (const Type* held = std::get_if<Type>(&value)) return *held;
  throw DatabaseError(fmt::format("its {} is missing or of the wrong type", what));
}

double pragma(Database& database, const std::string& name) {
  return as<double>(database.run("PRAGMA " + name).at(0).at(0), name);
}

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

void check_version(const std::filesystem::path& path, std::string_view kind, double found,
                   int known) {
  if (found > known) {
    throw InputError(
        "{} has {} version {}, but this Terrane knows only up to {}; install a newer one",
        path.string(), kind, found, known);
  }
  if (found != known) throw DatabaseError(fmt::format("its {} version is {}", kind, found));
}

Recipe read_recipe(Database& database, const std::filesystem::path& path) {
  if (pragma(database, "application_id") != kApplicationId) {
    throw InputError("{} is not a Terrane world", path.string());
  }
  check_version(path, "format", pragma(database, "user_version"), kFormatVersion);
  if (database.run("PRAGMA quick_check(1)").at(0).at(0) != Database::Value("ok")) {
    throw DatabaseError("SQLite's own check of it fails");
  }
  Table world = read_table(database, "world");
  check_version(path, "terrain", as<double>(world["terrain_version"], "terrain version"),
                kTerrainVersion);
  Recipe recipe;
  recipe.seed = as<std::string>(world["seed"], "seed");
  recipe.mode = as<std::string>(world["mode"], "mode");
  recipe.width_m = as<double>(world["width_m"], "width");
  recipe.height_m = as<double>(world["height_m"], "height");
  if (world.contains("biomes")) recipe.biomes = as<std::string>(world["biomes"], "table of biomes");
  if (recipe.mode == "guided") recipe.masks = read_masks(database);
  if (recipe.mode == "heightmap") recipe.heightmap = read_heightmap(database);
  const Table settings = read_table(database, "settings");
  if (settings.size() < kSettings.size()) throw DatabaseError("some of its settings are missing");
  try {
    for (const auto& [key, value] : settings) recipe.settings.set(key, as<double>(value, key));
    recipe.check();
  } catch (const InputError& error) {
    throw DatabaseError(error.what());
  }
  return recipe;
}

}  // namespace

void save_new_world(const std::filesystem::path& path, const Recipe& recipe, bool replace) {
  recipe.check();
  if (extension_of(path) != ".terrane") {
    throw InputError("a world's name must end in .terrane, but {} does not", path.string());
  }
  Database database = Database::in_memory();
  database.run(fmt::format("PRAGMA application_id = {}", kApplicationId));
  database.run(fmt::format("PRAGMA user_version = {}", kFormatVersion));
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

  OutputFile file(path);
  const std::string bytes = database.bytes();
  file.write(bytes.data(), bytes.size());
  file.sync();
  if (!file.commit(replace ? OutputFile::Existing::kReplace : OutputFile::Existing::kKeep)) {
    throw InputError("{} exists already; choose another name, or add --force to replace it",
                     path.string());
  }
}

Recipe load_world(const std::filesystem::path& path) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path, unreadable)) {
    throw InputError("there is no world file {}; `terrane new` makes one", path.string());
  }
  try {
    Database database = Database::read_only(path);
    return read_recipe(database, path);
  } catch (const DatabaseError& error) {
    throw InputError("{} is damaged or not a Terrane world: {}", path.string(), error.what());
  }
}

}  // namespace terrane
