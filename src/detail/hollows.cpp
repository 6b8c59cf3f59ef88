#include "detail/hollows.hpp"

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

struct Hollow {
  float brim_m = 0;
  float made_m = 0;    ///< of its depth, by any mark
  float gained_m = 0;  ///< the same, within the bounds of the mark in hand
  int pixels = 0;
  std::vector<const Reach*> streams;

  [[nodiscard]] float surface_m() const {
    constexpr float kFreeboard = 0.15F;  // of the depth, which the outflow cuts away
    return brim_m - kFreeboard * gained_m;
  }
};

struct Hollows {
  Regions regions;
  std::vector<Hollow> all;

  [[nodiscard]] int index_at(Vec2 at) const {
    return regions.index.clamped(floor_to_int(at.x), floor_to_int(at.y));
  }
};

Hollows hollows_of(const Placed& placed, const Patch& patch) {
  const Grid& ground_m = patch.clay.ground_m;
  const Grid brim_m = filled(ground_m, patch.shore_px);
  const Grid old_brim_m = filled(patch.before_m, patch.shore_px);
  Grid depth_m = brim_m;
  for_each_pixel(depth_m.rect(), [&](int x, int y) { depth_m(x, y) -= ground_m(x, y); });
  Hollows hollows{positive_regions(depth_m)};
  hollows.all.resize(hollows.regions.count);
  const PixelRect own = pixels_within(patch.clay.axes, placed.bounds);
  for_each_pixel(depth_m.rect(), [&](int x, int y) {
    if (hollows.regions.index(x, y) < 0) return;
    Hollow& hollow = hollows.all[hollows.regions.index(x, y)];
    ++hollow.pixels;
    hollow.brim_m = brim_m(x, y);
    const float made_m = depth_m(x, y) - old_brim_m(x, y) + patch.before_m(x, y);
    hollow.made_m = std::max(hollow.made_m, made_m);
    if (overlap(own, {x, y, 1, 1})) hollow.gained_m = std::max(hollow.gained_m, made_m);
  });
  for (const Reach& reach : patch.reaches) {
    for (const float share : {0.F, 0.33F, 0.67F}) {
      const int index = hollows.index_at(reach.line.from + reach.line.step() * share);
      if (index >= 0) hollows.all[index].streams.push_back(&reach);
    }
  }
  return hollows;
}

/// Whether its streams come from land far below its surface, as under a crater. Backed up, they
/// would stand in the air, and finer levels would raise the whole country to them.
bool is_perched(const Hollows& hollows, int index, const Patch& patch) {
  constexpr float kRoughPx = 0.12F;  // by so much a level's ground may miss a valley's floor
  const Hollow& hollow = hollows.all[index];
  const float lowest_m =
      hollow.surface_m() -
      std::max(kRoughPx * static_cast<float>(patch.clay.pixel_m), hollow.gained_m / 2);
  std::multimap<NodeKey, const Reach*> arriving;
  for (const Reach& reach : patch.reaches)
    arriving.emplace(key_of(reach.line.to, patch.area), &reach);
  for (std::vector<const Reach*> open = hollow.streams; !open.empty();) {
    const Reach& reach = *open.back();
    open.pop_back();
    if (reach.from_level_m >= lowest_m) continue;
    const Vec2 from = reach.line.from;
    if (hollows.index_at(from) != index && patch.clay.ground_m.sample(from) < lowest_m) return true;
    while (const auto next = arriving.extract(key_of(from, patch.area)))
      open.push_back(next.mapped());
  }
  return false;
}

}  // namespace

Filling fill_hollows(const Placed& placed, const Patch& patch, const LiftedStreams& lifted) {
  constexpr float kLeastDepthPx = 0.01F;
  const int least_pixels = placed.tool() == Tool::kLake ? 2 : 6;  // a wanted one may be small
  const Hollows hollows = hollows_of(placed, patch);
  Filling filling{Grid(patch.area.width, patch.area.height, Ponds::kNone),
                  ByteGrid(patch.area.width, patch.area.height)};
  const auto is_large = [&](const Hollow& hollow, float depth_m) {
    return hollow.pixels >= least_pixels && depth_m > kLeastDepthPx * patch.clay.pixel_m;
  };
  const auto is_dried = [&](const Reach* reach) { return lifted.dried.contains(reach->id); };
  std::vector<float> surfaces_m(hollows.all.size(), Ponds::kNone);
  for (int index = 0; index < hollows.regions.count; ++index) {
    const Hollow& hollow = hollows.all[index];
    if (!is_large(hollow, hollow.gained_m) || hollow.surface_m() <= 0) continue;
    if (!hollow.streams.empty() && !is_perched(hollows, index, patch)) {
      filling.is_fed = true;
      surfaces_m[index] = hollow.surface_m();
      continue;
    }
    for (const Reach* reach : hollow.streams) filling.beneath.insert(reach->id);
    // A stream that still runs under it drains it through a gorge.
    if (placed.tool() == Tool::kLake && std::ranges::all_of(hollow.streams, is_dried))
      surfaces_m[index] = hollow.surface_m();
  }
  for_each_pixel(filling.level_m.rect(), [&](int x, int y) {
    const int index = hollows.regions.index(x, y);
    if (index < 0) return;
    const Hollow& hollow = hollows.all[index];
    if (patch.clay.ground_m(x, y) < surfaces_m[index]) filling.level_m(x, y) = surfaces_m[index];
    if (surfaces_m[index] == Ponds::kNone && is_large(hollow, hollow.made_m))
      filling.is_others(x, y) = 1;
  });
  return filling;
}

}  // namespace terrane
