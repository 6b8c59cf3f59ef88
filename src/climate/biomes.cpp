#include "climate/biomes.hpp"

#include <optional>

#include "climate/ice.hpp"
#include "core/filter.hpp"

namespace terrane {
namespace {

constexpr Place kSea = Place::kSeabed;
constexpr Place kLand = Place::kLand;

constexpr Limit above(Factor factor, float value) { return {factor, 1, value}; }
constexpr Limit below(Factor factor, float value) { return {factor, -1, value}; }

constexpr Limit kHot = above(kTemperatureC, 19);
constexpr Limit kCold = below(kTemperatureC, 5);
constexpr Limit kTreeless = below(kSummerC, 10);

}  // namespace

std::vector<Biome> built_in_biomes() {
  // clang-format off
  std::vector<Biome> table{
    // name              where  colour         cover  trees  limits
    {"deep ocean",       kSea,  rgb(0x2f5d8a), 1,     0,     {}},
    {"ocean",            kSea,  rgb(0x5a9bc0), 1,     0,     {above(kHeightM, -2000)}},
    {"shore",            kSea,  rgb(0xa5d8d6), 1,     0,     {above(kHeightM, -25)}},
    {"temperate desert", kLand, rgb(0xe0cda4), 1,     0,     {}},
    {"steppe",           kLand, rgb(0xd2ca95), 1,     0.03F, {above(kMoisture, 0.27F)}},
    {"grassland",        kLand, rgb(0xbcc987), 1,     0.1F,  {above(kMoisture, 0.52F)}},
    {"scrubland",        kLand, rgb(0xb7b57a), 1,     0.16F, {above(kMoisture, 0.36F), above(kTemperatureC, 14.5F)}},
    {"woodland",         kLand, rgb(0xa3be7a), 1,     0.4F,  {above(kMoisture, 0.76F)}},
    {"temperate forest", kLand, rgb(0x88b06e), 1,     0.8F,  {above(kMoisture, 1.05F)}},
    {"swamp",            kLand, rgb(0x80a67c), 1,     0.5F,  {above(kMoisture, 1.35F), below(kRuggedness, 0.035F), below(kHeightM, 60)}},
    {"desert",           kLand, rgb(0xe6d0a0), 1,     0,     {kHot}},
    {"badlands",         kLand, rgb(0xd2ab80), 1,     0,     {kHot, above(kRuggedness, 0.16F)}},
    {"savanna",          kLand, rgb(0xccc684), 1,     0.08F, {kHot, above(kMoisture, 0.3F)}},
    {"tropical forest",  kLand, rgb(0x97b968), 1,     0.7F,  {kHot, above(kMoisture, 0.66F)}},
    {"rainforest",       kLand, rgb(0x6aa562), 1,     0.95F, {kHot, above(kMoisture, 1.15F)}},
    {"wetland",          kLand, rgb(0x82b486), 1,     0.2F,  {kHot, above(kMoisture, 1), below(kRuggedness, 0.03F), below(kHeightM, 25)}},
    {"mangrove",         kLand, rgb(0x4b8562), 1,     0.9F,  {kHot, above(kMoisture, 0.55F), below(kHeightM, 6), below(kInlandKm, 9)}},
    {"cold steppe",      kLand, rgb(0xbdbd96), 1,     0.01F, {kCold}},
    {"boreal forest",    kLand, rgb(0x7aa277), 1,     0.8F,  {kCold, above(kMoisture, 0.85F)}},
    {"taiga",            kLand, rgb(0x8fa987), 1,     0.45F, {below(kTemperatureC, 1), above(kMoisture, 0.85F)}},
    {"highland",         kLand, rgb(0xb9b07a), 0.45F, 0.1F,  {above(kHeightM, 1400)}},
    {"tundra",           kLand, rgb(0xb3b49c), 1,     0,     {kTreeless}},
    {"mountain",         kLand, rgb(0xab9a7e), 0.8F,  0,     {above(kHeightM, 2300)}},
    {"alpine",           kLand, rgb(0xa39d8a), 0.9F,  0,     {above(kHeightM, 1400), kTreeless}},
    {"polar desert",     kLand, rgb(0xcfcdc4), 1,     0,     {below(kSummerC, 4), below(kHeightM, 1400)}},
    {"glacier",          kLand, rgb(0xe2e9f1), 1,     0,     {below(kSummerC, kGlacierSummerC), above(kMoisture, 0.25F)}},
  };
  // clang-format on
  for (Biome& biome : table) std::ranges::sort(biome.limits);
  return table;
}

std::string_view biome_name(std::span<const Biome> table, int id) {
  return id == 0 ? kNoBiomeName : std::string_view(table[id - 1].name);
}

ByteGrid classify_biomes(std::span<const Biome> table, const Factors& factors,
                         const ByteGrid& water) {
  std::array<std::optional<Range>, kFactorCount> ranges;
  ByteGrid ids(water.width(), water.height());
  std::vector<std::uint8_t> fits(ids.width());
  // A row at a time and without branches, which the compiler turns into vectors.
  const auto lay = [&](const Biome& biome, std::uint8_t id, WaterKind kind, WaterKind other_kind) {
    std::vector<Limit> open;  // the others hold in all of the block
    for (const Limit& limit : biome.limits) {
      if (!ranges[limit.factor]) ranges[limit.factor] = range_of(factors[limit.factor]);
      const auto holds = [&](float value) { return limit.sign * (value - limit.value) > 0; };
      const auto [least, most] = *ranges[limit.factor];
      if (!holds(least) && !holds(most)) return;
      if (holds(least) != holds(most)) open.push_back(limit);
    }
    const int width = ids.width();
    for (int y = 0; y < ids.height(); ++y) {
      std::uint8_t* fit = fits.data();
      const std::uint8_t* kinds = water.row(y);
      for (int x = 0; x < width; ++x) fit[x] = kinds[x] == kind || kinds[x] == other_kind ? 1 : 0;
      for (const Limit limit : open) {
        const float* values = factors[limit.factor].row(y);
        for (int x = 0; x < width; ++x)
          fit[x] &= limit.sign * (values[x] - limit.value) > 0 ? 1 : 0;
      }
      std::uint8_t* row = ids.row(y);
      for (int x = 0; x < width; ++x) row[x] = fit[x] != 0 ? id : row[x];
    }
  };
  const auto lay_all = [&](Place place, WaterKind kind, WaterKind other_kind) {
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (table[i].place == place)
        lay(table[i], static_cast<std::uint8_t>(i + 1), kind, other_kind);
    }
  };
  lay_all(kLand, kDryLand, kRiverWater);
  lay_all(kSea, kSeaWater, kSeaWater);
  lay_all(Place::kSurface, kSeaWater, kLakeWater);
  return ids;
}

}  // namespace terrane
