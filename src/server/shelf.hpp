#pragma once

#include <list>

#include "exchange/heightmap_file.hpp"
#include "server/open_world.hpp"

namespace terrane {

/// The worlds folder. Requests name a world, and only this turns a name into a path.
class Shelf {
 public:
  struct Entry {
    std::string name;
    std::int64_t modified_s;  ///< since 1970
  };

  explicit Shelf(const std::filesystem::path& folder);

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  /// Stands for the folder's path, in digits that a header can carry.
  [[nodiscard]] std::string id() const { return std::to_string(Seed()[folder_.string()].bits()); }
  /// The newest first.
  [[nodiscard]] std::vector<Entry> worlds() const;

  /// These throw a Refusal for a world that is missing, or is there already.
  [[nodiscard]] std::filesystem::path path_of(const std::string& name) const;
  [[nodiscard]] std::filesystem::path new_path_of(const std::string& name) const;

  /// The few that were used last stay open.
  std::shared_ptr<OpenWorld> open(const std::string& name);

  /// One uploaded heightmap waits here for a world to be made of it. Returns its number.
  int hold(HeightmapFile heightmap);
  HeightmapFile held(int number);

 private:
  [[nodiscard]] std::filesystem::path checked(const std::string& name) const;

  std::filesystem::path folder_;
  std::mutex mutex_;
  std::list<std::pair<std::string, std::shared_ptr<OpenWorld>>> open_;
  HeightmapFile heightmap_;
  int uploads_ = 0;
};

}  // namespace terrane
