#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace terrane {

/// The values of the water layer.
enum WaterKind : std::uint8_t { kDryLand, kSeaWater, kLakeWater, kRiverWater };

inline constexpr std::array<std::string_view, 4> kWaterNames{"land", "sea", "lake", "river"};

}  // namespace terrane
