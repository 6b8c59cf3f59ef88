// Users' own biomes.
#include "climate/biomes.hpp"

#include <gmock/gmock.h>

#include "core/error.hpp"
#include "support.hpp"

namespace terrane {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr const char* kThreePlaces = R"([
  {"name": "Ash", "colour": "#ff0000", "rules": {"height_m": {"above": 500}}},
  {"name": "Kelp", "place": "seabed", "color": "#00ff00", "rules": {"height_m": {"above": -150}}},
  {"name": "Weed", "place": "surface", "colour": "#ffff00", "rules": {"temperature_c": {"above": 20}}}])";

TEST(BiomeTable, ComesBackFromItsOwnJson) {
  for (const char* changes : {"", kThreePlaces}) {
    const std::vector<Biome> table = biome_table(changes);
    EXPECT_TRUE(biome_table(biomes_json(table)) == table);
  }
}

TEST(BiomeTable, ChangesOnlyWhatIsGiven) {
  std::vector<Biome> expected = built_in_biomes();
  std::ranges::find(expected, "desert", &Biome::name)->colour = rgb(0x102030);
  std::ranges::find(expected, "steppe", &Biome::name)->limits = {{kMoisture, 1, 0.1F}};
  EXPECT_TRUE(biome_table("\xef\xbb\xbf"
                          R"({"biomes": [{"name": " Desert", "colour": "#102030"},
      {"name": "steppe", "rules": {"moisture": {"above": 0.1}}}]})") == expected);
}

TEST(BiomeTable, NamesTheFault) {
  const auto steppe = [](const char* rest) {
    return fmt::format(R"([{{"name": "steppe", {}}}])", rest);
  };
  std::string many = "[";
  for (int i = 0; i < 229; ++i)
    many += fmt::format(R"({{"name": "b{}", "colour": "#000000", "rules": {{}}}},)", i);
  many.back() = ']';
  const std::vector<std::pair<std::string, const char*>> faults{
      {"[{", "not JSON"},
      {"[\"\xff\"]", "not JSON in UTF-8"},
      {"7", "must be one list"},
      {"[{}]", "biome 1 needs a name"},
      {std::string(50000, '[') + std::string(50000, ']'), "biome 1 needs a name"},
      {R"([{"name": "a\nb"}])", "on one line"},
      {R"([{"name": "moor"}])", "'moor' is not built in"},
      {R"([{"name": "taiga"}, {"name": "Taiga"}])", "listed twice"},
      {R"([{"name": "deep ocean", "rules": {"height_m": {"below": 0}}}])", "takes no rules"},
      {steppe(R"("colour": "red")"), "the colour is \"red\""},
      {steppe(R"("cover": 2)"), "cover is 2"},
      {steppe(R"("place": "seabed")"), "its place stays 'land'"},
      {steppe(R"("hue": 1)"), "\"hue\" is not a key"},
      {steppe(R"("rules": {"wind": {"above": 1}})"), "\"wind\" is not a rule"},
      {steppe(R"("rules": {"rain_mm": {"above": 9, "below": 3}})"), "both above 9 and below 3"},
      {many, "at most 228"},
      {std::string(kMostBiomeBytes + 1, ' '), "more than the limit"}};
  for (const auto& fault : faults) {
    EXPECT_THAT([&] { biome_table(fault.first); },
                ThrowsMessage<InputError>(HasSubstr(fault.second)));
  }
}

TEST(OwnBiomes, KeepToTheirPlacesAndShowOnTheMap) {
  Recipe recipe = recipe_of("places");
  const World plain(recipe);
  recipe.biomes = kThreePlaces;
  const World world(recipe);
  const View view = whole_view(world, 300);
  const Grid ids = layer_of(world, view, "biome");
  const Grid water = layer_of(world, view, "water");
  const std::vector<std::uint8_t> before = picture_of(plain, view);
  const std::vector<std::uint8_t> after = picture_of(world, view);
  std::array<int, 3> pixels{};
  std::array<int, 3> blue_lost{};  // none of the three colours has any
  for_each_pixel(ids.rect(), [&](int x, int y) {
    const int own = static_cast<int>(ids(x, y)) - kBuiltInBiomes - 1;
    if (own < 0) return;
    const WaterKind kind = kind_at(water, x, y);
    ASSERT_EQ(own == 0, kind == kDryLand || kind == kRiverWater);
    ASSERT_TRUE(own != 1 || kind == kSeaWater);
    ++pixels.at(own);
    blue_lost.at(own) +=
        before[3 * (y * ids.width() + x) + 2] - after[3 * (y * ids.width() + x) + 2];
  });
  for (int own = 0; own < 3; ++own) {
    EXPECT_GT(pixels.at(own), 100) << own;
    EXPECT_GT(blue_lost.at(own), 50 * pixels.at(own)) << own;
  }
}

TEST(OwnBiomes, JitterRoughensBorders) {
  const auto borders = [](const char* jitter) {
    const World world(recipe_of("ragged", {jitter}));
    const Grid ids = layer_of(world, whole_view(world, 400), "biome");
    return count_differences(ids, ids.window({1, 0, ids.width(), ids.height()}));
  };
  EXPECT_GT(borders("biomes.jitter=3"), 1.05 * borders("biomes.jitter=0"));
}

}  // namespace
}  // namespace terrane
