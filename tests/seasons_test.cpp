// The weather of simple continents, whose answers a textbook gives.
#include <gtest/gtest.h>

#include <numeric>

#include "climate/ice.hpp"
#include "climate/koppen.hpp"
#include "core/filter.hpp"
#include "core/parallel.hpp"
#include "support.hpp"

namespace terrane {
namespace {

/// A planet of Earth's size with one continent, 100° wide, from 70°S to 70°N.
class Planet {
 public:
  explicit Planet(const ClimateParams& params = {}, double centre = 0, float plateau_m = 0) {
    const auto each = [&](const auto& value) {
      return tabulate(frame_.columns(), frame_.rows(), [&](int x, int y) {
        const WorldPoint at = frame_.cell_centre(x, y);
        return value(static_cast<float>(std::remainder(frame_.longitude(at.x) - centre, 360)),
                     static_cast<float>(frame_.latitude(at.y)));
      });
    };
    const Grid shore = each([](float east, float north) {
      return std::min(50 - std::abs(east), 70 - std::abs(north));
    });
    const Grid height = each([&](float east, float north) {
      return plateau_m * bump(east / 35) * bump((north - 33) / 14);
    });
    climate = make_climate(frame_, height, shore, params, Seed(1));
  }

  [[nodiscard]] float at(Grid Climate::* field, double north, double east) const {
    const auto [x, y] = frame_.cell_at({east / 180 * 2e7, north / 90 * 1e7});
    return (climate.*field)(x, y);
  }
  [[nodiscard]] float mean_c(double north, double east) const {
    return at(&Climate::sea_level_temperature_c, north, east);
  }
  [[nodiscard]] float swing_c(double north, double east) const {
    return at(&Climate::swing_c, north, east);
  }
  [[nodiscard]] float rain_mm(double north, double east) const {
    return at(&Climate::rain_mm, north, east);
  }
  /// July's rain over January's.
  [[nodiscard]] float july_ratio(double north, double east) const {
    return at(&Climate::july_rain, north, east) / at(&Climate::january_rain, north, east);
  }

  Climate climate;

