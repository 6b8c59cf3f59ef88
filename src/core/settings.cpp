#include "core/settings.hpp"

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/numbers.hpp"

namespace terrane {
namespace {

std::size_t index_of(std::string_view key) {
  const auto* found = std::ranges::find(kSettings, key, &Setting::key);
  if (found == kSettings.end()) {
    throw InputError("there is no setting '{}'; `terrane settings` lists them all", key);
  }
  return found - kSettings.begin();
}

}  // namespace

std::string_view name_of(Stage stage) {
  constexpr std::array<std::string_view, 3> kNames{"shape", "climate", "water"};
  return kNames.at(static_cast<std::size_t>(stage));
}

Settings::Settings() { std::ranges::transform(kSettings, values_.begin(), &Setting::preset); }

void Settings::set(std::string_view key, double value) {
  const std::size_t index = index_of(key);
  const Setting& setting = kSettings[index];
  const bool whole = setting.unit == "count";
  const bool in_range = value >= setting.least && value <= setting.most;
  if (!in_range || (whole && value != std::floor(value))) {
    throw InputError("{} is {}, but must be a {} from {} to {} ({})", key, value,
                     whole ? "whole number" : "number", setting.least, setting.most, setting.unit);
  }
  values_[index] = value;
}

void Settings::assign(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("'{}' has no value; write KEY=VALUE, such as land.share=50", assignment);
  }
  const std::string_view key = kSettings[index_of(trimmed(assignment.substr(0, equals)))].key;
  set(key, parse_number(assignment.substr(equals + 1), key));
}

void Settings::check() const {
  const double north = (*this)["latitude.north"];
  const double south = (*this)["latitude.south"];
  if (north <= south) {
    throw InputError("latitude.north is {}, but must be more than latitude.south, which is {}",
                     north, south);
  }
}

}  // namespace terrane
