// Which of the hollows that small marks have made hold water, and up to what level.
#pragma once

#include "detail/ponds.hpp"

namespace terrane {

struct Filling {
  Grid level_m;                     ///< as in Ponds
  ByteGrid is_others;               ///< in a hollow that another mark may fill
  bool is_fed = false;              ///< by any stream
  std::set<std::uint64_t> beneath;  ///< the reaches under a perched lake
};

/// `lifted` tells which streams would dry up without a pond.
Filling fill_hollows(const Placed& placed, const Patch& patch, const LiftedStreams& lifted);

}  // namespace terrane
