// Drawn rivers and springs that are too small for the base.
#pragma once

#include <set>

#include "detail/base.hpp"
#include "detail/patch.hpp"

namespace terrane {

/// A brook looks this far beyond its line for water to run on to.
constexpr int kBrookMarginPx = 56;

struct Brook {
  PixelRect area;                    ///< in the level's pixels
  std::vector<Reach> reaches;        ///< measured from its corner
  std::set<std::uint64_t> replaced;  ///< the streams that it crosses, which it has split there
  std::vector<Conflict> conflicts;

  /// Puts it among reaches that are measured from the corner of `frame`.
  void lay(std::vector<Reach>& others, const PixelRect& frame, float pixel_m) const;
};

Brook brook_of(const Placed& placed, const Patch& patch, const Base& base);

/// A drawn brook's bare line, for levels above its own. It is measured from the corner of `area`.
std::vector<Reach> sketch_of(const Placed& placed, const Base& base, int level,
                             const PixelRect& area);

}  // namespace terrane
