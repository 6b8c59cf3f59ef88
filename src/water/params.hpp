#pragma once

namespace terrane {

struct WaterParams {
  float lake_amount = 1;
  float largest_lake_share = 0.002F;  ///< of the world's area
  float density = 1;
  float width = 1;
  float meanders = 1;
  float deltas = 1;
  float fjords = 1;
  float spring_height_m = 0;
  float spring_rain_mm = 0;

  [[nodiscard]] bool allows_spring(float height_m, float rain_mm) const {
    return (spring_height_m == 0 || height_m >= spring_height_m) && rain_mm >= spring_rain_mm;
  }
};

}  // namespace terrane
