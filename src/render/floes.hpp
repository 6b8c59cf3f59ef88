#pragma once

#include "world/survey.hpp"

namespace terrane {

/// Ice afloat. A floe keeps its place and shape at every zoom.
struct Floes {
  Grid cover;  ///< 0 in open water to 1 on a floe
  Grid tone;   ///< about -1 on thin ice and in cracks, to 1 on old snow
};

/// Smaller floes fill the leads between larger ones. `closeness` runs from 0, where the pack
/// begins, to 1 where it is solid.
Floes floes_of(const Survey& survey, const Grid& closeness);

}  // namespace terrane
