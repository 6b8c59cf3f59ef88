#pragma once

#include "detail/tile.hpp"
#include "terrain/clay.hpp"

namespace terrane {

/// Which tiles a change to the marks can alter, where it leaves the base as it was.
class Outdated {
 public:
  Outdated(const Frame& frame, std::span<const Placed> before, std::span<const Placed> after);

  /// `shown` is for a tile as a view shows it, with the marks of finer levels.
  bool operator()(const TileKey& key, bool shown) const;

 private:
  struct Change {
    WorldRect bounds;
    int level;
  };

  [[nodiscard]] bool reaches(const Change& change, const WorldRect& rect, int level) const;

  Frame frame_;
  std::vector<Change> changes_;
};

}  // namespace terrane
