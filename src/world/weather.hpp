// The climate and biomes of a survey's pixels.
#pragma once

#include "climate/local.hpp"
#include "world/survey.hpp"

namespace terrane {

LocalClimate climate_of(const Survey& survey, Grid ground_m);

ByteGrid biomes_of(const Survey& survey);

}  // namespace terrane
