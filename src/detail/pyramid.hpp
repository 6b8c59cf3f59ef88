#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <set>

#include "detail/base.hpp"
#include "detail/overrides.hpp"
#include "detail/tile.hpp"

namespace terrane {

/// Makes tiles on demand, and keeps those used last within a limit of memory. A tile depends on
/// its key alone, so the limit changes no result. Safe to call from several threads.
class Pyramid {
 public:
  static constexpr std::size_t kUsualCacheBytes = std::size_t{72} << 20U;

  explicit Pyramid(const Base& base, Overrides overrides = {},
                   std::size_t cache_bytes = kUsualCacheBytes)
      : base_(base), overrides_(std::move(overrides)), limit_bytes_(cache_bytes) {}

  /// The tiles that hold an area of a level's pixels.
  Mosaic cover(int level, const PixelRect& area);

  /// Says that a sweep is done with a level's pixels north-west of a corner. Those tiles are then
  /// the first to go; by age alone, the ones that the next row needs would be.
  void retire(int level, int right, int bottom);

  /// Raises the limit to at least this.
  void reserve_cache(std::size_t bytes);
  [[nodiscard]] std::size_t cached_bytes() const;

 private:
  struct Entry {
    std::shared_ptr<const Tile> tile;
    std::int64_t last_use;  ///< negative once retired
  };

  Mosaic fetch(int level, const std::set<TileKey>& keys);
  std::shared_ptr<const Tile> find(const TileKey& key);
  void keep(const TileKey& key, const std::shared_ptr<const Tile>& tile);

  const Base& base_;
  Overrides overrides_;
  mutable std::mutex mutex_;
  std::map<TileKey, Entry> cache_;
  std::map<std::int64_t, TileKey> by_age_;
  std::int64_t clock_ = 0;
  std::size_t bytes_ = 0;
  std::size_t limit_bytes_;
};

}  // namespace terrane
