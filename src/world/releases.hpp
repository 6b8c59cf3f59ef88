// The terrain versions and brush revisions, and what moving a world to the newest would change.
#pragma once

#include <stdexcept>

#include "world/mark_fields.hpp"

namespace terrane {

struct Release {
  std::string_view changes;  ///< in words for the user
  ToolSet tools = 0;         ///< of a brush revision: those that act differently
};

/// Each list starts with number 1.
struct Releases {
  std::vector<Release> terrain;
  std::vector<Release> brushes;

  [[nodiscard]] int terrain_version() const { return static_cast<int>(terrain.size()); }
  [[nodiscard]] int brush_revision() const { return static_cast<int>(brushes.size()); }
  /// Whether a later revision than the mark's own changes its tool.
  [[nodiscard]] bool outdate(const Mark& mark) const;
};

const Releases& known_releases();

/// A line for each release that would change the world. Empty if it is up to date.
std::vector<std::string> pending_upgrades(const Recipe& recipe, const Releases& releases);

/// A file holds something that only a later Terrane knows.
class NewerFileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A version read from a file. Throws NewerFileError past `newest`, and InputError for nonsense.
int known_version(std::string_view what, double found, int newest);

}  // namespace terrane
