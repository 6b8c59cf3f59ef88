#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include <string>
#include "core/progress.hpp"
#include "world/view.hpp"
#include "world/world.hpp"

namespace terrane {

enum class RiverEnd : std::uint8_t { kRiver, kSea, kLake, kEdge, kSink };

std::string_view name_of(RiverEnd end);

struct RiverPoint {
  WorldPoint at;
  float level_m;
  float discharge_m3s;
  float width_m;  ///< without any estuary
};

/// Runs downstream, through the confluences at which it is the larger branch.
struct River {
  std::vector<RiverPoint> points;
  RiverEnd ends;
  std::string name;  ///< of a drawn river or spring
};

/// The rivers shown at a view's scale, largest first, cut at its edges and at seas and lakes.
std::vector<River> trace_rivers(const World& world, const View& view,
                                const Progress& progress = ignore_progress);

}  // namespace terrane
