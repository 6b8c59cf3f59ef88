#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/settings.hpp"
#include "terrain/heightmap.hpp"
#include "terrain/marks.hpp"
#include "terrain/masks.hpp"

namespace terrane {

/// The newest generator. A world keeps the version that it was made with.
constexpr int kTerrainVersion = 1;

/// The ways to start a world.
constexpr std::array<std::string_view, 5> kModes{"tectonic", "noise", "guided", "flat",
                                                 "heightmap"};

/// All that a world is computed from.
struct Recipe {
  std::string seed;
  std::string mode = "tectonic";
  double width_m = 4e6;
  double height_m = 2.4e6;
  Settings settings;
  std::string biomes;       ///< the owner's changes to the table of biomes, as JSON; empty for none
  std::vector<Mask> masks;  ///< the land of a guided world; with none, the seed gives a map
  Heightmap heightmap;      ///< in the mode of that name
  std::vector<Mark> marks;  ///< in the order that they were made
  int terrain_version = kTerrainVersion;

  /// Takes a size such as "4000x2400km".
  void set_size(std::string_view text);
  /// Throws InputError unless a world can be made from it.
  void check() const;

  bool operator==(const Recipe&) const = default;
};

}  // namespace terrane
