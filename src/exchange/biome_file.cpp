#include "exchange/biome_file.hpp"

#include <fstream>

#include "climate/biomes.hpp"
#include "core/error.hpp"

namespace terrane {

std::string read_biome_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw InputError("cannot open {}; `terrane biomes` prints such a file", path.string());
  std::string text(kMostBiomeBytes + 1, '\0');  // enough to tell that it is too long
  file.read(text.data(), std::ssize(text));
  if (file.bad()) throw InputError("{} cannot be read as a file", path.string());
  text.resize(file.gcount());
  if (text.empty()) throw InputError("{} is empty, but must list biomes", path.string());
  try {
    biome_table(text);
  } catch (const InputError& error) {
    throw InputError("{}: {}", path.string(), error.what());
  }
  return text;
}

}  // namespace terrane
