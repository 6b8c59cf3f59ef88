#pragma once

#include <vector>

#include "world/rivers.hpp"

namespace terrane {

struct Station {
  RiverPoint point;
  float shore_px;  ///< in the view's pixels; negative in a sea or lake
  bool by_sea = false;
  bool drawn_in_lake = false;  ///< though `shore_px` denies it, so that the line stays unbroken
};

/// The part of one reach that lies in a view. Stretches that meet have equal end points.
struct Stretch {
  std::vector<Station> stations;
  bool leaves_view;
  std::int64_t mark = 0;  ///< these two as in Reach
  bool loose = false;
};

/// Collects the reaches shown at a view's scale from its tiles, in a fixed order.
std::vector<Stretch> gather_stretches(const World& world, const View& view,
                                      const Progress& progress);

}  // namespace terrane
