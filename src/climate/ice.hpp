// When water freezes and snow lies.
#pragma once

#include "climate/climate.hpp"
#include "core/water_kind.hpp"

namespace terrane {

/// Snow outlasts a summer whose warmest month is colder than this.
constexpr float kGlacierSummerC = 3;

/// The rule for one kind of surface in one season.
struct Freezing {
  float lasting_c;  ///< it never thaws if the warmest month is colder
  float freezing_c;
  float phase;  ///< the share of the swing to July that it has felt by this season

  constexpr Freezing(WaterKind kind, Season season)
      : lasting_c(kind == kSeaWater ? 1 : kGlacierSummerC),
        freezing_c(season == Season::kYear ? -1000 : kFreezingC.at(kind)),
        phase(kPhases.at(static_cast<std::size_t>(season))) {}

  /// The degrees by which a place is cold enough: it is frozen above 0.
  [[nodiscard]] float frost_c(float mean_c, float swing_c) const {
    return std::max(lasting_c - mean_c - std::abs(swing_c), freezing_c - mean_c - phase * swing_c);
  }

 private:
  /// By WaterKind. Salt, depth and current all delay the ice.
  static constexpr std::array<float, 4> kFreezingC{0, -5, -1.5F, -2.5F};
  /// By Season. Ice lags the sun, so there is more in spring than in autumn.
  static constexpr std::array<float, 5> kPhases{0, -0.3F, 1, 0.3F, -1};
};

}  // namespace terrane
