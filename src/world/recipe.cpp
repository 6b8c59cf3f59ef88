#include "world/recipe.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace terrane {

void Recipe::set_size(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 3> kUnits{
      {{"km", 1000}, {"mi", 1609.344}, {"m", 1}}};
  const std::string lowered = lower_case(text);
  for (const auto& [unit, metres] : kUnits) {
    if (!lowered.ends_with(unit)) continue;
    const auto sides = parse_numbers(lowered.substr(0, text.size() - unit.size()), 'x',
                                     "WIDTHxHEIGHT", "the size");
    width_m = sides[0] * metres;
    height_m = sides[1] * metres;
    return;
  }
  throw InputError("the size is '{}', but must end in km, mi or m, as in 4000x2400km", text);
}

void Recipe::check() const {
  constexpr double kLeastSideM = 1e4;
  constexpr double kMostSideM = 5e7;
  constexpr double kMostAspect = 8;
  constexpr std::size_t kLongestSeed = 1000;
  const auto fits = [&](double side) { return side >= kLeastSideM && side <= kMostSideM; };
  if (!fits(width_m) || !fits(height_m) ||
      std::max(width_m / height_m, height_m / width_m) > kMostAspect) {
    throw InputError(
        "the size is {}x{}km, but each side must be from {} to {} km, and at most {} times the "
        "other",
        width_m / 1000, height_m / 1000, kLeastSideM / 1000, kMostSideM / 1000, kMostAspect);
  }
  if (seed.empty() || seed.size() > kLongestSeed) {
    throw InputError("the seed is {} bytes long, but must be from 1 to {}", seed.size(),
                     kLongestSeed);
  }
  if (mode != "tectonic") throw InputError("there is no mode '{}'; the only one is tectonic", mode);
  settings.check();
}

}  // namespace terrane
