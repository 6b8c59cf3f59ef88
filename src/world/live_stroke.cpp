#include "world/live_stroke.hpp"

#include "core/error.hpp"
#include "terrain/brushes.hpp"
#include "terrain/replay.hpp"
#include "world/strips.hpp"

namespace terrane {

Clay clay_of(const World& world, const View& view) {
  const Grid none(view.pixels().width, view.pixels().height);
  Clay clay{view.world_axes(view.pixels()),
            view.pixel_m(),
            world.base().seed["marks"],
            none,
            none,
            none,
            none};
  const Raster ground{{0}, [&](const Survey& survey, const PixelTarget&) {
                        const Grid ground_m = survey.ground_m();
                        const PixelRect& block = survey.block();
                        for (int y = 0; y < block.height; ++y)
                          std::copy_n(ground_m.row(y), block.width,
                                      &clay.ground_m(block.left, block.top + y));
                      }};
  stream_raster(world, view, ground, [](auto /*rows*/) {});
  return clay;
}

LiveStroke::LiveStroke(Clay& clay, Mark brush)
    : clay_(clay), before_(clay), mark_(std::move(brush)) {
  if (mark_.family() != Family::kBrush)
    throw InputError("{} is not a brush", info_of(mark_.tool).name);
  mark_.points.clear();
}

PixelRect LiveStroke::move_to(WorldPoint point) {
  mark_.points.push_back(point);
  // A lake's anchor is its lowest ground so far, and a new one changes all of it.
  const float anchor_m = anchor_points(mark_).empty() ? 0 : anchor_on(before_, mark_);
  const std::span<const WorldPoint> path = mark_.points;
  const bool is_all_new = std::exchange(anchor_m_, anchor_m) != anchor_m || path.size() < 2;
  const PixelRect changed =
      pixels_within(clay_.axes, bounds_of(is_all_new ? path : path.last(2), mark_.radius_m));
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
}

}  // namespace terrane
