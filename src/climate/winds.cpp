#include "climate/winds.hpp"

namespace terrane {
namespace {

// How far the belts follow Earth's sun, in degrees. A plateau heats the air from its middle, and so
// draws them further: a monsoon.
constexpr float kSeaShift = 4.5F;
constexpr float kPlateauShiftPerKm = 11;
constexpr float kHighsLatitude = 19.5F;
constexpr float kHighsReach = 12;

// A wind of strength 1 hardly ever blows the other way, and one of 0 comes from all sides alike.
constexpr float kTrades = 2;
constexpr float kTradesInflow = 0.3F;  // towards the belt of rising air
constexpr float kWesterlies = 1.3F;
constexpr float kOntoLand = 2.3F;     // in summer, and off it in winter
constexpr float kMonsoonTurn = 1.3F;  // trades that cross the equator turn to blow from the west

Vec2 mean_wind(const Geography& ground, float sun, float belt, int x, int y) {
  const float latitude = ground.latitude(x, y);
  const float hemisphere = std::clamp(latitude / 10, -1.F, 1.F);
  const float trades = smoothstep(34, 20, std::abs(belt));
  const float westerlies = bump((std::abs(belt) - 48) / 24);
  const float polar = 0.4F * smoothstep(66, 78, std::abs(belt));
  const float side = std::clamp(belt / 6, -1.F, 1.F);
  const float crossed = std::max(0.F, -side * hemisphere);
  const float eastward =
      kWesterlies * westerlies - polar + trades * blend(-kTrades, kMonsoonTurn, crossed);
  const Vec2 belts{ground.spin * eastward, kTradesInflow * trades * side};
  return belts + gradient(ground.sky, ground.landmass, x, y) * (kOntoLand * sun * hemisphere);
}

}  // namespace

float subtropical(float latitude) {
  return bump((std::abs(latitude) - kHighsLatitude) / kHighsReach);
}

Winds winds_of(const Geography& ground, float sun) {
  Winds winds;
  winds.belt_latitude = ground.sky.map([&](int x, int y) {
    const float latitude = ground.latitude(x, y);
    const float heated = kPlateauShiftPerKm * std::min(2.F, ground.plateau_m(x, y) / 1000);
    return latitude - sun * (kSeaShift + heated * smoothstep(55, 15, std::abs(latitude)));
  });
  for (Grid& share : winds.shares) share = ground.land.unset_like();
  for_each_pixel(ground.land.rect(), [&](int x, int y) {
    const Vec2 wind = mean_wind(ground, sun, winds.belt_latitude(x, y), x, y);
    std::array<float, kCourses.size()> weights{};
    float total = 0;
    for (std::size_t i = 0; i < weights.size(); ++i) {
      total += weights[i] = 0.02F + square(std::max(0.F, 1 + dot(wind, kCourses[i])));
    }
    for (std::size_t i = 0; i < weights.size(); ++i) winds.shares[i](x, y) = weights[i] / total;
  });
  return winds;
}

}  // namespace terrane
