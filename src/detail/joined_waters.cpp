// Waters that edits have made touch take one level: the sea's if it is among them, or else the
// highest.
#include "core/distance.hpp"
#include "detail/base_editor.hpp"

namespace terrane {
namespace {

constexpr int kShoreCells = kLakeSpacingCells + 1;  // around a water, that hold its level

struct Water {
  Range levels_m{1e9F, -1e9F};
  bool changed = false;

  [[nodiscard]] float level_m() const { return levels_m.least == 0 ? 0 : levels_m.most; }
};

/// A lake's arms and a fjord are too narrow for the base's shores, but join waters all the same.
Regions waters_of(const Base& base) {
  constexpr float kPixelRadius = 0.71F;
  Grid is_wet = tabulate(base.shore_px.width(), base.shore_px.height(),
                         [&](int x, int y) { return base.shore_px(x, y) <= 0 ? 1.F : 0.F; });
  for (const Reach& pool : base.pools) {
    const Segment line{pool.line.from * 0.5F, pool.line.to * 0.5F};
    const float px = pool.half_width_px(static_cast<float>(base.frame.pixel_m(-1))) + kPixelRadius;
    for_each_pixel(line.bounds(px).clipped(is_wet.rect()), [&](int x, int y) {
      if (distance_squared(pixel_centre(x, y), line) < square(px)) is_wet(x, y) = 1;
    });
  }
  return positive_regions(is_wet);
}

std::optional<std::pair<int, int>> nearest_wet_pixel(const Regions& waters, int column, int row) {
  const Vec2 centre = pixel_centre(column, row) * 2;
  const PixelRect near = PixelRect{2 * column, 2 * row, 2, 2}.grown(2 * kShoreCells);
  std::optional<std::pair<int, int>> nearest;
  float least = std::numeric_limits<float>::max();
  for_each_pixel(near.clipped(waters.index.rect()), [&](int x, int y) {
    const float squared = length_squared(pixel_centre(x, y) - centre);
    if (waters.index(x, y) >= 0 && squared < least) least = squared, nearest = {x, y};
  });
  return nearest;
}

}  // namespace

void BaseEditor::bury_pools() {
  std::erase_if(base_.pools, [&](const Reach& pool) {
    const Vec2 at = (pool.line.from + pool.line.to) * 0.25F;
    return change_m_.sample(at) > 30 * scale_ && base_.ground_m.sample(at) > pool.to_level_m &&
           clay_.smoothed_m.sample(at) == 0;
  });
}

void BaseEditor::level_joined_waters() {
  Grid& cells_m = base_.water_level_m;
  const Regions regions = waters_of(base_);
  std::vector<Water> waters(regions.count);
  for_each_pixel(change_m_.rect(), [&](int x, int y) {
    if (base_.shore_px(x, y) > 0) return;
    Water& water = waters[regions.index(x, y)];
    const float level_m = cells_m(x / 2, y / 2);
    water.levels_m = {std::min(water.levels_m.least, std::abs(level_m)),
                      std::max(water.levels_m.most, level_m)};
    water.changed = water.changed || old_shore_px_(x, y) > 0 || level_m != old_level_m(x, y);
  });

  ByteGrid is_doubtful(cells_m.width(), cells_m.height());
  const auto change_level = [&](int x, int y, float old_m, float new_m) {
    land_.mesh.for_each_within(land_.mesh.node_at(x / 2, y / 2), kShoreCells, [&](int node) {
      is_doubtful(land_.mesh.column(node), land_.mesh.row(node)) = 1;
      if (land_.level_m[node] == old_m) land_.level_m[node] = std::max(old_m, new_m);
    });
  };
  // Here and below, a lake that lies under the sea's level, in a heightmap, is left as it is.
  for_each_pixel(change_m_.rect(), [&](int x, int y) {
    if (base_.shore_px(x, y) > 0) return;
    const Water& water = waters[regions.index(x, y)];
    const float old_m = cells_m(x / 2, y / 2);
    const bool is_as_before =
        old_m == water.level_m() && old_m == old_level_m(x, y) && old_shore_px_(x, y) <= 0;
    if (water.changed && !is_as_before && old_m >= 0) change_level(x, y, old_m, water.level_m());
  });
  for (Reach& pool : base_.pools) {
    const int x = std::clamp(floor_to_int(pool.line.from.x / 2), 0, change_m_.width() - 1);
    const int y = std::clamp(floor_to_int(pool.line.from.y / 2), 0, change_m_.height() - 1);
    if (regions.index(x, y) < 0 || pool.to_level_m < 0) continue;
    const Water& water = waters[regions.index(x, y)];
    if (!water.changed || pool.to_level_m == water.level_m()) continue;
    change_level(x, y, pool.to_level_m, water.level_m());
    pool.from_level_m = pool.to_level_m = water.level_m();
  }
  restore_fall(land_, work_);

  // Finer levels move shores into the dry cells around a water, so those must have its level too.
  parallel_for_each_pixel(cells_m.rect(), [&](int column, int row) {
    if (is_doubtful(column, row) == 0 || cells_m(column, row) < 0) return;
    const auto nearest = nearest_wet_pixel(regions, column, row);
    if (!nearest) return;
    const auto [x, y] = *nearest;
    const Water& water = waters[regions.index(x, y)];
    cells_m(column, row) = water.changed ? water.level_m() : old_level_m(x, y);
  });
}

}  // namespace terrane
