// The saved worlds themselves are checked by frozen/fingerprints.cpp.
#include <gtest/gtest.h>

#include <set>

#include "world/world_file.hpp"

namespace terrane {
namespace {

std::vector<std::filesystem::path> frozen_worlds() {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator(TERRANE_SOURCE_DIR "/tests/frozen")) {
    if (entry.path().extension() == ".terrane") paths.push_back(entry.path());
  }
  return paths;
}

TEST(Frozen, WorldsUseEveryModeToolAndKindOfItem) {
  std::set<std::string> modes;
  std::set<Tool> tools;
  std::set<Kind> kinds;
  for (const std::filesystem::path& path : frozen_worlds()) {
    const WorldFile file(path);
    modes.insert(file.recipe().mode);
    for (const Mark& mark : file.recipe().marks) tools.insert(mark.tool);
    for (const ItemPointer& item : file.items().all()) kinds.insert(item->kind);
  }
  EXPECT_EQ(modes.size(), kModes.size());
  EXPECT_EQ(tools.size(), kTools.size());
  EXPECT_EQ(kinds.size(), kKindNames.size());
}

TEST(Frozen, WorldsHaveRowsInEveryTableAndASecondStart) {
  std::set<std::string_view> filled;
  double last_start_step = 0;
  for (const std::filesystem::path& path : frozen_worlds()) {
    Database database = Database::open(path);
    for (const Table& table : kTables) {
      if (database.number(fmt::format("SELECT count(*) FROM {}", table.name)) > 0)
        filled.insert(table.name);
    }
    last_start_step = std::max(last_start_step, database.number("SELECT max(step) FROM world"));
  }
  EXPECT_EQ(filled.size(), kTables.size());
  EXPECT_GT(last_start_step, 0);
}

}  // namespace
}  // namespace terrane
