#include "world/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "climate/biomes.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"

namespace terrane {
namespace {

void check_size(const Recipe& recipe) {
  // A survey may be of one field or one valley. Generated continents need room.
  const bool surveyed = recipe.mode == "heightmap";
  const double least_m = surveyed ? 50 : 1e4;
  const double most_aspect = surveyed ? 32 : 8;
  constexpr double kMostSideM = 5e7;
  const auto fits = [&](double side) { return side >= least_m && side <= kMostSideM; };
  const auto [shorter_m, longer_m] = std::minmax(recipe.width_m, recipe.height_m);
  if (fits(recipe.width_m) && fits(recipe.height_m) && longer_m <= most_aspect * shorter_m) return;
  throw InputError(
      "the size is {:g}x{:g}km, but each side must be from {} to {} km, and at most {} times the "
      "other; --size sets it",
      recipe.width_m / 1000, recipe.height_m / 1000, least_m / 1000, kMostSideM / 1000,
      most_aspect);
}

void check_start(const Recipe& recipe) {
  if (std::ranges::count(kModes, recipe.mode) == 0) {
    throw InputError("there is no mode '{}'; choose from {}", recipe.mode, fmt::join(kModes, ", "));
  }
  if (!recipe.masks.empty() && recipe.mode != "guided") {
    throw InputError("the mode is {}, but masks need the guided mode", recipe.mode);
  }
  check_masks(recipe.masks);
  if ((recipe.mode == "heightmap") != (recipe.heightmap.values != nullptr)) {
    throw InputError(
        "the heightmap mode, and no other, takes heights; --heightmap FILE gives them");
  }
  if (recipe.mode != "heightmap") return;
  if (!recipe.heightmap.is_sound()) throw InputError("the heightmap holds values out of range");
  if (recipe.settings["heightmap.low"] == recipe.settings["heightmap.high"]) {
    throw InputError("heightmap.low and heightmap.high are both {}, but must differ",
                     recipe.settings["heightmap.low"]);
  }
}

}  // namespace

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
  constexpr std::size_t kLongestSeed = 1000;
  check_start(*this);
  check_size(*this);
  if (seed.empty() || seed.size() > kLongestSeed) {
    throw InputError("the seed is {} bytes long, but must be from 1 to {}", seed.size(),
                     kLongestSeed);
  }
  settings.check();
  biome_table(biomes);
}

}  // namespace terrane
