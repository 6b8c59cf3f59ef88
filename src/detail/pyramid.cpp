#include "detail/pyramid.hpp"

#include <climits>

#include "core/parallel.hpp"
#include "detail/refine.hpp"
#include "detail/worked_tile.hpp"

namespace terrane {
namespace {

void add_keys(std::set<TileKey>& keys, int level, const PixelRect& area) {
  for_each_pixel(tiles_over(level, area),
                 [&](int column, int row) { keys.insert({level, column, row}); });
}

PixelRect extent_of(const std::set<TileKey>& keys) {
  const auto [top, bottom] = std::ranges::minmax(keys, {}, &TileKey::row);
  const int left = keys.begin()->column;
  return {left, top.row, keys.rbegin()->column + 1 - left, bottom.row + 1 - top.row};
}

}  // namespace

Pyramid::Pyramid(const Base& base, std::span<const Placed> marks, std::size_t cache_bytes)
    : base_(base),
      patcher_(base, marks,
               [this](int level, const PixelRect& area) { return cover(level, area, kRaw); }),
      limit_bytes_(cache_bytes) {}

Mosaic Pyramid::cover(int level, const PixelRect& area, Form form) {
  std::set<TileKey> keys;
  add_keys(keys, level, area);
  return fetch(level, keys, form);
}

std::vector<Mosaic> Pyramid::cover(int level, std::span<const PixelRect> areas) {
  if (areas.empty()) return {};
  std::set<TileKey> keys;
  for (const PixelRect& area : areas) add_keys(keys, level, area);
  Mosaic all = fetch(level, keys, kShown);
  std::vector<Mosaic> mosaics;
  for (const PixelRect& area : areas) {
    Mosaic& mosaic = mosaics.emplace_back(level, tiles_over(level, area));
    for_each_pixel(mosaic.tiles(),
                   [&](int column, int row) { mosaic.slot(column, row) = all.slot(column, row); });
  }
  return mosaics;
}

// NOLINTNEXTLINE(misc-no-recursion): once for each level
Mosaic Pyramid::glimpse(int level, const PixelRect& area, Form form) {
  constexpr int kStep = 8;  // so that its cells, and its parent's, are those of the tiles
  if (level == 0 || !patcher_.marks_of({level, form == kShown}).empty())
    return cover(level, area, form);
  const PixelRect steps = area.coarsened(kStep);
  const int side = kStep * std::max(steps.width, steps.height);
  const PixelRect square{kStep * steps.left, kStep * steps.top, side, side};
  const Mosaic parent = glimpse(level - 1, parent_area(base_, level, square), kWorked);
  return {level, square, make_tile(base_, square, parent)};
}

// NOLINTNEXTLINE(misc-no-recursion): as above
Mosaic Pyramid::fetch_raw(int level, const std::set<TileKey>& keys) {
  Mosaic mosaic(level, extent_of(keys));
  std::vector<TileKey> missing;
  std::set<TileKey> parent_keys;
  for (const TileKey& key : keys) {
    mosaic.slot(key.column, key.row) = find({key, kRaw});
    if (mosaic.slot(key.column, key.row) != nullptr) continue;
    missing.push_back(key);
    if (level > 0) add_keys(parent_keys, level - 1, parent_area(base_, level, key.area()));
  }
  const Mosaic parent =
      parent_keys.empty() ? Mosaic(level - 1, {}) : fetch(level - 1, parent_keys, kWorked);
  parallel_for(static_cast<int>(missing.size()), [&](int i) {
    const TileKey& key = missing[i];
    const auto tile = std::make_shared<const Tile>(
        level == 0 ? make_tile(base_, key.area()) : make_tile(base_, key.area(), parent));
    mosaic.slot(key.column, key.row) = tile;
    keep({key, kRaw}, tile);
  });
  return mosaic;
}

// NOLINTNEXTLINE(misc-no-recursion): as above
Mosaic Pyramid::fetch(int level, const std::set<TileKey>& keys, Form form) {
  const bool with_finer = form == kShown;
  if (form == kRaw || patcher_.marks_of({level, with_finer}).empty()) return fetch_raw(level, keys);
  Mosaic mosaic(level, extent_of(keys));
  std::vector<std::pair<TileKey, bool>> missing;  // and whether it has marks
  std::set<TileKey> raw_keys;
  for (const TileKey& key : keys) {
    mosaic.slot(key.column, key.row) = find({key, form});
    if (mosaic.slot(key.column, key.row) != nullptr) continue;
    const PixelRect area = worked_area(patcher_, key, with_finer);
    missing.emplace_back(key, !area.empty());
    raw_keys.insert(key);
    if (!area.empty()) add_keys(raw_keys, level, area);
  }
  if (missing.empty()) return mosaic;
  Mosaic raw = fetch_raw(level, raw_keys);
  parallel_for(static_cast<int>(missing.size()), [&](int i) {
    const auto& [key, has_marks] = missing[i];
    std::shared_ptr<const Tile>& tile = mosaic.slot(key.column, key.row) =
        raw.slot(key.column, key.row);
    if (!has_marks) return;
    tile = std::make_shared<const Tile>(worked_tile(patcher_, key, with_finer, *tile));
    keep({key, form}, tile);
  });
  return mosaic;
}

void Pyramid::adopt(const Pyramid& other,
                    const std::function<bool(const TileKey&, bool)>& outdated) {
  const std::scoped_lock lock(other.mutex_);
  reserve_cache(other.limit_bytes_);
  for (const auto& [age, key] : other.by_age_) {
    if (!outdated(key.first, key.second == kShown)) keep(key, other.cache_.at(key).tile);
  }
}

std::shared_ptr<const Tile> Pyramid::find(const Key& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = cache_.find(key);
  if (found == cache_.end()) return nullptr;
  Entry& entry = found->second;
  by_age_.erase(entry.last_use);
  entry.last_use = ++clock_;
  by_age_.emplace(clock_, key);
  return entry.tile;
}

void Pyramid::keep(const Key& key, const std::shared_ptr<const Tile>& tile) {
  const std::scoped_lock lock(mutex_);
  if (!cache_.emplace(key, Entry{tile, ++clock_}).second) return;
  by_age_.emplace(clock_, key);
  bytes_ += tile->bytes();
  while (bytes_ > limit_bytes_) {
    const auto& [last_use, oldest_key] = *by_age_.begin();
    if (last_use >= 0 && bytes_ <= sweep_bytes_) break;
    const auto oldest = cache_.find(oldest_key);
    bytes_ -= oldest->second.tile->bytes();
    cache_.erase(oldest);
    by_age_.erase(by_age_.begin());
  }
}

void Pyramid::retire(int level, int right, int bottom) {
  const std::scoped_lock lock(mutex_);
  for (; level >= 0; --level) {
    for (auto at = cache_.lower_bound({{level, INT_MIN, INT_MIN}, kRaw});
         at != cache_.end() && at->first.first.level == level; ++at) {
      const PixelRect area = at->first.first.area();
      if (area.right() > right || area.bottom() > bottom || at->second.last_use < 0) continue;
      by_age_.erase(at->second.last_use);
      at->second.last_use = -++clock_;
      by_age_.emplace(at->second.last_use, at->first);
    }
    // The tiles at this corner are made, so parents are needed only for those after them.
    const PixelRect made = tiles_over(level, {right - 1, bottom - 1, 1, 1});
    const PixelRect needed =
        parent_area(base_, level, TileKey{level, made.right(), made.bottom()}.area());
    right = needed.left;
    bottom = needed.top;
  }
}

void Pyramid::reserve_cache(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  limit_bytes_ = std::max(limit_bytes_, bytes);
}

void Pyramid::reserve_for_sweep(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  sweep_bytes_ = std::max(sweep_bytes_, bytes);
}

std::size_t Pyramid::cached_bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

}  // namespace terrane
