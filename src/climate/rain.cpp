#include "climate/rain.hpp"

#include <array>

#include "core/filter.hpp"
#include "core/parallel.hpp"

namespace terrane {
namespace {

constexpr float kRefillKm = 260;          // of sea, to make up most of the missing moisture
constexpr float kDryingKm = 2300;         // of flat land, to lose most of it
constexpr float kWringingM = 3000;        // of climb, likewise
constexpr float kDoublingSlope = 0.006F;  // a climb this steep doubles the rain

struct Wind {
  int eastward;     // 1 or -1
  float southward;  // cells for each cell east or west
};

constexpr std::array<Wind, 4> kWinds{{{1, -0.55F}, {1, 0.45F}, {-1, 0.6F}, {-1, -0.5F}}};

/// The share of the year for which a wind blows: trades to 30°, westerlies to 62°, and polar
/// easterlies beyond. Westerlies lean to the pole, and the others to the equator.
float share_of_year(const Wind& wind, float latitude) {
  const float degrees = std::abs(latitude);
  const float westerly = 0.12F + 0.76F * smoothstep(23, 37, degrees) * smoothstep(74, 58, degrees);
  const float northern = smoothstep(-6, 6, latitude);
  const bool leans_as_in_the_north = (wind.southward < 0) == (wind.eastward > 0);
  return (wind.eastward > 0 ? westerly : 1 - westerly) *
         blend(0.35F, 0.65F, leans_as_in_the_north ? northern : 1 - northern);
}

/// Rain on a flat, windward coast: heavy where air rises at the equator and along the polar
/// front, and light where it sinks at the horse latitudes and the poles.
float coastal_rain_mm(float latitude) {
  const float degrees = std::abs(latitude);
  return 240 + 2500 * bump(degrees / 31) + 1000 * bump((degrees - 48) / 30);
}

/// In the subtropics, east coasts face warm currents and are humid, and west coasts are deserts.
float warm_water_gain(const Wind& wind, float latitude) {
  return 1 + (wind.eastward < 0 ? 1.1F : -0.2F) * bump((std::abs(latitude) - 29) / 17);
}

/// The rain under one wind, as a multiple of that on a flat, windward coast.
Grid sweep(const Wind& wind, const Grid& height_m, const Grid& shore_cells, float cell_km) {
  const int rows = height_m.height();
  const float step_km = cell_km * length({1, wind.southward});
  const float refill = step_km / (step_km + kRefillKm);
  const int upwind_row = wind.southward > 0 ? -1 : 1;
  const float lean = std::abs(wind.southward);
  Grid rain(height_m.width(), rows);
  std::vector<float> moisture(rows, 1);
  std::vector<float> before = moisture;
  for (int step = 0; step < height_m.width(); ++step) {
    const int x = wind.eastward > 0 ? step : height_m.width() - 1 - step;
    const int from_x = std::clamp(x - wind.eastward, 0, height_m.width() - 1);
    std::swap(moisture, before);
    for (int y = 0; y < rows; ++y) {
      const int from_y = std::clamp(y + upwind_row, 0, rows - 1);
      const float carried = blend(before[y], before[from_y], lean);
      const float climb_m =
          height_m(x, y) - blend(height_m(from_x, y), height_m(from_x, from_y), lean);
      const float lift = climb_m / (1000 * step_km * kDoublingSlope);
      rain(x, y) = carried * (lift > 0 ? 1 + lift / (1 + lift / 4) : 1 / (1 - 0.35F * lift));
      const float loss = step_km / kDryingKm + std::max(0.F, climb_m) / kWringingM;
      moisture[y] = shore_cells(x, y) < 0 ? blend(carried, 1, refill) : carried / (1 + loss);
    }
  }
  return rain;
}

}  // namespace

Grid yearly_rain_mm(const Grid& height_m, const Grid& shore_cells, const Grid& latitude,
                    float cell_km) {
  std::array<Grid, kWinds.size()> rains;
  parallel_for(kWinds.size(),
               [&](int i) { rains[i] = sweep(kWinds[i], height_m, shore_cells, cell_km); });
  const Grid rain = tabulate(height_m.width(), height_m.height(), [&](int x, int y) {
    float multiple = 0;
    for (std::size_t i = 0; i < kWinds.size(); ++i) {
      multiple += share_of_year(kWinds[i], latitude(x, y)) * rains[i](x, y) *
                  warm_water_gain(kWinds[i], latitude(x, y));
    }
    return 20 + multiple * coastal_rain_mm(latitude(x, y));
  });
  return blurred(rain, 4);  // clouds drift as they rain
}

}  // namespace terrane
