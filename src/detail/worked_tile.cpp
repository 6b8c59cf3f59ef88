#include "detail/worked_tile.hpp"

#include "core/filter.hpp"
#include "detail/moved_shores.hpp"

namespace terrane {
namespace {

constexpr int kMarginPx = 24;  // holds both ends of any dry gully that touches the tile
static_assert(kMarginPx >= kShoreReachPx && kMarginPx % kCellPixels == 0);

std::vector<const Placed*> marks_near(const Patcher& patcher, const TileKey& key, bool with_finer) {
  const PixelRect area = key.area().grown(kMarginPx);
  const WorldRect rect = rect_of(patcher.base().frame, key.level, area.grown(kBrookMarginPx + 8));
  std::vector<const Placed*> near;
  for (const Placed* placed : patcher.marks_of({key.level, with_finer})) {
    if (placed->bounds.meets(rect) && overlap(patcher.reach_of(*placed, key.level), area))
      near.push_back(placed);
  }
  return near;
}

class TileWorker {
 public:
  TileWorker(Patch patch, const TileKey& key, Tile& tile)
      : patch_(std::move(patch)),
        own_(key.area()),
        shift_{own_.left - patch_.area.left, own_.top - patch_.area.top},
        tile_(tile),
        flipped_(patch_.area.width, patch_.area.height) {}

  /// A pixel changes sides if the marks have taken it through its water's level.
  void find_flips() {
    const int width = flipped_.width();
    for (int y = 0; y < flipped_.height(); ++y) {
      const float* new_m = patch_.clay.ground_m.row(y);
      const float* old_m = patch_.before_m.row(y);
      const float* level_m = patch_.water_level_m.row(y);
      const auto may_flip = [&](int x) {
        return ((new_m[x] > level_m[x]) != (old_m[x] > level_m[x]) ? 1 : 0) +
               ((new_m[x] < 0) != (old_m[x] < 0) ? 1 : 0);
      };
      int count = 0;  // most rows have none, and this loop takes many pixels at a time
      for (int x = 0; x < width; ++x) count += may_flip(x);
      for (int x = 0; count > 0 && x < width; ++x) {
        if (may_flip(x) > 0) find_flip(x, y);
      }
    }
  }

  /// A wall or a dyke stays clean: detail in proportion to its slope would throw up lumps all
  /// around. On coarser levels a steep slope is a mountain's, and those lumps are its spurs.
  void calm_cliffs() {
    constexpr double kCoarsestPixelM = 10;
    constexpr int kCalmPx = 7;
    constexpr float kLeastSlope = 0.8F;
    if (patch_.clay.pixel_m > kCoarsestPixelM) return;
    const auto per_step = static_cast<float>(0.5 / patch_.clay.pixel_m);
    Grid change = patch_.clay.ground_m;
    for (int y = 0; y < change.height(); ++y)
      std::transform(change.row(y), change.row(y) + change.width(), patch_.before_m.row(y),
                     change.row(y), std::minus<>());
    const Range range = range_of(change);
    if (1.5F * (range.most - range.least) * per_step < kLeastSlope) return;
    Grid& calm = patch_.clay.calm;
    for_each_pixel(calm.rect().grown(-1), [&](int column, int row) {
      if (change(column, row) == 0) return;
      const Vec2 rise{change(column + 1, row) - change(column - 1, row),
                      change(column, row + 1) - change(column, row - 1)};
      const float cliff = 0.85F * smoothstep(kLeastSlope, 1.4F, length(rise) * per_step);
      if (cliff == 0) return;
      for_each_pixel(PixelRect{column, row, 1, 1}.grown(kCalmPx).clipped(calm.rect()), [&](int x,
                                                                                           int y) {
        calm(x, y) = std::max(
            calm(x, y),
            cliff * smoothstep(kCalmPx, 3, length(pixel_centre(x, y) - pixel_centre(column, row))));
      });
    });
  }

  void add(const Ponds& ponds) {
    add(ponds.streams);
    for (const Reach& reach : tile_.reaches) {
      const auto gorge = ponds.gorges_m.find(key_of(reach.line.to, own_));
      if (gorge == ponds.gorges_m.end()) continue;
      float& level_m = mouths_m_.try_emplace(reach.id, reach.to_level_m).first->second;
      level_m = std::max(level_m, gorge->second);
    }
    if (ponds.level_m.empty()) return;
    for_each_pixel(ponds.area.clipped(patch_.area), [&](int x, int y) {
      const float level_m = ponds.level_m(x - ponds.area.left, y - ponds.area.top);
      if (level_m == Ponds::kNone) return;
      flipped_(x - patch_.area.left, y - patch_.area.top) = 1;
      patch_.water_level_m(x - patch_.area.left, y - patch_.area.top) = level_m;
    });
    const PixelRect cells = ponds.area.coarsened(kCellPixels);
    const PixelRect own = own_.coarsened(kCellPixels);
    for_each_pixel(cells.clipped(own), [&](int x, int y) {
      const float level_m = ponds.nearest_m(x - cells.left, y - cells.top);
      if (level_m != Ponds::kNone) field(kWaterLevelM)(x - own.left, y - own.top) = level_m;
    });
  }

