#pragma once

#include "people/town_site.hpp"

namespace terrane {

/// Bridges from the centre's streets to each bank that has none yet, where the water is narrowest.
/// A bank with less street than its bridge would be long is left to boats.
void join_banks(TownSite& site);

}  // namespace terrane
