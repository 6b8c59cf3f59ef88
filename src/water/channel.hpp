// The form that a channel takes from its discharge and slope.
#pragma once

#include "water/params.hpp"
#include "water/reach.hpp"

namespace terrane {

/// Leopold and Maddock's law (1953), with Moody and Troutman's world-wide factor (2002).
inline float usual_width_m(float discharge_m3s) { return 7.2F * std::sqrt(discharge_m3s); }

/// The discharge by which views pick a river.
inline float rank_m3s(float discharge_m3s, const WaterParams& params) {
  return discharge_m3s * params.density * params.density;
}

/// The least discharge that shows.
inline float least_m3s(const WaterParams& params) {
  return 1.001F * kLeastDischargeM3s / (params.density * params.density);
}

/// Changes the water in a wet reach, and leaves its channel as it is.
inline void set_flow(Reach& reach, float discharge_m3s, const WaterParams& params) {
  if (!reach.wet()) return;
  reach.discharge_m3s = std::max(discharge_m3s, least_m3s(params));
  reach.rank_m3s = rank_m3s(reach.discharge_m3s, params);
}

/// Gives a reach its water: wide and at ease on a gentle slope, narrow in a gorge on a steep one.
/// Too little water leaves it dry.
void fill_channel(Reach& reach, float discharge_m3s, float slope, const WaterParams& params);

}  // namespace terrane
