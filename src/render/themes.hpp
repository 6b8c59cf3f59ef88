// The layers that can be drawn as maps: what each reads, and its colours and words.
#pragma once

#include <functional>

#include "render/legend.hpp"
#include "world/survey.hpp"

namespace terrane {

constexpr std::array<std::string_view, 5> kThemeNames{"elevation", "temperature", "precipitation",
                                                      "biome", "koppen"};

struct Theme {
  /// In full. Its classes are indexed by value, and one without a name is left out of legends. A
  /// second bar is for seas and lakes.
  Legend legend;
  /// The values on land, and on seas and lakes. Left empty, the second are as the first.
  std::function<std::array<Grid, 2>(const Survey&)> read;
  float land_relief;  ///< how strongly the relief shows, about 1
  float seabed_relief;
  float water_veil = 0;  ///< how far seas and lakes are paled, so that the land stands out
};

Grid as_numbers(const ByteGrid& ids);

/// Throws InputError for a name that is not one of kThemeNames.
Theme theme_of(std::string_view name, const World& world);

}  // namespace terrane
