#pragma once

#include "render/look.hpp"
#include "world/strips.hpp"

namespace terrane {

/// Natural colour and soft relief, as 8-bit red, green and blue.
Raster atlas(const Look& look = {});

}  // namespace terrane
