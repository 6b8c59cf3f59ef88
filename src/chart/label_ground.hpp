// What labels read from the ground itself: where a river runs, and where land and water lie.
#pragma once

#include "chart/label_places.hpp"
#include "objects/item.hpp"
#include "world/survey.hpp"

namespace terrane {

/// Places beside a river as this scale shows it, which is not quite the line that was drawn.
std::vector<Lettered> along_river(const World& world, const ChartScale& scale,
                                  const std::function<bool(const Reach&, WorldPoint)>& is_of_it,
                                  Square square, const Caption& caption);

/// Water for the name of a sea or lake, and land for that of a region that keeps to it, if its core
/// lies there. It is read coarsely, on a lattice that is fixed to the chart.
HomeGround home_of(const World& world, const ChartScale& scale, const Item& region,
                   const Appearance& look, const Box& reach);

}  // namespace terrane
