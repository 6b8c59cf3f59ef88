#include "climate/warmth.hpp"

namespace terrane {
namespace {

constexpr float kEarthTilt = 23.4F;
constexpr float kEarthMeanC = 15;
constexpr float kEquatorC = 27;
constexpr float kPoleC = -6.3F;  // if its sea stayed open

// Snow and ice deepen the winter wherever the year is colder than this. They leave the summer
// alone.
constexpr float kSnowyC = 6;
constexpr float kSnowChillC = 11;

// Where it is colder still, ice outlasts the summer, and the sun's heat goes into melting it.
constexpr float kIcyC = -2.5F;
constexpr float kIceCapC = -5.5F;
constexpr float kIceCapDamping = 0.85F;  // of the summer's warmth above the open sea's mean

// Air takes on the seasons of the land that it crosses, and loses them again at sea.
constexpr float kLandMemoryKm = 900;
constexpr float kSeaMemoryKm = 350;
constexpr float kBarrierM = 5000;  // a climb that shuts out half of the sea's influence

// July less the yearly mean, at a pole; it falls with the sine of the latitude.
constexpr float kSeaSwingC = 5;
constexpr float kLandSwingC = 25;

constexpr float kDesertHeatC = 4;       // dry subtropical land does not cool itself by evaporation
constexpr float kPlateauCPerKm = 0.8F;  // a plateau is warmer than a peak of the same height
constexpr float kColdCurrentC = 3;      // on subtropical west coasts
constexpr float kWarmCurrentC = 11;     // on subpolar west coasts
constexpr float kWinterShare = 0.45F;   // which feel it mostly in winter

/// The yearly mean in ocean air, before currents and ice.
float open_sea_c(float latitude, const ClimateParams& params) {
  const float poleward = square(sine_of_degrees(latitude));
  const float earth_c = blend(kEquatorC, kPoleC, poleward);
  // The contrast in yearly sunlight goes with the second Legendre polynomial of the tilt's cosine.
  // Winds and currents make up for part of any change.
  const auto contrast = [](float tilt) { return 1 - 1.5F * square(sine_of_degrees(tilt)); };
  const float spread = blend(1, contrast(params.tilt_degrees) / contrast(kEarthTilt), 0.6F);
  return params.warmth_c + blend(kEarthMeanC, earth_c, spread);
}

/// What snow and ice take off a yearly mean. It levels off once they lie all year.
float snow_chill_c(float open_c) { return kSnowChillC * smoothstep(kSnowyC, kSnowyC - 16, open_c); }

/// 0 in air fresh from the ocean, and 1 in the heart of a continent.
Grid continentality(const Geography& ground, const Winds& winds) {
  const Sky& sky = ground.sky;
  const Grid beyond = sky.map([&](int x, int y) { return 0.5F * ground.land(x, y); });
  Grid sum(sky.columns(), sky.rows());
  for (std::size_t i = 0; i < kCourses.size(); ++i) {
    const Grid air = carried(sky, kCourses[i], beyond, [&](float value, const Arrival& at) {
      const float land = ground.land(at.x, at.y);
      const float gain =
          land * at.km * (1 / kLandMemoryKm) + ground.climbs_m[i](at.x, at.y) * (1 / kBarrierM);
      const float loss = (1 - land) * at.km * (1 / kSeaMemoryKm);
      return (value + gain) / (1 + gain + loss);
    });
    for_each_pixel(sum.rect(),
                   [&](int x, int y) { sum(x, y) += winds.shares[i](x, y) * air(x, y); });
  }
  return sky.softened(sum, 1);
}

}  // namespace

float july_sun(const ClimateParams& params) {
  return sine_of_degrees(params.tilt_degrees) / sine_of_degrees(kEarthTilt);
}

float zonal_temperature_c(float latitude, const ClimateParams& params) {
  const float open_c = open_sea_c(latitude, params);
  return open_c - snow_chill_c(open_c);
}

Warmth warmth_of(const Geography& ground, const Winds& winds, const ClimateParams& params) {
  const Grid inland = continentality(ground, winds);
  const float sun = july_sun(params);
  Warmth warmth{inland.unset_like(), inland.unset_like()};
  for_each_pixel(inland.rect(), [&](int x, int y) {
    const float latitude = ground.latitude(x, y);
    const float degrees = std::abs(latitude);
    const float drift_c = kWarmCurrentC * bump((degrees - 60) / 32) * ground.westness(x, y);
    const float open_c = open_sea_c(latitude, params) + drift_c -
                         kColdCurrentC * subtropical(latitude) * ground.westness(x, y) +
                         kDesertHeatC * bump((degrees - 20) / 28) * inland(x, y) +
                         kPlateauCPerKm * ground.plateau_m(x, y) / 1000;
    const float chill_c = snow_chill_c(open_c);
    // Near the equator, cloud in the wet season offsets the higher sun.
    const float clear = blend(0.4F, 1, smoothstep(5, 28, degrees));
    const float swing_c =
        clear * blend(kSeaSwingC, kLandSwingC, inland(x, y)) + chill_c - kWinterShare * drift_c;
    const float july_c = sun * sine_of_degrees(latitude) * std::max(kSeaSwingC / 2, swing_c);
    const float melting_c = kIceCapDamping *
                            smoothstep(kIcyC, kIceCapC, open_sea_c(latitude, params)) *
                            std::max(0.F, std::abs(july_c) - chill_c);
    // It comes off the summer, and leaves the winter alone.
    warmth.mean_c(x, y) = open_c - chill_c - melting_c / 2;
    warmth.swing_c(x, y) = july_c - std::copysign(melting_c / 2, july_c);
  });
  return warmth;
}

}  // namespace terrane
