#include "exchange/layers.hpp"

#include <bit>
#include <cstring>
#include <limits>

#include "core/water_kind.hpp"
#include "world/weather.hpp"

namespace terrane {
namespace {

/// `make` turns a survey into a grid of floats or of bytes.
template <class Cell, class Make>
Raster raster_of(Cell blank, Make make) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Cell)>>(blank);
  return {{bytes.begin(), bytes.end()}, [make](const Survey& survey, const PixelTarget& target) {
            const GridOf<Cell> grid = make(survey);
            for (int y = 0; y < grid.height(); ++y)
              std::memcpy(target.row(y), grid.row(y), grid.width() * sizeof(Cell));
          }};
}

std::vector<LayerClass> water_classes() {
  constexpr std::array kColours{rgb(0xe6dfc4), rgb(0x5a9bc0), rgb(0x7db8d4), rgb(0x2f6fa8)};
  std::vector<LayerClass> classes(kWaterNames.size());
  for (std::size_t i = 0; i < classes.size(); ++i) classes[i] = {kWaterNames[i], kColours[i]};
  return classes;
}

std::vector<LayerClass> biome_classes() {
  std::vector<LayerClass> classes{{biome_name(0), water_classes()[kLakeWater].colour}};
  for (const Biome& biome : biomes()) classes.push_back({biome.name, biome.colour});
  return classes;
}

}  // namespace

std::span<const RasterLayer> raster_layers() {
  constexpr float kNoNumber = std::numeric_limits<float>::quiet_NaN();
  static const std::vector<RasterLayer> kLayers{
      {"elevation", "m", {}, raster_of(kNoNumber, [](const Survey& at) { return at.ground_m(); })},
      {"water", "", water_classes(),
       raster_of(kNoClass, [](const Survey& at) { return at.water(); })},
      {"temperature",
       "degC",
       {},
       raster_of(
           kNoNumber,
           [](const Survey& at) { return climate_of(at, at.ground_m()).factors[kTemperatureC]; })},
      {"precipitation",
       "mm/year",
       {},
       raster_of(kNoNumber,
                 [](const Survey& at) { return climate_of(at, at.ground_m()).rain_mm; })},
      {"biome", "", biome_classes(),
       raster_of(kNoClass, [](const Survey& at) { return biomes_of(at); })},
  };
  return kLayers;
}

}  // namespace terrane
