// What every reader of `terrane import` is given, and makes of it.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "objects/items.hpp"
#include "world/recipe.hpp"

namespace terrane {

/// What a file cannot say for itself.
struct ImportOptions {
  std::optional<std::string> size;                 ///< of a whole map, such as "4000x2400km"
  std::optional<std::filesystem::path> heightmap;  ///< the ground of a map that brings none
  std::string encoding = "UTF-8";                  ///< of a table
  std::optional<std::string> coordinates;          ///< metres, degrees or web
};

struct ImportSource {
  std::string name;  ///< the file's, without its folder or extension
  ImportOptions options;
  const Recipe& recipe;  ///< of the world as it is
  const Items& items;
};

/// Readers throw an InputError that names the place in the file, and the cause.
struct Imported {
  /// A whole map takes the place of the world's ground, marks and items.
  std::optional<Recipe> start;
  /// With that, items as a world file holds them, each with its `id`.
  std::vector<Json> items;
  /// Applied after those, as by `terrane apply`.
  Json edits = Json::array();
  std::size_t edit_bytes = 0;

  /// Lines of the report, such as "789 towns".
  std::vector<std::string> taken;
  std::vector<std::string> left;

  /// Throws InputError once they are too long for one batch. A small file can come to that, by a
  /// heading or an outline that each object repeats.
  void add_edit(Json edit);
};

/// Puts a place in the file before any fault that `work` finds.
template <class Work>
void at_place(const std::string& place, const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    throw InputError("{}: {}", place, error.what());
  }
}

}  // namespace terrane
