#include "render/census.hpp"

#include <mutex>

#include "world/strips.hpp"

namespace terrane {
namespace {

View small_copy(const View& view, const Frame& frame) {
  constexpr int kSidePx = 500;
  constexpr int kLeastSidePx = 16;
  const PixelRect inside = view.pixels_in_world();
  const int shrink = std::min(std::max(inside.width, inside.height) / kSidePx,
                              std::min(inside.width, inside.height) / kLeastSidePx);
  return shrink <= 1 ? view : View(frame, view.window(), view.pixels().width / shrink);
}

void widen(std::optional<Range>& range, const std::optional<Range>& by) {
  if (!by) return;
  range = range ? Range{std::min(range->least, by->least), std::max(range->most, by->most)} : by;
}

}  // namespace

Census census_of(const World& world, const View& view, const Theme& theme,
                 const Progress& progress) {
  const bool classed = !theme.legend.classes.empty();
  const View read = classed ? view : small_copy(view, world.frame());
  Census census;
  std::mutex counting;  // whole numbers and extremes come out the same in any order
  const auto count = [&](const Survey& survey, const PixelTarget&) {
    const std::array<Grid, 2> values = theme.read(survey);
    const Grid shore = survey.grid(kShorePx);
    const std::scoped_lock lock(counting);
    for_each_pixel(shore.rect(), [&](int x, int y) {
      const int wet = shore(x, y) > 0 ? 0 : 1;
      const float value = values[values[1].empty() ? 0 : wet](x, y);
      widen(census.ranges[wet], Range{value, value});
      if (classed) ++census.class_pixels[static_cast<std::size_t>(value)];
      if (wet == 1) return;
      ++census.land_pixels((survey.block().left + x) * Census::kSide / read.pixels().width,
                           (survey.block().top + y) * Census::kSide / read.pixels().height);
    });
  };
  stream_raster(world, read, {{0}, count}, [](auto) {}, progress);
  return census;
}

Legend fitted(Legend legend, const Census& census) {
  auto ranges = census.ranges;
  if (legend.bars.size() == 1) widen(ranges[0], ranges[1]);
  for (std::size_t i = 0; i < legend.bars.size(); ++i) {
    if (ranges[i]) legend.bars[i].scale = fitted(legend.bars[i].scale, *ranges[i]);
  }
  for (std::size_t i = 0; i < legend.classes.size(); ++i)
    legend.classes[i].pixels = census.class_pixels[i];
  return legend;
}

}  // namespace terrane
