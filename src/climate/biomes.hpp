// The biomes: one table of rules, from which come the biome layer and the map's colours.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/grid.hpp"

namespace terrane {

/// What a rule can ask about a place.
enum Factor : std::uint8_t {
  kTemperatureC,  ///< the yearly mean
  kSummerC,       ///< the warmest month
  kWinterC,       ///< the coldest
  kRainMm,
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
  auto operator<=>(const Limit&) const = default;
};

struct Colour {
  float red;
  float green;
  float blue;
  bool operator==(const Colour&) const = default;
};

/// From 0xRRGGBB, to channels from 0 to 255.
constexpr Colour rgb(std::uint32_t hex) {
  return {static_cast<float>(hex >> 16U), static_cast<float>((hex >> 8U) & 0xffU),
          static_cast<float>(hex & 0xffU)};
}

/// The surface is that of seas and lakes, and hides the seabed.
enum class Place : std::uint8_t { kLand, kSeabed, kSurface };
inline constexpr std::array<std::string_view, 3> kPlaceNames{"land", "seabed", "surface"};

struct Biome {
  std::string name;
  Place place;
  Colour colour;
  float cover;                ///< how fully its colour hides that of the rules before it
  float trees;                ///< the share of ground under crowns
  std::vector<Limit> limits;  ///< sorted
  bool operator==(const Biome&) const = default;
};

/// Every table starts with these, and a user's own follow.
constexpr int kBuiltInBiomes = 26;
constexpr std::string_view kNoBiomeName = "none";

/// In a table, the last rule whose limits all hold wins. A biome's id is its place there, from 1.
std::vector<Biome> built_in_biomes();

constexpr std::size_t kMostBiomeBytes = 1 << 20U;

/// The built-in table with a user's changes, which are JSON or empty. Throws InputError.
std::vector<Biome> biome_table(std::string_view changes);

/// A table in the form that `biome_table` reads.
std::string biomes_json(std::span<const Biome> table);

std::string_view biome_name(std::span<const Biome> table, int id);

/// Biome ids. `water` holds values of the water layer; a lake with nothing on its surface gets 0.
ByteGrid classify_biomes(std::span<const Biome> table, const Factors& factors,
                         const ByteGrid& water);

}  // namespace terrane
