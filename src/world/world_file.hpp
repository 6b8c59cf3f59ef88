// The world file: a recipe in SQLite. docs/world-file.md describes it.
#pragma once

#include <filesystem>

#include "world/recipe.hpp"

namespace terrane {

constexpr int kFormatVersion = 1;

/// Throws InputError if a file is in the way, unless `replace` is set.
void save_new_world(const std::filesystem::path& path, const Recipe& recipe, bool replace);

/// Throws InputError for a file that is missing, damaged, not a world, or from a newer release.
Recipe load_world(const std::filesystem::path& path);

}  // namespace terrane
