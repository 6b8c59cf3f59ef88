#include "terrain/marks.hpp"

namespace terrane {

Mark usual_mark(Tool tool, double radius_m, std::vector<WorldPoint> points) {
  const ToolInfo& info = info_of(tool);
  Mark mark{.tool = tool,
            .points = std::move(points),
            .radius_m = radius_m,
            .feather_m = info.feather * radius_m};
  if (info.height > 0)
    mark.height_m = std::min(info.most_height_m, info.height * static_cast<float>(radius_m));
  if (tool == Tool::kSlopeUp || tool == Tool::kSlopeDown) mark.slope = 0.02F;
  if (tool == Tool::kRain) mark.rain_mm = 1000;
  if (tool == Tool::kRiver || tool == Tool::kSpring) mark.discharge_m3s = 0.1F;
  return mark;
}

}  // namespace terrane
