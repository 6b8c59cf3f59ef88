#pragma once

#include <filesystem>
#include <string>

namespace terrane {

/// The text of a user's file of biomes. Throws InputError unless `biome_table` accepts it.
std::string read_biome_file(const std::filesystem::path& path);

}  // namespace terrane