 private:
  Frame frame_{4e7, 2e7, 90, -90, 60000};
};

TEST(Seasons, AreHarsherInlandAndTowardsThePoles) {
  const Planet planet;
  EXPECT_GT(planet.swing_c(50, 10), 2 * planet.swing_c(50, -49));
  EXPECT_GT(planet.swing_c(50, 10), 2 * planet.swing_c(15, 10));
  EXPECT_LT(planet.swing_c(45, 170), 6);
}

TEST(Seasons, AreOppositeInTheTwoHemispheres) {
  const Planet planet;
  for (const double north : {15, 35, 55}) {
    EXPECT_GT(planet.swing_c(north, 0), 0);
    EXPECT_NEAR(planet.swing_c(-north, 0), -planet.swing_c(north, 0), 2);
    EXPECT_NEAR(planet.mean_c(-north, 0), planet.mean_c(north, 0), 2);
  }
  EXPECT_GT(planet.july_ratio(12, 0), 3) << "the savanna's rain follows the sun";
  EXPECT_LT(planet.july_ratio(-12, 0), 1 / 3.F);
}

TEST(Seasons, ComeFromTheTilt) {
  const Planet upright({.tilt_degrees = 0});
  const Planet usual;
  const Planet leaning({.tilt_degrees = 40});
  EXPECT_EQ(upright.swing_c(50, 0), 0);
  EXPECT_FLOAT_EQ(upright.july_ratio(12, 0), 1);
  EXPECT_GT(leaning.swing_c(40, 0), 1.3 * usual.swing_c(40, 0));
  EXPECT_GT(leaning.mean_c(85, 0), usual.mean_c(85, 0) + 3) << "a tilted pole gets more sun";
}

TEST(Seasons, PolarIceOutlastsTheSummer) {
  const Planet planet;
  EXPECT_LT(planet.mean_c(86, 0) + planet.swing_c(86, 0), 0);
  EXPECT_GT(planet.mean_c(60, 0) + planet.swing_c(60, 0), 10) << "warm enough for trees";
}

TEST(Weather, FollowsWarmthAndWetness) {
  const Planet usual;
  EXPECT_NEAR(Planet({.warmth_c = 6}).mean_c(30, 0), usual.mean_c(30, 0) + 6, 0.01);
  EXPECT_LT(Planet({.warmth_c = -6}).mean_c(55, 0), usual.mean_c(55, 0) - 7) << "snow adds to it";
  const Planet wet({.wetness = 2});
  EXPECT_FLOAT_EQ(wet.rain_mm(45, 0), 2 * usual.rain_mm(45, 0));
  EXPECT_GT(wet.at(&Climate::runoff_mm, 45, 0), 2 * usual.at(&Climate::runoff_mm, 45, 0));
}

TEST(Weather, HasWarmAndColdCoasts) {
  const Planet planet;
  for (const double side : {1, -1}) {
    EXPECT_GT(planet.mean_c(side * 58, -49), planet.mean_c(side * 58, 49) + 6)
        << "Norway, Labrador";
    EXPECT_LT(planet.mean_c(side * 21, -49), planet.mean_c(side * 21, 49)) << "Namibia, Mozambique";
    EXPECT_LT(4 * planet.rain_mm(side * 24, -48), planet.rain_mm(side * 24, 48));
  }
  EXPECT_LT(planet.july_ratio(33, -48), 0.5) << "a Mediterranean summer";
}

TEST(Weather, IsMirroredByAWestwardSpin) {
  const Planet usual;
  const Planet reversed({.spin = Spin::kWestward});
  for (const double north : {-58, -24, 5, 24, 58}) {
    for (const double east : {-48, 0, 48}) {
      EXPECT_NEAR(reversed.mean_c(north, -east), usual.mean_c(north, east), 2);
      EXPECT_NEAR(reversed.swing_c(north, -east), usual.swing_c(north, east), 2);
      EXPECT_NEAR(reversed.rain_mm(north, -east) / usual.rain_mm(north, east), 1, 0.3);
    }
  }
}

TEST(Weather, APlateauDrawsAMonsoon) {
  const Planet flat;
  const Planet high({}, 0, 5000);
  EXPECT_GT(flat.july_ratio(28, 47), 1.5) << "east coasts have one anyway";
  EXPECT_GT(high.rain_mm(21, 0), 1.5 * flat.rain_mm(21, 0));
  EXPECT_GT(high.july_ratio(21, 0), 5);
}

TEST(Weather, WrapsRoundAPlanet) {
  const Planet middle;
  const Planet astride({}, 180);
  for (const double north : {-50, 0, 50}) {
    for (const double east : {-30, -2, 2, 30}) {
      const double moved = std::remainder(east + 180, 360);
      EXPECT_NEAR(astride.swing_c(north, moved), middle.swing_c(north, east), 1.5);
      EXPECT_NEAR(astride.rain_mm(north, moved) / middle.rain_mm(north, east), 1, 0.2);
    }
  }
}

TEST(Weather, IsFiniteAtTheEndsOfItsSettings) {
  for (const ClimateParams& params :
       {ClimateParams{50, Spin::kEastward, 25, 4}, ClimateParams{50, Spin::kEastward, -30, 0.05F},
        ClimateParams{0, Spin::kEastward, -30, 4}}) {
    const Climate climate = Planet(params, 0, 8000).climate;
    for (const Grid* grid : {&climate.sea_level_temperature_c, &climate.swing_c, &climate.july_rain,
                             &climate.runoff_mm}) {
      EXPECT_TRUE(std::isfinite(mean_over(grid->rect(), *grid)));
    }
    EXPECT_GT(range_of(climate.rain_mm).least, 0);
  }
}

TEST(Koppen, GivesTheKnownAnswers) {
  // Round figures typical of each place.
  const std::vector<std::pair<const char*, Year>> places{
      {"Af", {28, 26, 2300, 160, 240}},  // Singapore
      {"Am", {29, 20, 1600, 220, 50}},   // Miami
      {"Aw", {29, 25, 1700, 430, 1}},    // Darwin
      {"BWh", {28, 14, 25, 0, 5}},       // Cairo
      {"BSh", {34, 24, 540, 150, 0}},    // Niamey
      {"BSk", {24, -1, 400, 55, 10}},    // Denver
      {"Csa", {25, 8, 800, 20, 80}},     // Rome
      {"Cwa", {29, 16, 2400, 380, 30}},  // Hong Kong
      {"Cfa", {27, 5, 1500, 150, 50}},   // Tokyo
      {"Cfb", {18, 5, 600, 45, 55}},     // London
      {"Dwa", {23, -18, 530, 140, 4}},   // Harbin
      {"Dfb", {19, -7, 700, 85, 50}},    // Moscow
      {"Dfc", {13, -10, 480, 70, 30}},   // Murmansk
      {"ET", {7, -8, 750, 80, 40}},      // Nuuk
      {"EF", {-32, -68, 20, 1, 2}},      // Vostok
  };
  for (const auto& [code, year] : places) EXPECT_EQ(koppen_class(year).code, code);
  for (const KoppenClass& row : koppen_classes()) EXPECT_EQ(row.id / 10, row.code[0] - 'A' + 1);
}

TEST(Ice, ComesWithTheSeasonAndFirstToStillWater) {
  const auto frozen = [](WaterKind kind, Season season, float mean_c, float swing_c) {
    return Freezing(kind, season).frost_c(mean_c, swing_c) > 0;
  };
  EXPECT_TRUE(frozen(kLakeWater, Season::kWinter, 8, 10));
  EXPECT_FALSE(frozen(kRiverWater, Season::kWinter, 8, 10));
  EXPECT_TRUE(frozen(kRiverWater, Season::kWinter, 6, 10));
  EXPECT_FALSE(frozen(kSeaWater, Season::kWinter, 6, 10));
  EXPECT_TRUE(frozen(kLakeWater, Season::kSummer, 8, -10)) << "July in the south";
  EXPECT_TRUE(frozen(kLakeWater, Season::kSpring, 0, 12));
  EXPECT_FALSE(frozen(kLakeWater, Season::kAutumn, 0, 12));
  EXPECT_FALSE(frozen(kSeaWater, Season::kYear, -8, 12));
  EXPECT_TRUE(frozen(kSeaWater, Season::kYear, -15, 12));
}

TEST(Ice, WhitensTheWinterMapAndChangesNoLayer) {
  const World summer(
      recipe_of("frost", {"latitude.south=55", "latitude.north=72", "climate.season=summer"}));
  const World winter(
      recipe_of("frost", {"latitude.south=55", "latitude.north=72", "climate.season=winter"}));
  const View view = whole_view(summer, 200);
  const auto brightness = [&](const World& world) {
    const std::vector<std::uint8_t> bytes = picture_of(world, view);
    return std::accumulate(bytes.begin(), bytes.end(), 0.0) / static_cast<double>(bytes.size());
  };
  EXPECT_GT(brightness(winter), brightness(summer) + 25);
  for (const char* layer : {"elevation", "temperature", "biome", "koppen"}) {
    EXPECT_EQ(count_differences(layer_of(summer, view, layer), layer_of(winter, view, layer)), 0);
  }
}

}  // namespace
}  // namespace terrane
