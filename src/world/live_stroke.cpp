#include "world/live_stroke.hpp"

#include "core/error.hpp"
#include "terrain/brushes.hpp"
#include "terrain/replay.hpp"
#include "world/strips.hpp"

namespace terrane {

Clay clay_of(const World& world, const View& view) {
  const Grid none(view.pixels().width, view.pixels().height);
  return {view.world_axes(view.pixels()),
          view.pixel_m(),
          world.base().seed["marks"],
          read_view(world, view, &Survey::ground_m),
          none,
          none,
          none};
}

LiveStroke::LiveStroke(Clay& clay, Mark brush)
    : clay_(clay), before_(clay), mark_(std::move(brush)) {
  if (mark_.family() != Family::kBrush)
    throw InputError("{} is not a brush", info_of(mark_.tool).name);
  mark_.points.clear();
  mark_.pressure.clear();
}

PixelRect LiveStroke::move_along(std::span<const WorldPoint> points,
                                 std::span<const float> pressure) {
  if (points.empty()) return {};
  const std::size_t known = mark_.points.size();
  mark_.points.insert(mark_.points.end(), points.begin(), points.end());
  if (!mark_.pressure.empty() || std::ranges::any_of(pressure, [](float p) { return p != 1; })) {
    mark_.pressure.resize(mark_.points.size(), 1);
    std::ranges::copy(pressure, &mark_.pressure[known]);
  }
  // A lake's anchor is its lowest ground so far, and a new one changes all of it.
  const float anchor_m = is_anchored(mark_) ? anchor_on(before_, mark_) : 0;
  const std::span<const WorldPoint> path = mark_.points;
  const bool is_all_new = std::exchange(anchor_m_, anchor_m) != anchor_m || known == 0;
  const PixelRect changed = pixels_within(
      clay_.axes, bounds_of(is_all_new ? path : path.subspan(known - 1), mark_.radius_m));
  if (changed.empty()) return changed;

  const PixelRect area =
      changed.grown(margin_px(mark_, clay_.pixel_m)).clipped(clay_.ground_m.rect());
  Clay part{part_of(clay_.axes, area),
            clay_.pixel_m,
            clay_.seed,
            before_.ground_m.window(area),
            before_.calm.window(area),
            before_.rough.window(area),
            before_.smoothed_m.window(area)};
  paint(part, mark_, path, anchor_m);
  for (const auto grid : {&Clay::ground_m, &Clay::calm, &Clay::rough, &Clay::smoothed_m}) {
    for (int y = changed.top; y < changed.bottom(); ++y)
      std::copy_n(&(part.*grid)(changed.left - area.left, y - area.top), changed.width,
                  &(clay_.*grid)(changed.left, y));
  }
  return changed;
}

void LiveStroke::cancel() {
  clay_ = before_;
  mark_.points.clear();
  mark_.pressure.clear();
}

}  // namespace terrane
