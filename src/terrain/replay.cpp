#include "terrain/replay.hpp"

#include "terrain/brushes.hpp"

namespace terrane {

void Replay::add(const Mark& mark, std::span<const WorldPoint> path,
                 const std::function<float()>& anchor_m) {
  if (mark.family() == Family::kWater || mark.tool == Tool::kBiome ||
      mark.tool == Tool::kEraseBiome)
    return;
  if (mark.family() != Family::kFeature) {
    settle();
    return paint(clay_, mark, path, is_anchored(mark) ? anchor_m() : 0);
  }
  Forms unkept;
  auto& [formed, form] = (forms_ == nullptr ? unkept : *forms_)[mark.id];
  if (form == nullptr || formed != mark) {
    formed = mark;
    form = std::make_shared<const Form>(form_of(clay_, mark, path));
  }
  if (!form->area.empty()) waiting_.push_back(form);
}

void Replay::settle() {
  constexpr double kStepsPerM = 4096;
  // Streams have had little time to cut a young cone. From 0.5 on none would grow at all.
  constexpr float kLavaCalm = 0.47F;
  if (waiting_.empty()) return;
  PixelRect all = waiting_[0]->area;
  for (const auto& form : waiting_) all = all.joined(form->area);
  GridOf<std::int64_t> steps(all.width, all.height);
  Grid footing(all.width, all.height);
  for (const auto& form : waiting_) {
    for_each_pixel(form->area, [&](int x, int y) {
      const int column = x - form->area.left;
      const int row = y - form->area.top;
      steps(x - all.left, y - all.top) +=
          static_cast<std::int64_t>(kStepsPerM * form->relief_m(column, row));
      float& firmest = footing(x - all.left, y - all.top);
      firmest = std::max(firmest, form->footing(column, row));
    });
  }
  for_each_pixel(all, [&](int x, int y) {
    const auto added_m =
        static_cast<float>(static_cast<double>(steps(x - all.left, y - all.top)) / kStepsPerM) +
        footing(x - all.left, y - all.top) * std::max(0.F, -clay_.ground_m(x, y));
    clay_.ground_m(x, y) += added_m;
    // New rock has its own detail, even on ground that was smoothed.
    clay_.calm(x, y) *=
        1 - saturate(std::abs(added_m) / (0.02F * static_cast<float>(clay_.pixel_m)));
  });
  for (const auto& form : waiting_) {
    for_each_pixel(form->area, [&](int x, int y) {
      float& calm = clay_.calm(x, y);
      calm = std::max(calm, kLavaCalm * form->lava(x - form->area.left, y - form->area.top));
    });
  }
  waiting_.clear();
}

float anchor_on(const Clay& clay, const Mark& mark) {
  float lowest_m = std::numeric_limits<float>::max();
  for (const WorldPoint point : anchor_points(mark))
    lowest_m = std::min(lowest_m, clay.height_at(point));
  return lowest_m;
}

}  // namespace terrane
