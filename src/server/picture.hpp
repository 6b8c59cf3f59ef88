#pragma once

#include "server/route.hpp"
#include "world/view.hpp"
#include "world/world.hpp"

namespace terrane {

/// From a call's `window` and `width`. Throws InputError past so many pixels along a side.
View view_of(const Call& call, const Frame& frame, int most_side_px);

/// As `terrane render` draws it, by a call's view, `format`, `layer`, `legend` and `look`.
Reply picture_reply(const Call& call, const World& world);

}  // namespace terrane
