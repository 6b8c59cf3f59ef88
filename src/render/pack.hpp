#pragma once

#include "render/canvas.hpp"
#include "world/strips.hpp"

namespace terrane {

/// Rounds a canvas to bytes of red, green and blue.
void pack(const Canvas& canvas, const PixelTarget& target);

}  // namespace terrane