  void add(const LiftedStreams& streams) {
    for (Reach& reach : tile_.reaches) {
      if (streams.dried.contains(reach.id)) dried_.insert(reach.id);
      for (const auto& [at, level_m] :
           {std::pair{reach.line.from, &reach.from_level_m}, {reach.line.to, &reach.to_level_m}}) {
        const auto found = streams.level_m.find(key_of(at, own_));
        if (reach.wet() && !streams.dried.contains(reach.id) && found != streams.level_m.end())
          *level_m = std::max(*level_m, found->second);
      }
      // A backwater may reach the edge of its patch, and meet a reach that the patch never saw.
      reach.from_level_m = std::max(reach.from_level_m, reach.to_level_m);
    }
  }

  void write_ground(bool is_given) {
    const Grid old_shore_px = patch_.shore_px;
    move_shores(patch_.shore_px, patch_.clay.ground_m, patch_.water_level_m, flipped_);
    for (const auto& [to, from] : {std::pair{kGroundM, &patch_.clay.ground_m},
                                   {kShorePx, &patch_.shore_px},
                                   {kCalm, &patch_.clay.calm}}) {
      Grid& values = field(to);
      each(1, [&](int x, int y, int u, int v) { values(x, y) = (*from)(u, v); });
      if (to != kGroundM) tile_.planes[to] = compacted(std::move(tile_.planes[to]));
    }
    if (!is_given) return;
    each(1, [&](int x, int y, int u, int v) {
      if (patch_.shore_px(u, v) != old_shore_px(u, v)) field(kMoved)(x, y) = 1;
    });
  }

  /// New slopes get detail to suit them, and what has been built on is a plain no longer.
  void describe_ground() {
    const auto pixel_m = static_cast<float>(patch_.clay.pixel_m);
    each(kCellPixels, [&](int x, int y, int u, int v) {
      const Vec2 rise{change_m(u + 3, v + 1) - change_m(u, v + 1),
                      change_m(u + 1, v + 3) - change_m(u + 1, v)};
      const float slope =
          length(rise) / (3 * pixel_m) * saturate(1 - 2 * patch_.clay.calm(u + 1, v + 1));
      float& roughness = tile_.planes[kRoughness].grid(x, y);
      roughness =
          std::max({roughness, std::min(0.9F * slope, 0.35F), patch_.clay.rough(u + 1, v + 1)});
      tile_.planes[kMeanGroundM].grid(x, y) += (change_m(u + 1, v) + change_m(u + 3, v + 1) +
                                                change_m(u, v + 2) + change_m(u + 2, v + 3)) /
                                               4;
    });
    each(2, [&](int x, int y, int u, int v) {
      const float kept = smoothstep(0.04F * pixel_m, 0.005F * pixel_m, std::abs(change_m(u, v)));
      if (kept < 1 && tile_.planes[kPlain].at(x, y) != 0) field(kPlain)(x, y) *= kept;
    });
  }

  /// Dry gullies rise and sink with the ground, or they would cut it back. Rivers keep their
  /// course.
  void move_gullies() {
    const auto change_at = [&](Vec2 at) {
      return change_m(floor_to_int(at.x) + shift_.first, floor_to_int(at.y) + shift_.second);
    };
    for (Reach& reach : tile_.reaches) {
      if (dried_.contains(reach.id))
        reach = {reach.id,           reach.line,       reach.from_heading, reach.to_heading,
                 reach.from_level_m, reach.to_level_m, reach.area_km2};
      if (reach.wet()) continue;
      reach.from_level_m += change_at(reach.line.from);
      reach.to_level_m += change_at(reach.line.to);
      // Left hanging over a gorge, it would have a spur built up under it.
      if (const auto mouth = mouths_m_.find(reach.id); mouth != mouths_m_.end())
        reach.to_level_m = std::min(reach.to_level_m, mouth->second);
      reach.from_level_m = std::max(reach.from_level_m, reach.to_level_m);
    }
    std::erase_if(tile_.pools, [&](const Reach& pool) {
      return length(pool.line.step()) < kMarginPx / 2.F &&
             change_at(pool.line.from) > 0.05F * patch_.clay.pixel_m;
    });
  }

