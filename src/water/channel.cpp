#include "water/channel.hpp"

namespace terrane {

void fill_channel(Reach& reach, float discharge_m3s, float slope, const WaterParams& params) {
  if (rank_m3s(discharge_m3s, params) < kLeastDischargeM3s) return;
  // Rivers meander below this slope (Leopold and Wolman 1957).
  const float steepness = std::max(slope / (0.0125F * portable_pow(discharge_m3s, -0.44F)), 0.01F);
  reach.discharge_m3s = reach.bed_m3s = discharge_m3s;
  reach.rank_m3s = rank_m3s(discharge_m3s, params);
  // Width falls with about the 3/16 power of slope (Finnegan and others 2005).
  reach.width_m = params.width * usual_width_m(discharge_m3s) *
                  std::clamp(portable_pow(steepness, -0.1875F), 0.6F, 1.1F);
  reach.from_half_m = reach.to_half_m = reach.width_m / 2;
  reach.ease = smoothstep(2, 0.6F, steepness) -
               smoothstep(2.5F, 6, steepness) * smoothstep(0.3F, 4, discharge_m3s);
}

}  // namespace terrane
