// The biomes: one table of rules, from which come the biome layer and the map's colours.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "core/grid.hpp"

namespace terrane {

/// What a rule can ask about a place.
enum Factor : std::uint8_t {
  kTemperatureC,
  kMoisture,    ///< rain over the year's thirst: below 0.25 is desert, above 1 there is a surplus
  kHeightM,     ///< negative at sea
  kRuggedness,  ///< 0 on plains, about 1 in young ranges
  kInlandKm,
  kFactorCount
};

using Factors = std::array<Grid, kFactorCount>;

struct Limit {
  Factor factor;
  float sign;  ///< 1 for "above", -1 for "below"
  float value;
};

struct Colour {
  float red;
  float green;
  float blue;
};

/// From 0xRRGGBB, to channels from 0 to 255.
constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<float>(hex >> 16U), static_cast<float>((hex >> 8U) & 0xffU),
          static_cast<float>(hex & 0xffU)};
}

struct Biome {
  std::string_view name;
  bool marine;
  Colour colour;
  float cover;  ///< how fully its colour hides that of the rules before it
  float trees;  ///< the share of ground under crowns
  std::vector<Limit> limits;
};

/// The last rule whose limits all hold wins. A biome's id is its place in the table, from 1.
std::span<const Biome> biomes();

/// The built-in table, with a user's changes.
std::vector<Biome> biome_table(std::string_view changes);

std::string_view biome_name(int id);

/// Biome ids. `water` holds values of the water layer; lakes get 0.
ByteGrid classify_biomes(const Factors& factors, const ByteGrid& water);

}  // namespace terrane