 private:
  void find_flip(int x, int y) {
    constexpr float kLakesidePx = 12;
    const float ground_m = patch_.clay.ground_m(x, y);
    const bool was_land = patch_.shore_px(x, y) > 0;
    // Low ground that sinks below the sea joins a lake at its side, and is otherwise sea.
    if (ground_m < 0 && patch_.before_m(x, y) > 0 && was_land &&
        patch_.before_m(x, y) <= patch_.water_level_m(x, y)) {
      if (patch_.shore_px(x, y) < kLakesidePx) {
        flipped_(x, y) = 1;
        return;
      }
      patch_.water_level_m(x, y) = 0;
      const PixelRect at{x - shift_.first, y - shift_.second, 1, 1};
      if (overlap(at, {0, 0, kTileSize, kTileSize}))
        field(kWaterLevelM)(at.left / kCellPixels, at.top / kCellPixels) = 0;
    }
    const float level_m = patch_.water_level_m(x, y);
    const auto has_crossed = [&](float height_m) { return (height_m > level_m) != was_land; };
    // Smoothing keeps to its side of the sea by itself, but not of a lake.
    const bool is_meant = level_m == 0 || has_crossed(ground_m + patch_.clay.smoothed_m(x, y));
    flipped_(x, y) =
        !has_crossed(patch_.before_m(x, y)) && has_crossed(ground_m) && is_meant ? 1 : 0;
  }

  /// At a pixel of the patch; nothing changes beyond it.
  [[nodiscard]] float change_m(int x, int y) const {
    return overlap(flipped_.rect(), {x, y, 1, 1})
               ? patch_.clay.ground_m(x, y) - patch_.before_m(x, y)
               : 0;
  }

  Grid& field(Field which) {
    Plane& plane = tile_.planes[which];
    if (plane.grid.empty()) plane.grid = Grid(side_of(which), side_of(which), plane.constant);
    return plane.grid;
  }

  /// Calls `visit` with each of the tile's squares of `step` pixels, and its first pixel in the
  /// patch.
  template <class Visit>
  void each(int step, const Visit& visit) const {
    const PixelRect shared = patch_.area.clipped(own_).moved(-own_.left, -own_.top);
    if (shared.empty()) return;
    for_each_pixel(shared.coarsened(step), [&](int x, int y) {
      visit(x, y, x * step + shift_.first, y * step + shift_.second);
    });
  }

  Patch patch_;
  PixelRect own_;
  std::pair<int, int> shift_;  // from the tile's pixels to the patch's
  Tile& tile_;
  ByteGrid flipped_;
  std::set<std::uint64_t> dried_;
  std::map<std::uint64_t, float> mouths_m_;  // of the reaches that end in a gorge
};

}  // namespace

PixelRect worked_area(const Patcher& patcher, const TileKey& key, bool with_finer) {
  PixelRect area;
  for (const Placed* placed : marks_near(patcher, key, with_finer)) {
    const PixelRect reach = patcher.reach_of(*placed, key.level).grown(2 * kShoreReachPx);
    area = area.empty() ? reach : area.joined(reach);
  }
  return area.empty() ? area : whole_cells(area).clipped(key.area().grown(kMarginPx));
}

Tile worked_tile(Patcher& patcher, const TileKey& key, bool with_finer, Tile tile) {
  const Base& base = patcher.base();
  const std::vector<const Placed*> near = marks_near(patcher, key, with_finer);
  for (const Placed* placed : near) {
    if (!is_brook(*placed)) continue;
    if (placed->level == key.level) {
      patcher.brook_of(*placed)->lay(tile.reaches, key.area(),
                                     static_cast<float>(base.frame.pixel_m(key.level)));
    } else {
      std::ranges::copy(sketch_of(*placed, base, key.level, key.area()),
                        std::back_inserter(tile.reaches));
    }
  }
  TileWorker worker(
      patcher.patch_of({key.level, with_finer}, worked_area(patcher, key, with_finer)), key, tile);
  worker.find_flips();
  for (const Placed* placed : near) {
    if (const auto ponds = placed->level == key.level ? patcher.ponds_of(*placed) : nullptr)
      worker.add(*ponds);
  }
  worker.calm_cliffs();
  worker.write_ground(base.source != nullptr && base.source->supplies(key.level + 1));
  worker.describe_ground();
  worker.move_gullies();
  return tile;
}

}  // namespace terrane
