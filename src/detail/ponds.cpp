#include "detail/ponds.hpp"

#include <queue>

#include "core/distance.hpp"
#include "core/filter.hpp"

namespace terrane {
namespace {

/// The level to which water would rise on each pixel, by Priority-Flood. A pixel no lower than a
/// drained neighbour drains as it is, so slopes are climbed without the heap.
Grid filled(Grid ground_m, const Grid& shore_px) {
  struct Pixel {
    float level_m;
    int x;
    int y;
    bool operator<(const Pixel& other) const { return level_m > other.level_m; }
  };
  const PixelRect all = ground_m.rect();
  ByteGrid seen(all.width, all.height);
  std::vector<Pixel> drained;
  std::priority_queue<Pixel> rims;  // drained pixels beside lower ground, the lowest first
  for_each_pixel(all, [&](int x, int y) {
    if (shore_px(x, y) > 0 && overlap(all.grown(-1), {x, y, 1, 1})) return;
    seen(x, y) = 1;
    drained.push_back({ground_m(x, y), x, y});
  });
  const auto around = [&](const Pixel& at) {
    return PixelRect{at.x, at.y, 1, 1}.grown(1).clipped(all);
  };
  float flood_m = std::numeric_limits<float>::lowest();
  const auto spread = [&](const Pixel at) {
    bool is_rim = false;
    for_each_pixel(around(at), [&](int x, int y) {
      if (seen(x, y) != 0) return;
      if (ground_m(x, y) < at.level_m && at.level_m > flood_m) {
        is_rim = true;
        return;
      }
      seen(x, y) = 1;
      drained.push_back({ground_m(x, y) = std::max(ground_m(x, y), at.level_m), x, y});
    });
    if (is_rim) rims.push(at);
  };
  for (std::size_t next = 0; next < drained.size() || !rims.empty();) {
    if (next < drained.size()) {
      spread(drained[next++]);
      continue;
    }
    const Pixel lowest = rims.top();
    rims.pop();
    flood_m = lowest.level_m;
    spread(lowest);
  }
  return ground_m;
}

/// The level of the hollows that the marks have made and that have water to fill them.
Grid pond_levels_m(const Placed& placed, const Patch& patch) {
  constexpr float kFreeboard = 0.15F;  // of the depth, which the outflow cuts away
  constexpr float kLeastDepthPx = 0.01F;
  constexpr int kLeastPixels = 6;
  const Grid& ground_m = patch.clay.ground_m;
  const Grid brim_m = filled(ground_m, patch.shore_px);
  const Grid old_brim_m = filled(patch.before_m, patch.shore_px);
  Grid depth_m = brim_m;
  for_each_pixel(depth_m.rect(), [&](int x, int y) { depth_m(x, y) -= ground_m(x, y); });
  const Regions hollows = positive_regions(depth_m);
  struct Hollow {
    float gained_m = 0;
    int pixels = 0;
    bool fed = false;
  };
  std::vector<Hollow> found(hollows.count);
  const PixelRect own = pixels_within(patch.clay.axes, placed.bounds);
  for_each_pixel(depth_m.rect(), [&](int x, int y) {
    if (hollows.index(x, y) < 0) return;
    Hollow& hollow = found[hollows.index(x, y)];
    ++hollow.pixels;
    if (overlap(own, {x, y, 1, 1}))
      hollow.gained_m =
          std::max(hollow.gained_m, depth_m(x, y) - old_brim_m(x, y) + patch.before_m(x, y));
  });
  for (const Reach& reach : patch.reaches) {
    for (const float share : {0.F, 0.33F, 0.67F}) {
      const Vec2 at = reach.line.from + reach.line.step() * share;
      const int hollow = hollows.index.clamped(floor_to_int(at.x), floor_to_int(at.y));
      if (hollow >= 0) found[hollow].fed = true;
    }
  }
  Grid level_m(depth_m.width(), depth_m.height(), Ponds::kNone);
  for_each_pixel(depth_m.rect(), [&](int x, int y) {
    if (hollows.index(x, y) < 0) return;
    const Hollow& hollow = found[hollows.index(x, y)];
    const bool holds = (hollow.fed || placed.tool() == Tool::kLake) &&
                       hollow.pixels >= kLeastPixels &&
                       hollow.gained_m > kLeastDepthPx * patch.clay.pixel_m;
    const float surface_m = brim_m(x, y) - kFreeboard * hollow.gained_m;
    if (holds && ground_m(x, y) < surface_m && surface_m > 0) level_m(x, y) = surface_m;
  });
  return level_m;
}

Grid nearest_levels_m(const Grid& level_m, const Grid& shore_px) {
  constexpr int kMarkedPx = 12;  // as far as ground is fitted to a shore, and the rest of a cell
  Grid levels(level_m.width() / kCellPixels, level_m.height() / kCellPixels, Ponds::kNone);
  for_each_pixel(levels.rect(), [&](int column, int row) {
    const Vec2 centre = pixel_centre(column, row) * kCellPixels;
    float nearest = std::clamp(shore_px.sample(centre), 2.F, static_cast<float>(kMarkedPx));
    for_each_pixel(
        Segment{centre, centre}.bounds(kMarkedPx).clipped(level_m.rect()), [&](int x, int y) {
          if (level_m(x, y) == Ponds::kNone || length(pixel_centre(x, y) - centre) >= nearest)
            return;
          nearest = length(pixel_centre(x, y) - centre);
          levels(column, row) = level_m(x, y);
        });
  });
  return levels;
}

/// Streams rise to a pond's level, and leave it over its bank.
void back_up(LiftedStreams& streams, const Grid& level_m, const Patch& patch) {
  std::map<NodeKey, float>& raised = streams.level_m;
  const auto now_m = [&](Vec2 at, float old_m) {
    const auto found = raised.find(key_of(at, patch.area));
    return found == raised.end() ? old_m : found->second;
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
        return level_m.clamped(floor_to_int(at.x), floor_to_int(at.y));
      };
      raise(from, reach.from_level_m,
            std::max({pond_m(from), pond_m((from + to) * 0.5F), now_m(to, reach.to_level_m)}));
      const float lift_m = patch.clay.ground_m.sample(to) - patch.before_m.sample(to);
      if (raised.contains(key_of(from, patch.area)))
        raise(to, reach.to_level_m,
              std::min(now_m(from, reach.from_level_m),
                       std::max(pond_m(to), reach.to_level_m + lift_m)));
    }
  }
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
  Ponds ponds{patch.area, pond_levels_m(placed, patch), {}, lifted_streams(patch)};
  if (range_of(ponds.level_m).most == Ponds::kNone) {
    ponds.level_m = {};
    return ponds;
  }
  ponds.nearest_m = nearest_levels_m(ponds.level_m, patch.shore_px);
  // A stream that feeds a pond is not buried.
  if (placed.mark->family() == Family::kBrush && placed.tool() != Tool::kMountains)
    ponds.streams = {};
  back_up(ponds.streams, ponds.level_m, patch);
  return ponds;
}

}  // namespace terrane
