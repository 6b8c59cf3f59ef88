#pragma once

#include "detail/draft.hpp"
#include "detail/heritage.hpp"

namespace terrane {

/// Gives a draft the parent's channels and pools, refined: each reach bends, or makes its meander.
void inherit_waters(Draft& draft, const Base& base, const Mosaic& parent);

}  // namespace terrane
