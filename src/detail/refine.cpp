#include "detail/refine.hpp"

#include "detail/inherit.hpp"
#include "detail/pools.hpp"
#include "detail/tributaries.hpp"
#include "detail/valleys.hpp"
#include "detail/waterlines.hpp"

namespace terrane {
namespace {

/// The usual slope for each of the draft's cells, and kDoublingMargin more. It never falls below a
/// floor that rises at finer levels, or flat ground would stay bald for ever.
Grid floored_roughness(Grid inherited, const Base& base, const Draft& draft) {
  const Level& level = draft.level;
  const PixelRect cells = draft.area.coarsened(kCellPixels).grown(kDoublingMargin);
  const BaseSampler sampler = sampler_for(cells, level, kCellPixels);
  const Grid hardness = sampler.smooth(base.hardness);
  const Grid ruggedness = sampler.smooth(base.ruggedness);
  const Grid strata = pixel_noise(cells, 44, level.seed["strata"]);
  const float floor = std::min(0.045F, 0.009F * portable_pow(1000 / level.pixel_m, 0.42F));
  // Low plains have no room for hills: the floor there would add more relief than they have.
  const float most_per_m = std::min(0.02F, 2.2e-5F * portable_pow(500 / level.pixel_m, 0.62F));
  for_each_pixel(inherited.rect(), [&](int x, int y) {
    const float height_m =
        draft.ground_m.clamped(2 * (x - kDoublingMargin), 2 * (y - kDoublingMargin));
    const float plain =
        std::min(floor, most_per_m * (std::abs(height_m) + 3)) * (0.3F + hardness(x, y));
    const float least = plain + floor * 9 * std::min(0.7F, ruggedness(x, y));
    inherited(x, y) = std::max(inherited(x, y), least) * (1 + 0.3F * strata(x, y));
  });
  return inherited;
}

/// Half inherited and half measured, so that it follows the new hills without running away.
Grid next_roughness(const Grid& ground_m, const Draft& draft) {
  Grid roughness(draft.side() / kCellPixels, draft.side() / kCellPixels);
  const PixelRect inner = draft.inner();
  for_each_pixel(roughness.rect(), [&](int column, int row) {
    const int x = column * kCellPixels + 1;
    const int y = row * kCellPixels + 1;
    const Vec2 rise{ground_m(x + 1, y) - ground_m(x, y), ground_m(x, y + 1) - ground_m(x, y)};
    roughness(column, row) = blend(draft.roughness(inner.left + 2 * column, inner.top + 2 * row),
                                   length(rise) / draft.level.pixel_m, 0.5F);
  });
  return roughness;
}

/// From four pixels of each cell, in different rows and columns.
Grid cell_means(const Grid& pixels) {
  Grid means(pixels.width() / kCellPixels, pixels.height() / kCellPixels);
  for_each_pixel(means.rect(), [&](int column, int row) {
    const int x = column * kCellPixels;
    const int y = row * kCellPixels;
    means(column, row) =
        (pixels(x + 1, y) + pixels(x + 3, y + 1) + pixels(x, y + 2) + pixels(x + 2, y + 3)) / 4;
  });
  return means;
}

/// Those that can shape the tile, measured from its corner.
std::vector<Reach> near_tile(const std::vector<Reach>& reaches, const Draft& draft) {
  const Level& level = draft.level;
  const int margin = level.margin();
  std::vector<Reach> near;
  near.reserve(reaches.size());
  for (const Reach& reach : reaches) {
    const float influence = reach.from_half_m > 0 ? kFarPx + 3 : kWidestValleyPx;
    if (overlap(reach.bounds(level.pixel_m, influence),
                {margin, margin, draft.side(), draft.side()}))
      near.push_back(reach.moved(Vec2{1, 1} * static_cast<float>(-margin)));
  }
  return near;
}

std::vector<Reach> to_keep(std::vector<Reach> near, const Draft& draft, float least_km2) {
  std::erase_if(near, [&](const Reach& reach) {
    return reach.area_km2 < least_km2 ||
           !overlap(reach.bounds(draft.level.pixel_m, 0), {0, 0, draft.side(), draft.side()});
  });
  near.shrink_to_fit();
  return near;
}

/// The tile's part of a plane that covers the draft with one value for every `step` pixels.
Plane cropped(const Plane& plane, const Draft& draft, int step) {
  if (plane.grid.empty()) return plane;
  const int margin = draft.level.margin() / step;
  return compacted({plane.grid.window({margin, margin, draft.side() / step, draft.side() / step})});
}

/// The draft's ground at full resolution, with this level's finest bumps.
Grid gritty_ground_m(const Draft& draft) {
  const Grid even_m =
      without_ripples(draft.ground_m.window(draft.inner().grown(kDoublingMargin + kRippleMargin)));
  Grid ground_m = doubled_interior(even_m);
  add_grit(ground_m, doubled(draft.relief_m, draft.inner()),
           pixel_noise(draft.tile_area(), 7, draft.level.seed["grit"]), draft.level);
  return ground_m;
}

/// Takes a draft that holds what it inherits, and makes the tile.
Tile finish(Draft draft, Plane dampness, const Base& base) {
  const Level& level = draft.level;
  const std::vector<Reach> pools = visible_pools(draft);
  mark_levels(draft, pools);

  raise_banks(draft);
  if (level.grows_channels() && !draft.is_open_water()) grow_tributaries(draft, base);
  NearWaters near{near_tile(draft.reaches, draft), near_tile(pools, draft)};
  Tile tile;
  tile.planes[kWaterLevelM] = cropped(draft.water_level_m, draft, kCellPixels);
  tile.planes[kCalm] = compacted(draft.in_tile(draft.calm));
  tile.planes[kPlain] = cropped(draft.plain, draft, 2);
  Grid& ground_m = tile.planes[kGroundM].grid;
  if (level.given) {
    trace_given_ground(tile, base, draft, near);
  } else {
    ground_m = gritty_ground_m(draft);
    shape_by_water(tile, base, draft, near);
  }

  dampen(tile.planes[kDampness] = std::move(dampness), near.reaches, draft);
  tile.planes[kRoughness].grid = next_roughness(ground_m, draft);
  tile.planes[kMeanGroundM].grid = cell_means(ground_m);
  tile.reaches = to_keep(std::move(near.reaches), draft, kInheritedCells * level.cell_km2());
  tile.pools = to_keep(near_tile(draft.pools, draft), draft, 0);
  return tile;
}

/// An area of a field's pixels, doubled from the parent's.
Plane handed_down(const Mosaic& parent, Field field, const PixelRect& area) {
  Plane plane = parent.plane(field, area.coarsened(2).grown(kDoublingMargin));
  if (plane.grid.empty()) return plane;
  return compacted({doubled_interior(plane.grid)});
}

Draft blank_draft(const Base& base, int index, const PixelRect& square) {
  const Level level(base.frame, index, base.seed,
                    base.source != nullptr && base.source->supplies(index));
  return {level, square.grown(level.margin())};
}

void set_ground(Draft& draft, Grid inherited_m) {
  draft.ground_m = inherited_m.window(inherited_m.rect().grown(-1));
  draft.inherited_m = std::move(inherited_m);
}

void set_roughness(Draft& draft, const Base& base, Grid cells) {
  draft.roughness = doubled_interior(floored_roughness(std::move(cells), base, draft));
}

/// The base's reaches near a draft of level 0, measured from its corner.
std::vector<Reach> near_draft(const std::vector<Reach>& reaches, const Draft& draft) {
  const PixelRect area = draft.area.grown(static_cast<int>(kFarPx));
  const Vec2 corner{static_cast<float>(draft.area.left), static_cast<float>(draft.area.top)};
  std::vector<Reach> near;
  const auto north = static_cast<float>(area.top - 2);
  const auto south = static_cast<float>(area.bottom() + 2);
  for (const Reach& reach : reaches) {
    const auto [upper, lower] = std::minmax(reach.line.from.y, reach.line.to.y);
    if (lower < north || upper > south) continue;  // most are, and this is the quicker test
    if (overlap(reach.line.bounds(0), area)) near.push_back(reach.moved(corner * -1));
  }
  return near;
}

}  // namespace

PixelRect parent_area(const Base& base, int level, const PixelRect& square) {
  return blank_draft(base, level, square).area.grown(kInheritMargin).coarsened(2);
}

Tile make_tile(const Base& base, const PixelRect& square) {
  Draft draft = blank_draft(base, 0, square);
  const PixelRect cells = draft.area.coarsened(kCellPixels);
  draft.reaches = near_draft(base.reaches, draft);
  draft.pools = near_draft(base.pools, draft);
  set_ground(draft, base.ground_m.window(draft.half_area().grown(1)));
  draft.shore.grid = base.shore_px.window(draft.half_area());
  draft.bank.constant = kFarPx;
  if (!base.calm.empty()) {
    draft.calm = compacted({base.calm.window(draft.half_area())});
    draft.moved = compacted({base.moved.window(draft.half_area())});
  }
  draft.plain = compacted({doubled_interior(base.plain.window(cells.grown(kDoublingMargin)))});
  draft.water_level_m = compacted({base.water_level_m.window(cells)});
  set_roughness(draft, base, base.roughness.window(cells.grown(kDoublingMargin)));
  return finish(std::move(draft), {}, base);
}

Tile make_tile(const Base& base, const PixelRect& square, const Mosaic& parent) {
  constexpr int kBlurCells = 2;
  Draft draft = blank_draft(base, parent.level() + 1, square);
  const PixelRect half = draft.half_area();
  set_ground(draft, parent.window(kGroundM, half.grown(1)));
  draft.shore = parent.plane(kShorePx, half);
  draft.bank = parent.plane(kBankPx, half);
  draft.calm = compacted(parent.plane(kCalm, half));
  draft.moved = parent.plane(kMoved, half);
  draft.plain = handed_down(parent, kPlain, half);
  draft.water_level_m = parent.nearest(kWaterLevelM, Axes::of(half.coarsened(2)).scaled(0.5));
  inherit_waters(draft, base, parent);
  const PixelRect cells =
      half.coarsened(kCellPixels).grown(kDoublingMargin / 2 + kDoublingMargin + kBlurCells);
  set_roughness(draft, base,
                doubled_interior(blurred_interior(parent.window(kRoughness, cells), kBlurCells)));
  return finish(std::move(draft), handed_down(parent, kDampness, square.coarsened(2)), base);
}

}  // namespace terrane
