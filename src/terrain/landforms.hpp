#pragma once

#include "terrain/plates.hpp"
#include "terrain/relief.hpp"

namespace terrane {

/// Breaks the young ranges into massifs, and adds worn old ranges, hills and the ocean floor.
/// `crust` is 1 on continents, where no island arc rises.
Landforms landforms_of(const Sheet& sheet, const PlateForces& forces, const Grid& crust);

}  // namespace terrane
