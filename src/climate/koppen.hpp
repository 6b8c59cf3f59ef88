// Köppen's climates, with the limits of Kottek and others (2006).
#pragma once

#include <span>

#include "climate/biomes.hpp"

namespace terrane {

/// A place's year. Summer and winter are its own warmest and coldest months.
struct Year {
  float summer_c;
  float winter_c;
  float rain_mm;
  float summer_rain_mm;  ///< in that one month
  float winter_rain_mm;
};

struct KoppenClass {
  std::uint8_t id;  ///< 10 × its group, from A = 1 to E = 5, plus its subtype
  std::string_view code;
  std::string_view name;
  Colour colour;
};

/// In the order of their ids.
std::span<const KoppenClass> koppen_classes();

std::uint8_t koppen_id(const Year& year);
const KoppenClass& koppen_class(const Year& year);

}  // namespace terrane
