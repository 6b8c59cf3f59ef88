#include "detail/patcher.hpp"

#include <climits>
#include <ranges>

#include "terrain/blending.hpp"
#include "terrain/brushes.hpp"
#include "terrain/replay.hpp"

namespace terrane {
namespace {

constexpr double kLeastShownPx = 0.25;  // of a radius
constexpr double kLeastDrawnPx = 1.3;   // any smaller could fall between the pixels
constexpr double kDrawnRiverM = 320;    // stands for its radius, so that it shows from 1 km a pixel
constexpr std::size_t kMostAreas = 64;  // with more, marks lie nearly everywhere
constexpr int kMostPondPx = 600;        // along a side of a stroke

/// A mark that is too small for the pixels, made wider and as much weaker.
Mark widened(const Placed& placed, double pixel_m) {
  Mark mark = *placed.mark;
  const double radius_m = kLeastDrawnPx * pixel_m;
  const double length = length_m(placed.path);
  const auto share = static_cast<float>(mark.radius_m * (mark.radius_m + length) /
                                        (radius_m * (radius_m + length)));
  mark.feather_m *= radius_m / mark.radius_m;
  mark.radius_m = radius_m;
  if (mark.family() == Family::kFeature) mark.height_m = mark.height() * share;
  mark.strength *= share;
  return mark;
}

/// Takes away what smaller marks have done under a larger, later one. `worked` holds their areas.
void erase(Clay& clay, const Placed& eraser, const std::vector<PixelRect>& worked,
           const Plane& before_m, const Plane& calm_before) {
  const PixelRect own = pixels_within(clay.axes, eraser.bounds);
  PixelRect under;
  for (const PixelRect& area : worked) {
    if (under.width == own.width && under.height == own.height) break;
    if (overlap(area, own))
      under = under.empty() ? area.clipped(own) : under.joined(area.clipped(own));
  }
  if (under.empty()) return;
  Footprint print = pressed_footprint(part_of(clay.axes, under), eraser.path, eraser.mark->pressure,
                                      eraser.mark->radius_m);
  const PixelRect area = print.area.moved(under.left, under.top);
  const Grid weights = weights_of(*eraser.mark, clay.pixel_m, std::move(print.distance_m));
  if (eraser.tool() == Tool::kRoughen) {
    return for_each_pixel(area, [&](int x, int y) {
      if (clay.calm(x, y) > calm_before.grid(x, y))
        restore(clay, x, y,
                std::max(calm_before.at(x, y), 1 - weights(x - area.left, y - area.top)));
    });
  }
  blend_weighted(clay.calm, area, weights, calm_before, {area.left, area.top});
  blend_weighted(clay.smoothed_m, area, weights, {});
  blend_weighted(clay.ground_m, area, weights, before_m, {area.left, area.top});
  blend_weighted(clay.rough, area, weights, {});
}

}  // namespace

Patcher::Patcher(const Base& base, std::span<const Placed> marks, RawTiles raw)
    : base_(base), raw_(std::move(raw)) {
  int run = 0;
  for (const Placed& placed : marks) {
    runs_.push_back(run += placed.mark->family() == Family::kFeature ? 0 : 1);
    if (erases(placed.tool()) || placed.tool() == Tool::kRoughen) erasers_.push_back(&placed);
    if (placed.level < 0 || pixels_over(base.frame, placed.level, placed.bounds).empty()) continue;
    layers_[{placed.level, false}].push_back(&placed);
    const double size_m = placed.tool() == Tool::kRiver ? kDrawnRiverM : placed.mark->radius_m;
    for (int level = placed.level; level >= 0; --level) {
      if (level < placed.level &&
          (placed.tool() == Tool::kSpring || size_m < kLeastShownPx * base.frame.pixel_m(level)))
        break;
      layers_[{level, true}].push_back(&placed);
    }
  }
}

std::span<const Placed* const> Patcher::marks_of(Layer layer) const {
  const auto found = layers_.find(layer);
  return found == layers_.end() ? std::span<const Placed* const>() : found->second;
}

PixelRect Patcher::reach_of(const Placed& placed, int level) const {
  const PixelRect own = pixels_over(base_.frame, level, placed.bounds).grown(2);
  if (level != placed.level) return own;
  if (is_brook(placed)) return whole_cells(own.grown(kBrookMarginPx));
  return may_pond(placed) && std::max(own.width, own.height) <= kMostPondPx
             ? whole_cells(own.grown(kPondMarginPx))
             : own;
}

Patcher::Task Patcher::task_for(Layer layer, const PixelRect& area, int before) const {
  Task task{layer, area, {}};
  const double pixel_m = base_.frame.pixel_m(layer.level);
  WorldRect needed = rect_of(base_.frame, layer.level, area.grown(2));
  for (const Placed* placed : std::views::reverse(marks_of(layer))) {
    if (placed->order >= before || !placed->bounds.meets(needed) || is_brook(*placed)) continue;
    const PixelRect hit =
        pixels_over(base_.frame, layer.level, placed->bounds).grown(2).clipped(task.area);
    if (hit.empty()) continue;
    task.marks.push_back(placed);
    task.area = task.area.joined(hit.grown(margin_px(*placed->mark, pixel_m)));
    needed = rect_of(base_.frame, layer.level, task.area.grown(2));
  }
  if (task.marks.empty()) return task;
  const int first = task.marks.back()->order;
  for (const Placed* eraser : erasers_) {
    if (eraser->level < layer.level && eraser->order > first && eraser->order < before &&
        eraser->bounds.meets(needed))
      task.marks.push_back(eraser);
  }
  std::ranges::sort(task.marks, {}, &Placed::order);
  return task;
}

std::optional<float> Patcher::known_anchor(Layer layer, const Placed& placed) {
  if (placed.level < layer.level || !is_anchored(*placed.mark)) return 0;
  const std::scoped_lock lock(mutex_);
  const auto found = anchors_.find({layer, placed.order});
  return found == anchors_.end() ? std::nullopt : std::optional(found->second);
}

// An anchor may rest on thousands of earlier ones, so they wait on a stack of their own.
void Patcher::find_anchors(const Task& task) {
  const Layer layer = task.layer;
  std::vector<const Placed*> waiting(task.marks.rbegin(), task.marks.rend());
  while (!waiting.empty()) {
    const Placed& placed = *waiting.back();
    if (known_anchor(layer, placed)) {
      waiting.pop_back();
      continue;
    }
    const std::size_t depth = waiting.size();
    std::vector<std::pair<WorldPoint, Task>> soundings;
    for (WorldPoint point : anchor_points(*placed.mark)) {
      const WorldRect& world = base_.frame.bounds();
      point = {std::clamp(point.x, world.west, world.east),
               std::clamp(point.y, world.south, world.north)};
      const PixelRect pixels =
          pixels_over(base_.frame, layer.level, bounds_of({&point, 1}, 0)).grown(1);
      soundings.emplace_back(point, task_for(layer, pixels, placed.order));
      for (const Placed* earlier : std::views::reverse(soundings.back().second.marks)) {
        if (!known_anchor(layer, *earlier)) waiting.push_back(earlier);
      }
    }
    if (waiting.size() > depth) continue;
    float lowest_m = std::numeric_limits<float>::max();
    for (const auto& [point, sounding] : soundings)
      lowest_m =
          std::min(lowest_m, work(sounding, raw_(layer.level, sounding.area)).height_at(point));
    const std::scoped_lock lock(mutex_);
    anchors_[{layer, placed.order}] = lowest_m;
  }
}

Clay Patcher::work(const Task& task, const Mosaic& tiles) {
  const int level = task.layer.level;
  const Plane before_m{tiles.window(kGroundM, task.area)};
  const Plane calm_before{tiles.window(kCalm, task.area)};
  Clay clay{axes_of(base_.frame, level, task.area),
            base_.frame.pixel_m(level),
            base_.seed["marks"],
            before_m.grid,
            calm_before.grid,
            Grid(task.area.width, task.area.height),
            Grid(task.area.width, task.area.height)};
  Replay replay(clay);
  int run = 0;
  std::vector<PixelRect> worked;
  for (const Placed* placed : task.marks) {
    // A stroke elsewhere ends a run of features here too, or the result would depend on the area.
    if (std::exchange(run, runs_[placed->order]) != runs_[placed->order]) replay.settle();
    const auto anchor_m = [&] { return known_anchor(task.layer, *placed).value_or(0); };
    if (placed->level < level) {
      erase(clay, *placed, worked, before_m, calm_before);
      continue;
    }
    if (worked.size() == kMostAreas) worked = {clay.ground_m.rect()};
    worked.push_back(pixels_within(clay.axes, placed->bounds.grown(2 * clay.pixel_m)));
    if (placed->mark->radius_m < kLeastDrawnPx * clay.pixel_m && placed->tool() != Tool::kMask) {
      replay.add(widened(*placed, clay.pixel_m), placed->path, anchor_m);
    } else {
      replay.add(*placed->mark, placed->path, anchor_m);
    }
  }
  replay.settle();
  return clay;
}

Patch Patcher::patch_of(Layer layer, const PixelRect& area) {
  const Task task = task_for(layer, area, INT_MAX);
  find_anchors(task);
  const Mosaic tiles = raw_(layer.level, task.area);
  Clay clay = work(task, tiles);
  const PixelRect part = area.moved(-task.area.left, -task.area.top);
  clay.axes = part_of(clay.axes, part);
  for (Grid* grid : {&clay.ground_m, &clay.calm, &clay.rough, &clay.smoothed_m})
    *grid = grid->window(part);
  return {layer.level,
          area,
          tiles.window(kGroundM, area),
          std::move(clay),
          tiles.window(kShorePx, area),
          tiles.nearest(kWaterLevelM, Axes::of(area).scaled(1.0 / kCellPixels))
              .to_grid(area.width, area.height),
          {}};
}

std::vector<const Placed*> Patcher::brooks_met_by(const Placed& placed) const {
  const PixelRect area = reach_of(placed, placed.level);
  std::vector<const Placed*> met;
  for (const Placed* other : marks_of({placed.level, false})) {
    if (is_brook(*other) && (!is_brook(placed) || other->order < placed.order) &&
        overlap(reach_of(*other, placed.level), area))
      met.push_back(other);
  }
  return met;
}

// NOLINTNEXTLINE(misc-no-recursion): a brook can join an earlier one
Patch Patcher::watered_patch(const Placed& placed) {
  const PixelRect area = reach_of(placed, placed.level);
  const auto pixel_m = static_cast<float>(base_.frame.pixel_m(placed.level));
  Patch patch = patch_of({placed.level, false}, area);
  patch.reaches = raw_(placed.level, area).reaches(area, pixel_m, kLeastDischargeM3s);
  for (const Placed* other : brooks_met_by(placed))
    brook_of(*other)->lay(patch.reaches, area, pixel_m);
  return patch;
}

std::shared_ptr<const Ponds> Patcher::ponds_of(const Placed& placed) {
  const PixelRect own = pixels_over(base_.frame, placed.level, placed.bounds).grown(2);
  if (!may_pond(placed) || std::max(own.width, own.height) > kMostPondPx) return nullptr;
  if (const std::scoped_lock lock(mutex_); ponds_.contains(placed.order))
    return ponds_[placed.order];
  auto ponds = std::make_shared<const Ponds>(terrane::ponds_of(placed, watered_patch(placed)));
  const std::scoped_lock lock(mutex_);
  return ponds_[placed.order] = std::move(ponds);
}

// NOLINTNEXTLINE(misc-no-recursion): as above
std::shared_ptr<const Brook> Patcher::brook_of(const Placed& placed) {
  const auto is_made = [&](const Placed* one) {
    const std::scoped_lock lock(mutex_);
    return brooks_.contains(one->order);
  };
  // Earliest first, so that a long chain of brooks holds one patch at a time, and little stack.
  std::map<int, const Placed*> needed;
  for (std::vector<const Placed*> open{&placed}; !open.empty();) {
    const Placed* next = open.back();
    open.pop_back();
    if (!is_made(next) && needed.emplace(next->order, next).second)
      std::ranges::copy(brooks_met_by(*next), std::back_inserter(open));
  }
  for (const auto& [order, next] : needed) {
    if (is_made(next)) continue;
    auto brook =
        std::make_shared<const Brook>(terrane::brook_of(*next, watered_patch(*next), base_));
    const std::scoped_lock lock(mutex_);
    brooks_[order] = std::move(brook);
  }
  const std::scoped_lock lock(mutex_);
  return brooks_[placed.order];
}

}  // namespace terrane
