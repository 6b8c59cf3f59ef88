// The marks that are large enough for the base. They act after erosion, and water is then routed
// again without moving other ground.
#pragma once

#include "detail/base.hpp"
#include "terrain/replay.hpp"

namespace terrane {

/// `marks` may hold finer ones too, which are left out. `forms` is a cache.
Base edit_base(const Base& natural, std::span<const Placed> marks, Forms& forms);

}  // namespace terrane
