#include "climate/rain.hpp"

namespace terrane {
namespace {

// Humidity is 1 in air that has crossed an ocean. Each length changes it by a factor of e.
constexpr float kRefillKm = 1000;     // of sea
constexpr float kDryingKm = 24000;    // of flat land, where plants give most of the rain back
constexpr float kRecycledKm = 3600;   // of the same land, which moistens air that is drier than it
constexpr float kSinkingKm = 2850;    // of land under the sinking air of the highs
constexpr float kWringingM = 4000;    // of climb
constexpr float kBeyondLand = 0.85F;  // the humidity of air that enters the world over land

/// Rain from ocean air at 25 °C, in mm a year, and where it falls, in degrees.
struct Belt {
  float mm;
  float latitude;
  float reach;
};
constexpr Belt kRising{6000, 0, 18.5F};  // where the trades meet
constexpr Belt kStorms{1850, 48, 18};    // along the polar front
constexpr Belt kMonsoon{4300, 29, 19};   // in summer, on the east side of a continent
constexpr float kShowersMm = 320;        // anywhere

constexpr float kDoublingC = 23;       // warmer air holds more water
constexpr float kPolewardGain = 0.9F;  // air cools and rains as it leaves the tropics

Grid humidity_along(const Geography& ground, const Grid& sinking, std::size_t course) {
  const Sky& sky = ground.sky;
  Grid beyond = sky.map([&](int x, int y) { return blend(1, kBeyondLand, ground.land(x, y)); });
  return carried(sky, kCourses[course], std::move(beyond), [&](float humidity, const Arrival& at) {
    const float land = ground.land(at.x, at.y);
    const float sunk = sinking(at.x, at.y);
    const float gain = at.km * blend(1 / kRefillKm, (1 - sunk) * (1 / kRecycledKm), land);
    const float loss = at.km * land * blend(1 / kDryingKm, 1 / kSinkingKm, sunk) +
                       ground.climbs_m[course](at.x, at.y) * (1 / kWringingM);
    return (humidity + gain) / (1 + gain + loss);
  });
}

/// The rain that fully humid air would give.
float ocean_air_rain_mm(float latitude, float belt, float westness, float air_c, float sun) {
  const float summer = saturate(0.5F + 0.5F * sun * std::clamp(latitude / 10, -1.F, 1.F));
  const float rising = kRising.mm * bump((std::abs(belt) - kRising.latitude) / kRising.reach);
  const float from_storms = std::abs(belt) - kStorms.latitude;
  // Storms thin out more slowly towards the pole than towards the highs.
  const float storms = kStorms.mm * bump(from_storms / (from_storms > 0 ? 60 : kStorms.reach));
  // Winter brings half as much, and the open ocean gets a fifth.
  const float monsoon = kMonsoon.mm *
                        bump((std::abs(latitude) - kMonsoon.latitude) / kMonsoon.reach) *
                        blend(0.5F, 1, summer) * saturate(0.22F - westness);
  // Cold currents keep the air of subtropical west coasts from rising.
  const float doublings = (std::min(air_c, 28.F) - 25) / kDoublingC - subtropical(belt) * westness;
  return (kShowersMm + rising + storms + monsoon) * portable_exp2(doublings);
}

}  // namespace

Rain rain_of(const Geography& ground, const Winds& winds, const Grid& air_c, float sun) {
  const Sky& sky = ground.sky;
  const Grid sinking =
      sky.map([&](int x, int y) { return subtropical(winds.belt_latitude(x, y)); });
  const Grid poleward_gain = sky.map([&](int x, int y) {
    return kPolewardGain * std::clamp(ground.latitude(x, y) / 20, -1.F, 1.F);
  });
  const Grid none(sky.columns(), sky.rows());
  Rain rain{none, none, none};
  for (std::size_t i = 0; i < kCourses.size(); ++i) {
    const Grid humidity = humidity_along(ground, sinking, i);
    const Vec2 course = direction(kCourses[i]);
    for_each_pixel(none.rect(), [&](int x, int y) {
      // Rain fails sooner than humidity does, as dry air must rise further to make a cloud.
      const float wet = winds.shares[i](x, y) * square(square(humidity(x, y))) *
                        (1 - poleward_gain(x, y) * course.y);
      rain.mm(x, y) += wet;
      rain.eastward(x, y) += wet * course.x;
      rain.southward(x, y) += wet * course.y;
    });
  }
  for_each_pixel(none.rect(), [&](int x, int y) {
    rain.eastward(x, y) /= rain.mm(x, y) + 1e-6F;
    rain.southward(x, y) /= rain.mm(x, y) + 1e-6F;
    rain.mm(x, y) *= ocean_air_rain_mm(ground.latitude(x, y), winds.belt_latitude(x, y),
                                       ground.westness(x, y), air_c(x, y), sun);
  });
  rain.mm = sky.softened(rain.mm, 1);  // clouds drift as they rain
  return rain;
}

}  // namespace terrane
