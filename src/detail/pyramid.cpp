#include "detail/pyramid.hpp"

#include "core/parallel.hpp"
#include "detail/refine.hpp"

namespace terrane {
namespace {

void add_keys(std::set<TileKey>& keys, int level, const PixelRect& area) {
  for_each_pixel(area.coarsened(kTileSize),
                 [&](int column, int row) { keys.insert({level, column, row}); });
}

PixelRect extent_of(const std::set<TileKey>& keys) {
  const auto [top, bottom] = std::ranges::minmax(keys, {}, &TileKey::row);
  const int left = keys.begin()->column;
  return {left, top.row, keys.rbegin()->column + 1 - left, bottom.row + 1 - top.row};
}

}  // namespace

Mosaic Pyramid::cover(int level, const PixelRect& area) {
  std::set<TileKey> keys;
  add_keys(keys, level, area);
  return fetch(level, keys);
}

// NOLINTNEXTLINE(misc-no-recursion): once for each level
Mosaic Pyramid::fetch(int level, const std::set<TileKey>& keys) {
  Mosaic mosaic(level, extent_of(keys));
  std::vector<TileKey> missing;
  std::set<TileKey> parent_keys;
  for (const TileKey& key : keys) {
    mosaic.slot(key.column, key.row) = find(key);
    if (mosaic.slot(key.column, key.row) != nullptr) continue;
    missing.push_back(key);
    if (level > 0) add_keys(parent_keys, level - 1, parent_area(base_, key));
  }
  const Mosaic parent = parent_keys.empty() ? Mosaic(level - 1, {}) : fetch(level - 1, parent_keys);
  parallel_for(static_cast<int>(missing.size()), [&](int i) {
    const TileKey& key = missing[i];
    const auto tile = std::make_shared<const Tile>(
        level == 0 ? make_tile(base_, overrides_, key) : make_tile(base_, overrides_, key, parent));
    mosaic.slot(key.column, key.row) = tile;
    keep(key, tile);
  });
  return mosaic;
}

std::shared_ptr<const Tile> Pyramid::find(const TileKey& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = cache_.find(key);
  if (found == cache_.end()) return nullptr;
  Entry& entry = found->second;
  by_age_.erase(entry.last_use);
  entry.last_use = ++clock_;
  by_age_.emplace(clock_, key);
  return entry.tile;
}

void Pyramid::keep(const TileKey& key, const std::shared_ptr<const Tile>& tile) {
  const std::scoped_lock lock(mutex_);
  if (!cache_.emplace(key, Entry{tile, ++clock_}).second) return;
  by_age_.emplace(clock_, key);
  bytes_ += tile->bytes();
  while (bytes_ > limit_bytes_) {
    const auto oldest = cache_.find(by_age_.begin()->second);
    bytes_ -= oldest->second.tile->bytes();
    cache_.erase(oldest);
    by_age_.erase(by_age_.begin());
  }
}

void Pyramid::reserve_cache(std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  limit_bytes_ = std::max(limit_bytes_, bytes);
}

std::size_t Pyramid::cached_bytes() const {
  const std::scoped_lock lock(mutex_);
  return bytes_;
}

}  // namespace terrane
