#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>

#include "detail/patcher.hpp"

namespace terrane {

/// Makes tiles on demand, and keeps those used last within a limit of memory. A tile depends on
/// its key alone, so the limit changes no result. Safe to call from several threads.
class Pyramid {
 public:
  static constexpr std::size_t kUsualCacheBytes = std::size_t{72} << 20U;

  /// The base and the marks must outlive it.
  explicit Pyramid(const Base& base, std::span<const Placed> marks = {},
                   std::size_t cache_bytes = kUsualCacheBytes);

  /// The tiles that hold an area of a level's pixels, as a view shows them.
  Mosaic cover(int level, const PixelRect& area) { return cover(level, area, kShown); }
  /// The same for several areas, which share the work and the threads.
  std::vector<Mosaic> cover(int level, std::span<const PixelRect> areas);

  /// The same values as `cover` gives. Where nothing else will be read near a small area, this is
  /// several times quicker: it makes only that much of each level, and keeps none of it.
  Mosaic glimpse(int level, const PixelRect& area) { return glimpse(level, area, kShown); }

  [[nodiscard]] Patcher& patcher() { return patcher_; }

  /// Takes over the tiles of another pyramid on the same base, except those that `outdated` names.
  /// It is told a tile, and whether that is as a view shows it.
  void adopt(const Pyramid& other, const std::function<bool(const TileKey&, bool)>& outdated);

  /// Says that a sweep is done with a level's pixels north-west of a corner. Those tiles are then
  /// the first to go; by age alone, the ones that the next row needs would be.
  void retire(int level, int right, int bottom);

  /// Raises the limit to at least this.
  void reserve_cache(std::size_t bytes);
  /// The same, but only for tiles that are not retired: memory used again is quicker than new.
  void reserve_for_sweep(std::size_t bytes);
  [[nodiscard]] std::size_t cached_bytes() const;

 private:
  /// Where there are no marks, all three are the same tile.
  enum Form : std::uint8_t {
    kRaw,     ///< as grown from the level above
    kWorked,  ///< with its level's marks, for the next level to grow from
    kShown,   ///< with finer marks too
  };
  using Key = std::pair<TileKey, Form>;

  struct Entry {
    std::shared_ptr<const Tile> tile;
    std::int64_t last_use;  ///< negative once retired
  };

  Mosaic cover(int level, const PixelRect& area, Form form);
  Mosaic glimpse(int level, const PixelRect& area, Form form);
  Mosaic fetch_raw(int level, const std::set<TileKey>& keys);
  Mosaic fetch(int level, const std::set<TileKey>& keys, Form form);
  std::shared_ptr<const Tile> find(const Key& key);
  void keep(const Key& key, const std::shared_ptr<const Tile>& tile);

  const Base& base_;
  Patcher patcher_;
  mutable std::mutex mutex_;
  std::map<Key, Entry> cache_;
  std::map<std::int64_t, Key> by_age_;
  std::int64_t clock_ = 0;
  std::size_t bytes_ = 0;
  std::size_t limit_bytes_;
  std::size_t sweep_bytes_ = 0;
};

}  // namespace terrane
