#include "climate/climate.hpp"

#include "climate/rain.hpp"
#include "core/filter.hpp"
#include "core/noise.hpp"
#include "core/parallel.hpp"

namespace terrane {
namespace {

/// Far from the sea, the tropics are hotter and high latitudes colder.
float continental_shift_c(float latitude, float inland_km) {
  return inland_km / (inland_km + 250) * (3 - 7 * smoothstep(22, 62, std::abs(latitude)));
}

/// Schreiber's curve (1904), approximated: runoff is the rain that the year's thirst leaves over.
float runoff_mm(float rain_mm, float temperature_c) {
  const float dryness = (kLeastThirstMm + kThirstMmPerC * std::max(0.F, temperature_c)) / rain_mm;
  return rain_mm * (0.02F + 0.98F * portable_exp2(-1.3F * dryness));
}

}  // namespace

/// Earth's zonal means: 27 °C at the equator, 13 at 45°, -1 at 65° and -24 at the pole.
float zonal_temperature_c(float latitude, const ClimateParams& params) {
  const float squared = square(latitude);
  return params.warmth_c + 27.5F - squared * (0.0074F - 1.3e-7F * squared);
}

Climate make_climate(const Frame& frame, const Grid& height_m, const Grid& shore_cells,
                     const ClimateParams& params, Seed seed) {
  const int columns = height_m.width();
  const int rows = height_m.height();
  const auto cell_km = static_cast<float>(frame.cell_m() / 1000);

  // Weather does not follow parallels exactly.
  Grid drift(columns, rows);
  for (int octave = 0; octave < 4; ++octave) {
    add_noise(drift, Axes::of(drift.rect()), 190 >> octave, 1 / static_cast<float>(1 << octave),
              seed["drift"][octave]);
  }
  const auto span = static_cast<float>(frame.latitude(frame.bounds().north) -
                                       frame.latitude(frame.bounds().south));
  const Grid latitude = tabulate(columns, rows, [&](int x, int y) {
    return static_cast<float>(frame.latitude(frame.cell_centre(x, y).y)) +
           std::min(3.F, 0.055F * span) * drift(x, y);
  });

  Climate climate;
  climate.mean_height_m = blurred(
      tabulate(columns, rows, [&](int x, int y) { return std::max(0.F, height_m(x, y)); }), 4);
  const Grid inland_cells = blurred(shore_cells, 8);
  climate.sea_level_temperature_c = tabulate(columns, rows, [&](int x, int y) {
    return zonal_temperature_c(latitude(x, y), params) +
           continental_shift_c(latitude(x, y), std::max(0.F, inland_cells(x, y)) * cell_km);
  });
  climate.rain_mm = yearly_rain_mm(climate.mean_height_m, shore_cells, latitude, cell_km);
  climate.runoff_mm = tabulate(columns, rows, [&](int x, int y) {
    return runoff_mm(climate.rain_mm(x, y), climate.sea_level_temperature_c(x, y) -
                                                kLapseCPerM * climate.mean_height_m(x, y));
  });
  climate.vagary = Grid(columns, rows);
  add_noise(climate.vagary, Axes::of(drift.rect()), 9, 0.75F, seed["vagary"][0]);
  add_noise(climate.vagary, Axes::of(drift.rect()), 4.5, 0.55F, seed["vagary"][1]);
  return climate;
}

}  // namespace terrane
