// The drawings of a tileset, each about the centre of a tile 64 units across.
#pragma once

#include "chart/plants.hpp"
#include "climate/biomes.hpp"
#include "draw/figure.hpp"

namespace terrane::engines {

enum class Rise : std::uint8_t { kPlain, kHills, kMountains, kSnowyMountains };

struct Growth {
  Species species;
  int count;
  double size;
};

Line scaled(Line line, double scale, Point shift = {});

Drawing ground_of(const Biome& biome, const Line& outline, Seed seed);
/// Nothing for a biome that has no plants.
std::optional<Growth> growth_of(const Biome& biome);
Drawing plants_of(const Biome& biome, const Growth& growth, bool is_hex, Seed seed);
Drawing relief_of(Rise rise, Seed seed);
/// `land` has a bit for each of the neighbours that is land.
Drawing shore_of(unsigned land, const Line& outline, const Line& neighbours);
/// By the kind of place.
std::vector<std::pair<std::string, Drawing>> place_drawings();

}  // namespace terrane::engines
