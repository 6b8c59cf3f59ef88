#include "detail/ponds.hpp"

#include <utility>

#include "core/filter.hpp"
#include "detail/hollows.hpp"

namespace terrane {
namespace {

/// For each cell, the level of the nearest pond, unless other water is nearer.
Grid nearest_levels_m(const Filling& filling, const Grid& shore_px) {
  constexpr int kMarkedPx = 12;  // as far as ground is fitted to a shore, and the rest of a cell
  constexpr float kOwnCellPx = 2.2F;  // just past a cell's corner pixels, from its centre
  const Grid& level_m = filling.level_m;
  Grid levels(level_m.width() / kCellPixels, level_m.height() / kCellPixels, Ponds::kNone);
  for_each_pixel(levels.rect(), [&](int column, int row) {
    const Vec2 centre = pixel_centre(column, row) * kCellPixels;
    float nearest = std::clamp(shore_px.sample(centre), 2.F, static_cast<float>(kMarkedPx));
    for_each_pixel(Segment{centre, centre}.bounds(kMarkedPx).clipped(level_m.rect()), [&](int x,
                                                                                          int y) {
      const bool is_others = filling.is_others(x, y) != 0;
      if (level_m(x, y) == Ponds::kNone && !is_others) return;
      // A cell that holds any of the pond is the pond's.
      const float gap = std::max(length(pixel_centre(x, y) - centre), is_others ? kOwnCellPx : 0.F);
      if (gap >= nearest) return;
      nearest = gap;
      levels(column, row) = level_m(x, y);
    });
  });
  return levels;
}

float lifted_m(const LiftedStreams& streams, const Patch& patch, Vec2 at, float old_m) {
  const auto found = streams.level_m.find(key_of(at, patch.area));
  return found == streams.level_m.end() ? old_m : found->second;
}

/// Streams rise to a pond's level, and leave it over its bank.
void back_up(LiftedStreams& streams, const Filling& filling, const Patch& patch) {
  std::map<NodeKey, float>& raised = streams.level_m;
  const auto now_m = [&](Vec2 at, float old_m) { return lifted_m(streams, patch, at, old_m); };
  std::multimap<NodeKey, const Reach*> arriving;
  for (const Reach& reach : patch.reaches) {
    if (!streams.dried.contains(reach.id))
      arriving.emplace(key_of(reach.line.to, patch.area), &reach);
  }
  // A stream from high ground falls to the river that it joins, and must not lift that.
  const auto lowest_arriving_m = [&](Vec2 at) {
    float lowest_m = std::numeric_limits<float>::max();
    for (auto [next, end] = arriving.equal_range(key_of(at, patch.area)); next != end; ++next)
      lowest_m = std::min(lowest_m, now_m(next->second->line.from, next->second->from_level_m));
    return lowest_m;
  };
  for (bool changed = true; std::exchange(changed, false);) {
    const auto raise = [&](Vec2 at, float old_m, float wanted_m) {
      if (wanted_m <= now_m(at, old_m)) return;
      raised[key_of(at, patch.area)] = wanted_m;
      changed = true;
    };
    for (const Reach& reach : patch.reaches) {
      const auto [from, to] = reach.line;
      if (streams.dried.contains(reach.id)) continue;
      const auto pond_m = [&](Vec2 at) {
        return filling.beneath.contains(reach.id)
                   ? Ponds::kNone
                   : filling.level_m.clamped(floor_to_int(at.x), floor_to_int(at.y));
      };
      raise(from, reach.from_level_m,
            std::max({pond_m(from), pond_m((from + to) * 0.5F), now_m(to, reach.to_level_m)}));
      const float lift_m = patch.clay.ground_m.sample(to) - patch.before_m.sample(to);
      if (raised.contains(key_of(from, patch.area)))
        raise(to, reach.to_level_m,
              std::min(lowest_arriving_m(to), std::max(pond_m(to), reach.to_level_m + lift_m)));
    }
  }
}

std::map<NodeKey, float> gorges_of(const LiftedStreams& streams, const Patch& patch) {
  std::map<NodeKey, float> gorges_m;
  for (const Reach& reach : patch.reaches) {
    const Vec2 at = reach.line.from;
    if (streams.dried.contains(reach.id) ||
        patch.clay.ground_m.sample(at) <= patch.before_m.sample(at))
      continue;
    gorges_m[key_of(at, patch.area)] = lifted_m(streams, patch, at, reach.from_level_m);
  }
  return gorges_m;
}

}  // namespace

bool may_pond(const Placed& placed) {
  constexpr double kLeastSlope = 0.02;
  const Tool tool = placed.tool();
  const bool banks = tool == Tool::kRaise || tool == Tool::kLower || tool == Tool::kCone ||
                     tool == Tool::kBlob || tool == Tool::kMountains || tool == Tool::kHills ||
                     placed.mark->family() == Family::kFeature;
  return tool == Tool::kLake || (banks && std::abs(placed.mark->height()) * placed.mark->strength >
                                              kLeastSlope * placed.mark->radius_m);
}

Ponds ponds_of(const Placed& placed, const Patch& patch) {
  if (patch.reaches.empty() && placed.tool() != Tool::kLake) return {};
  Ponds ponds{patch.area, {}, {}, lifted_streams(patch), {}};
  Filling filling = fill_hollows(placed, patch, ponds.streams);
  if (range_of(filling.level_m).most != Ponds::kNone) {
    // A stream that feeds a pond is not buried.
    if (filling.is_fed && placed.mark->family() == Family::kBrush &&
        placed.tool() != Tool::kMountains)
      ponds.streams = {};
    back_up(ponds.streams, filling, patch);
    ponds.nearest_m = nearest_levels_m(filling, patch.shore_px);
    ponds.level_m = std::move(filling.level_m);
  }
  ponds.gorges_m = gorges_of(ponds.streams, patch);
  return ponds;
}

}  // namespace terrane
