#include "detail/refine.hpp"

#include "detail/draft.hpp"
#include "detail/inherit.hpp"
#include "detail/shores.hpp"
#include "detail/tributaries.hpp"
#include "detail/valleys.hpp"

namespace terrane {
namespace {

constexpr int kTileCells = kTileSize / kCellPixels;

/// For pixels of a level, or of a raster `step` times as coarse.
BaseSampler sampler_for(const PixelRect& area, const Level& level, int step = 1) {
  return BaseSampler(Axes::of(area).scaled(std::ldexp(step, -level.index)));
}

PixelRect middle_of(const Grid& grid, int margin) { return grid.rect().grown(-margin); }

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

Plane compacted(Plane plane) {
  if (plane.grid.empty()) return plane;
  const Range range = range_of(plane.grid);
  return range.least == range.most ? Plane{{}, range.least} : std::move(plane);
}

Plane doubled(const Plane& plane, const Draft& draft) {
  return plane.grid.empty() ? plane : Plane{doubled(plane.grid, draft.inner())};
}

/// Half inherited and half measured, so that it follows the new hills without running away.
Grid next_roughness(const Grid& ground_m, const Draft& draft) {
  Grid roughness(kTileCells, kTileCells);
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
  Grid means(kTileCells, kTileCells);
  for_each_pixel(means.rect(), [&](int column, int row) {
    const int x = column * kCellPixels;
    const int y = row * kCellPixels;
    means(column, row) =
        (pixels(x + 1, y) + pixels(x + 3, y + 1) + pixels(x, y + 2) + pixels(x + 2, y + 3)) / 4;
  });
  return means;
}

/// The reaches that can shape the tile, measured from its corner.
std::vector<Reach> reaches_near_tile(const Draft& draft) {
  const int margin = draft.level.margin();
  std::vector<Reach> near;
  for (const Reach& reach : draft.reaches) {
    const float influence = reach.wet() ? kFarPx + 3 : kWidestValleyPx;
    if (overlap(reach.bounds(draft.level.pixel_m, influence),
                {margin, margin, kTileSize, kTileSize})) {
      near.push_back(reach.moved(Vec2{1, 1} * static_cast<float>(-margin)));
    }
  }
  return near;
}

std::vector<Reach> reaches_to_keep(const std::vector<Reach>& near, const Level& level) {
  std::vector<Reach> kept;
  std::ranges::copy_if(near, std::back_inserter(kept), [&](const Reach& reach) {
    return reach.area_km2 >= kInheritedCells * level.cell_km2() &&
           overlap(reach.bounds(level.pixel_m, 0), {0, 0, kTileSize, kTileSize});
  });
  kept.shrink_to_fit();
  return kept;
}

Waterline refined_shores(const Draft& draft, const Grid& rockiness, const Grid& water_level_m) {
  const Level& level = draft.level;
  const PixelRect area = draft.tile_area();
  const Grid exposure =
      pixel_noise(area.coarsened(2).grown(kDoublingMargin), 55, level.seed["exposure"]);
  const Grid push_px = shore_push_px({pixel_noise(area, 12, level.seed["shore"]),
                                      doubled(exposure, middle_of(exposure, kDoublingMargin)),
                                      rockiness, doubled(draft.away, draft.inner()), water_level_m},
                                     level);
  return wiggle(doubled(draft.shore.grid, draft.inner()), push_px);
}

/// The banks of wide rivers: the inherited ones refined, and those of rivers that are wide from
/// now.
Waterline refined_banks(const Draft& draft, const std::vector<Reach>& reaches) {
  Plane fresh{{}, kFarPx};
  widen_rivers(fresh, reaches, draft.level);
  if (fresh.grid.empty() && draft.bank.grid.empty()) return {{}, draft.bank};

  Grid push_px(kTileSize, kTileSize);
  add_noise(push_px, Axes::of(draft.tile_area()), 15, 0.9F, draft.level.seed["banks"]);
  Waterline banks = wiggle(doubled(draft.bank, draft).to_grid(kTileSize, kTileSize), push_px);
  for_each_pixel(fresh.grid.rect(), [&](int x, int y) {
    banks.before(x, y) = std::min(banks.before(x, y), fresh.grid(x, y));
    banks.after.grid(x, y) = std::min(banks.after.grid(x, y), fresh.grid(x, y));
  });
  return banks;
}

/// Refines the shores and banks, fits the ground to them, and carves the valleys.
void shape_by_water(Tile& tile, const Base& base, const Draft& draft,
                    const std::vector<Reach>& reaches) {
  const Level& level = draft.level;
  Grid& ground_m = tile.planes[kGroundM].grid;
  const BaseSampler sampler = sampler_for(draft.tile_area(), level);
  const Grid water_level_m = sampler.nearest(base.water_level_m);
  Waterline banks = refined_banks(draft, reaches);
  Waterline shores{{}, {{}, draft.shore.constant}};
  const TileWaters waters{shores.after, banks.after, water_level_m};
  if (!draft.shore.grid.empty()) {
    const Grid rockiness = sampler.smooth(base.rockiness);
    shores = refined_shores(draft, rockiness, water_level_m);
    fit_coast(ground_m, {shores.before, doubled(draft.roughness, draft.inner()), rockiness}, waters,
              level);
  }
  if (!draft.is_open_water()) carve_valleys(ground_m, reaches, level);
  if (!banks.before.empty()) {
    fit_river_beds(ground_m, banks.before, doubled(draft.river_level_m, draft.inner()), waters,
                   level);
  }
  keep_sides(ground_m, waters, level);
  tile.planes[kShorePx] = compacted(std::move(shores.after));
  tile.planes[kBankPx] = compacted(std::move(banks.after));
}

/// The draft's ground at full resolution, with this level's finest bumps.
Grid gritty_ground_m(const Draft& draft) {
  const Grid even_m =
      without_ripples(draft.ground_m.window(draft.inner().grown(kDoublingMargin + kRippleMargin)));
  Grid ground_m = doubled(even_m, middle_of(even_m, kDoublingMargin));
  add_grit(ground_m, doubled(draft.relief_m, draft.inner()),
           pixel_noise(draft.tile_area(), 7, draft.level.seed["grit"]), draft.level);
  return ground_m;
}

/// Holds back new detail where its strength is below 1.
void restrain(Grid& ground_m, const Grid& plain_m, const Grid& strength) {
  for_each_pixel(ground_m.rect(), [&](int x, int y) {
    if (strength(x, y) < 1)
      ground_m(x, y) = blend(plain_m(x, y), ground_m(x, y), saturate(strength(x, y)));
  });
}

/// Takes a draft that holds what it inherits, and makes the tile.
Tile finish(Draft draft, Tile tile, const Base& base, const Overrides& overrides) {
  const Level& level = draft.level;
  overrides.edit_heights(level.index - 1, draft.half_area(), draft.ground_m);
  draft.strength = overrides.detail_strength(level.index - 1, draft.half_area());
  const Grid plain_m = draft.strength.empty() ? Grid() : doubled(draft.ground_m, draft.inner());

  raise_banks(draft);
  if (level.grows_channels() && !draft.is_open_water()) grow_tributaries(draft, base);
  const std::vector<Reach> reaches = reaches_near_tile(draft);
  Grid& ground_m = tile.planes[kGroundM].grid = gritty_ground_m(draft);
  shape_by_water(tile, base, draft, reaches);
  if (!plain_m.empty()) restrain(ground_m, plain_m, doubled(draft.strength, draft.inner()));
  if (Grid source_m = overrides.source_heights(level.index, draft.tile_area()); !source_m.empty()) {
    ground_m = std::move(source_m);
  }

  dampen(tile.planes[kDampness], reaches, level);
  tile.planes[kRoughness].grid = next_roughness(ground_m, draft);
  tile.planes[kMeanGroundM].grid = cell_means(ground_m);
  tile.reaches = reaches_to_keep(reaches, level);
  return tile;
}

/// A field of the parent, doubled, for the tile alone.
Plane handed_down(const Mosaic& parent, Field field, const TileKey& key) {
  const Plane plane =
      parent.plane(field, key.area().coarsened(2 << coarseness(field)).grown(kDoublingMargin));
  if (plane.grid.empty()) return plane;
  return compacted({doubled(plane.grid, middle_of(plane.grid, kDoublingMargin))});
}

Draft blank_draft(const Base& base, const TileKey& key) {
  const Level level(base.frame, key.level, base.seed);
  return {level, key.area().grown(level.margin())};
}

void set_roughness(Draft& draft, const Base& base, Grid cells) {
  const Grid floored = floored_roughness(std::move(cells), base, draft);
  draft.roughness = doubled(floored, middle_of(floored, kDoublingMargin));
}

}  // namespace

PixelRect parent_area(const Base& base, const TileKey& key) {
  return blank_draft(base, key).area.grown(kInheritMargin).coarsened(2);
}

Tile make_tile(const Base& base, const Overrides& overrides, const TileKey& key) {
  Draft draft = blank_draft(base, key);
  const PixelRect near = draft.area.grown(static_cast<int>(kFarPx));
  const Vec2 corner{static_cast<float>(draft.area.left), static_cast<float>(draft.area.top)};
  for (const Reach& reach : base.reaches) {
    if (overlap(reach.line.bounds(0), near)) draft.reaches.push_back(reach.moved(corner * -1));
  }
  draft.ground_m = base.ground_m.window(draft.half_area());
  draft.shore.grid = base.shore_px.window(draft.half_area());
  draft.bank.constant = kFarPx;
  set_roughness(draft, base,
                base.roughness.window(draft.area.coarsened(kCellPixels).grown(kDoublingMargin)));
  return finish(std::move(draft), {}, base, overrides);
}

Tile make_tile(const Base& base, const Overrides& overrides, const TileKey& key,
               const Mosaic& parent) {
  constexpr int kBlurCells = 2;
  Draft draft = blank_draft(base, key);
  const PixelRect half = draft.half_area();
  draft.ground_m = parent.window(kGroundM, half);
  draft.shore = parent.plane(kShorePx, half);
  draft.bank = parent.plane(kBankPx, half);
  draft.reaches = inherit_reaches(parent, draft.level, draft.area);
  const PixelRect cells =
      half.coarsened(kCellPixels).grown(kDoublingMargin / 2 + kDoublingMargin + kBlurCells);
  const Grid smooth = blurred_interior(parent.window(kRoughness, cells), kBlurCells);
  set_roughness(draft, base, doubled(smooth, middle_of(smooth, kDoublingMargin)));
  Tile tile;
  tile.planes[kDampness] = handed_down(parent, kDampness, key);
  return finish(std::move(draft), std::move(tile), base, overrides);
}

}  // namespace terrane
