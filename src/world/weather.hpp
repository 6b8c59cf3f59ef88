// The climate and biomes of a survey's pixels.
#pragma once

#include "climate/koppen.hpp"
#include "climate/local.hpp"
#include "world/survey.hpp"

namespace terrane {

LocalClimate climate_of(const Survey& survey, Grid ground_m);

ByteGrid biomes_of(const Survey& survey);

/// Köppen ids, and 0 at sea.
ByteGrid koppen_of(const Survey& survey);

/// The course of the year at a survey's pixels.
class Seasons {
 public:
  explicit Seasons(const Survey& survey) : Seasons(survey, climate_of(survey, survey.ground_m())) {}
  Seasons(const Survey& survey, LocalClimate climate);

  [[nodiscard]] const LocalClimate& climate() const { return climate_; }
  [[nodiscard]] Year year(int x, int y) const;
  /// Of all pixels, as if they were land.
  [[nodiscard]] ByteGrid koppen_ids() const;
  /// The mean of the year, or of the season's middle month.
  [[nodiscard]] float temperature_c(Season season, int x, int y) const;
  /// In the whole year, or in the season's middle month.
  [[nodiscard]] float rain_mm(Season season, int x, int y) const;

 private:
  LocalClimate climate_;
  Grid july_rain_;
  Grid january_rain_;
};

}  // namespace terrane
