#pragma once

#include "render/look.hpp"
#include "render/planes.hpp"

namespace terrane {

/// The atlas's colours. The editor's shader, web/src/map/mix.glsl, is its twin: change both.
Canvas mix(const Planes& planes, const Look& look);

}  // namespace terrane
