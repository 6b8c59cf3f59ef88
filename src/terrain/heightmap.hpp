// Ground that the user brings, in place of a generated shape.
#pragma once

#include <cstdint>
#include <memory>

#include "core/grid.hpp"

namespace terrane {

/// Heights without voids, stretched over the whole world. Copies share their values.
struct Heightmap {
  static constexpr float kWhite = 65535;
  static constexpr float kMostM = 30000;  ///< above or below the sea; Olympus Mons fits
  static constexpr int kMostSide = 32769;
  static constexpr std::int64_t kMostCells = 70'000'000;

  std::shared_ptr<const Grid> values;  ///< null for none
  bool in_metres = false;              ///< otherwise a picture's greys, from 0 to kWhite

  [[nodiscard]] static bool fits(double columns, double rows);
  /// Whether it has a size that fits, and every value is a number within its range.
  [[nodiscard]] bool is_sound() const;

  bool operator==(const Heightmap& other) const;
};

struct HeightScale {
  double black_m;
  double white_m;
  float curve;  ///< the power applied to a picture's land
  double sea_level_m;
};

/// Metres above sea level. Real heights heed the sea level alone.
Grid heights_m(const Heightmap& heightmap, const HeightScale& scale);

}  // namespace terrane
