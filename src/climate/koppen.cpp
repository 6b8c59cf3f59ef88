#include "climate/koppen.hpp"

#include <numbers>

namespace terrane {
namespace {

// The hues are the customary ones, softened so that relief shows through them.
constexpr auto kClasses = std::to_array<KoppenClass>({
    {11, "Af", "tropical rainforest", rgb(0x3559b8)},
    {12, "Am", "tropical monsoon", rgb(0x4a86d8)},
    {13, "Aw", "savanna, dry winter", rgb(0x7db4ea)},
    {14, "As", "savanna, dry summer", rgb(0xa5cdf0)},
    {21, "BWh", "hot desert", rgb(0xdd5a48)},
    {22, "BWk", "cold desert", rgb(0xf0a39a)},
    {23, "BSh", "hot steppe", rgb(0xeda446)},
    {24, "BSk", "cold steppe", rgb(0xf5d38a)},
    {31, "Csa", "Mediterranean, hot summer", rgb(0xf0e65a)},
    {32, "Csb", "Mediterranean, warm summer", rgb(0xc6c247)},
    {33, "Csc", "Mediterranean, cool summer", rgb(0x99983c)},
    {34, "Cwa", "subtropical, dry winter", rgb(0xa8e6a6)},
    {35, "Cwb", "highland, dry winter", rgb(0x72bd80)},
    {36, "Cwc", "cool highland, dry winter", rgb(0x478f5c)},
    {37, "Cfa", "humid subtropical", rgb(0xc3e574)},
    {38, "Cfb", "oceanic", rgb(0x7fcb5b)},
    {39, "Cfc", "subpolar oceanic", rgb(0x4ba23f)},
    {41, "Dsa", "continental, dry hot summer", rgb(0xe58ad8)},
    {42, "Dsb", "continental, dry warm summer", rgb(0xc062bb)},
    {43, "Dsc", "subarctic, dry summer", rgb(0x934f96)},
    {44, "Dwa", "hot continental, dry winter", rgb(0xb9b4f0)},
    {45, "Dwb", "warm continental, dry winter", rgb(0x8a87d6)},
    {46, "Dwc", "subarctic, dry winter", rgb(0x635bad)},
    {47, "Dfa", "continental, hot summer", rgb(0x7fe0dc)},
    {48, "Dfb", "continental, warm summer", rgb(0x55b9cf)},
    {49, "Dfc", "subarctic", rgb(0x31878c)},
    {51, "ET", "tundra", rgb(0xb6b5b2)},
    {52, "EF", "ice cap", rgb(0xeceff3)},
});

/// Rain that falls in the heat counts for less.
float arid_below_mm(const Year& year, float mean_c) {
  // Of a sine wave through the two months, the part in the warmer half of the year.
  const float summer_share = 0.5F + 6 * (year.summer_rain_mm - year.winter_rain_mm) /
                                        (std::numbers::pi_v<float> * year.rain_mm);
  return 20 * mean_c + (summer_share > 1.F / 3 ? 140.F : 0) + (summer_share > 2.F / 3 ? 140.F : 0);
}

std::uint8_t tropical(const Year& year) {
  const float equinox_mm = year.rain_mm / 6 - (year.summer_rain_mm + year.winter_rain_mm) / 2;
  const float driest_mm = std::min({year.summer_rain_mm, year.winter_rain_mm, equinox_mm});
  if (driest_mm >= 60) return 11;
  if (year.rain_mm >= 25 * (100 - driest_mm)) return 12;
  return year.winter_rain_mm <= year.summer_rain_mm ? 13 : 14;
}

std::uint8_t seasonal(const Year& year, float mean_c) {
  const bool dry_summer = year.summer_rain_mm < 40 && year.winter_rain_mm > 3 * year.summer_rain_mm;
  const bool dry_winter = year.summer_rain_mm > 10 * year.winter_rain_mm;
  // On a sine wave, the fourth warmest month is about this far from the mean to the warmest.
  const bool four_warm_months = blend(mean_c, year.summer_c, 0.6F) >= 10;
  const int rain = dry_summer ? 0 : (dry_winter ? 3 : 6);
  const int heat = year.summer_c >= 22 ? 1 : (four_warm_months ? 2 : 3);
  return (year.winter_c > -3 ? 30 : 40) + rain + heat;
}

}  // namespace

std::span<const KoppenClass> koppen_classes() { return kClasses; }

std::uint8_t koppen_id(const Year& year) {
  if (year.summer_c < 10) return year.summer_c < 0 ? 52 : 51;
  const float mean_c = (year.summer_c + year.winter_c) / 2;
  const float arid_mm = arid_below_mm(year, mean_c);
  if (year.rain_mm < arid_mm) return (year.rain_mm < arid_mm / 2 ? 21 : 23) + (mean_c < 18 ? 1 : 0);
  return year.winter_c >= 18 ? tropical(year) : seasonal(year, mean_c);
}

const KoppenClass& koppen_class(const Year& year) {
  return *std::ranges::find(kClasses, koppen_id(year), &KoppenClass::id);
}

}  // namespace terrane
