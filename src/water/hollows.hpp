#pragma once

#include "water/lakes.hpp"

namespace terrane {

/// Sets the water's levels on ground that is not ours to erode. A hollow fills until it spills, its
/// river has cut through the sill, it is as large as a lake may be, or it loses all its water to
/// the air. Elsewhere a river's level is the lowest ground that it has passed.
std::vector<Lake> fill_hollows(Watershed& land, const std::vector<float>& ground_m,
                               const LakeCountry& country, int most_nodes);

}  // namespace terrane
