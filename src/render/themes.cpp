#include "render/themes.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "world/weather.hpp"

namespace terrane {
namespace {

using Values = std::array<Grid, 2>;

// clang-format off
constexpr auto kHeightsM = std::to_array<Stop>({
    {-500, rgb(0x68a080)}, {0, rgb(0x7db082)},    {100, rgb(0x9bc088)},  {250, rgb(0xc4d49a)},
    {500, rgb(0xe9e2a9)},  {1000, rgb(0xe6c688)}, {1500, rgb(0xd6a46e)}, {2000, rgb(0xbf8660)},
    {3000, rgb(0xa57a6c)}, {4000, rgb(0xbfb0b4)}, {6000, rgb(0xf3f1f4)}, {9000, rgb(0xffffff)}});
constexpr auto kDepthsM = std::to_array<Stop>({
    {0, rgb(0xd9eef0)},    {50, rgb(0xc2e2ec)},   {200, rgb(0xa9d3e6)},  {1000, rgb(0x8fbfdd)},
    {2000, rgb(0x77aad2)}, {4000, rgb(0x5b8fc0)}, {6000, rgb(0x406da4)}, {11000, rgb(0x27457c)}});
constexpr auto kTemperaturesC = std::to_array<Stop>({
    {-70, rgb(0xf6eef6)}, {-50, rgb(0xd9b8dc)}, {-40, rgb(0xa880c0)}, {-30, rgb(0x7466b2)},
    {-20, rgb(0x5078bc)}, {-10, rgb(0x6faad6)}, {-5, rgb(0x9ccce4)},  {0, rgb(0xd2e9ec)},
    {5, rgb(0xb9dcb4)},   {10, rgb(0xdfe8a0)},  {15, rgb(0xf7e08c)},  {20, rgb(0xf5b86c)},
    {25, rgb(0xe88a56)},  {30, rgb(0xcf5847)},  {35, rgb(0xa33445)},  {45, rgb(0x6b2440)},
    {60, rgb(0x3a1a2e)}});
constexpr auto kYearsRainMm = std::to_array<Stop>({
    {0, rgb(0xc48f5a)},    {100, rgb(0xddb57c)},  {250, rgb(0xefdca4)},  {500, rgb(0xe3e9b0)},
    {750, rgb(0xb5dba6)},  {1000, rgb(0x82c7a8)}, {1500, rgb(0x52acb4)}, {2000, rgb(0x3f8aba)},
    {3000, rgb(0x4363a8)}, {5000, rgb(0x594392)}, {10000, rgb(0x7a2f7c)}});
/// Round values for the same colours.
constexpr std::array<float, kYearsRainMm.size()> kMonthsRainMm{0, 10, 20, 40, 60, 80, 120, 180, 250, 400, 800};
// clang-format on

constexpr Colour kPlainSea = rgb(0xdde8ec);
constexpr Colour kLake = rgb(0x9cc8dc);

template <std::size_t kSize>
Scale scale_of(const std::array<Stop, kSize>& stops) {
  return {stops.begin(), stops.end()};
}

Theme elevation() {
  const auto read = [](const Survey& survey) {
    Values values{survey.ground_m(), survey.water_level_m()};
    for_each_pixel(values[0].rect(), [&](int x, int y) {
      values[1](x, y) = std::max(0.F, values[1](x, y) - values[0](x, y));
    });
    return values;
  };
  return {{"Elevation",
           {{"metres above sea level", scale_of(kHeightsM)},
            {"metres under water", scale_of(kDepthsM)}}},
          read,
          1,
          0.4F};
}

/// `measure` is one of the members of Seasons that take a season and a pixel.
template <class Measure>
Theme weather(std::string title, Bar bar, Season season, Measure measure) {
  const auto read = [season, measure](const Survey& survey) {
    const Seasons seasons(survey);
    Grid values = seasons.climate().vagary.unset_like();
    for_each_pixel(values.rect(),
                   [&](int x, int y) { values(x, y) = (seasons.*measure)(season, x, y); });
    return Values{std::move(values), {}};
  };
  bar.caption += "; paler on water";
  return {{std::move(title), {std::move(bar)}}, read, 0.6F, 0, 0.68F};
}

/// Seasons are named as in the north, which needs saying where the world reaches the south.
std::string season_name(Season season, const Frame& frame) {
  constexpr std::array kNames{"the year", "spring", "summer", "autumn", "winter"};
  return fmt::format("{}{}", frame.latitude(frame.bounds().south) < 0 ? "northern " : "",
                     kNames.at(static_cast<std::size_t>(season)));
}

Theme temperature(Season season, const Frame& frame) {
  const std::string caption = season == Season::kYear ? "°C, mean of the year"
                                                      : fmt::format("°C, mean of a month in {}",
                                                                    season_name(season, frame));
  return weather("Temperature", {caption, scale_of(kTemperaturesC)}, season,
                 &Seasons::temperature_c);
}

Theme precipitation(Season season, const Frame& frame) {
  Bar bar{"millimetres a year", scale_of(kYearsRainMm)};
  if (season != Season::kYear) {
    bar.caption = fmt::format("millimetres a month in {}", season_name(season, frame));
    for (std::size_t i = 0; i < bar.scale.size(); ++i) bar.scale[i].value = kMonthsRainMm[i];
  }
  return weather("Precipitation", std::move(bar), season, &Seasons::rain_mm);
}

Theme biome(std::span<const Biome> table) {
  Legend legend{"Biomes", {}, {{"", "lake", kLake}}};
  for (const Biome& row : table) legend.classes.push_back({"", row.name, row.colour});
  return {std::move(legend),
          [](const Survey& survey) { return Values{as_numbers(biomes_of(survey)), {}}; }, 0.5F,
          0.25F};
}

Theme koppen() {
  Legend legend{"Köppen climates", {}, std::vector<Swatch>(koppen_classes().back().id + 1)};
  legend.classes[0].colour = kPlainSea;
  for (const KoppenClass& row : koppen_classes()) {
    legend.classes[row.id] = {std::string(row.code), std::string(row.name), row.colour};
  }
  const auto read = [](const Survey& survey) {
    return Values{as_numbers(koppen_of(survey)), Grid(survey.block().width, survey.block().height)};
  };
  return {std::move(legend), read, 0.55F, 0.12F};
}

}  // namespace

Grid as_numbers(const ByteGrid& ids) {
  Grid values = Grid::unset(ids.width(), ids.height());
  for (int y = 0; y < ids.height(); ++y) std::copy_n(ids.row(y), ids.width(), values.row(y));
  return values;
}

Theme theme_of(std::string_view name, const World& world) {
  const Season season = world.base().climate.params.season;
  if (name == "elevation") return elevation();
  if (name == "temperature") return temperature(season, world.frame());
  if (name == "precipitation") return precipitation(season, world.frame());
  if (name == "biome") return biome(world.biomes());
  if (name == "koppen") return koppen();
  throw InputError("there is no layer '{}' to draw; choose from {}", name,
                   fmt::join(kThemeNames, ", "));
}

}  // namespace terrane
