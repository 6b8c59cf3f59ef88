#pragma once

#include <vector>

#include "core/grid.hpp"

namespace terrane {

/// Finds the segments near a place, by square buckets.
class SegmentIndex {
 public:
  /// Only the parts of segments inside `area` can be found.
  explicit SegmentIndex(const PixelRect& area)
      : buckets_(area.coarsened(kBucketPx)), heads_(buckets_.width, buckets_.height, -1) {}

  void add(const Segment& segment, int tag = 0) {
    for_each_pixel(buckets_of(segment.bounds(0)), [&](int x, int y) {
      entries_.push_back({segment, tag, heads_(x, y)});
      heads_(x, y) = static_cast<int>(entries_.size()) - 1;
    });
  }

  /// Visits every segment that enters `area`, some more than once, and some others too.
  template <class Visit>
  void for_each_near(const PixelRect& area, const Visit& visit) const {
    for_each_tagged_near(area, [&](const Segment& segment, int) { visit(segment); });
  }
  template <class Visit>
  void for_each_tagged_near(const PixelRect& area, const Visit& visit) const {
    for_each_pixel(buckets_of(area), [&](int x, int y) {
      for (int i = heads_(x, y); i >= 0; i = entries_[i].next)
        visit(entries_[i].segment, entries_[i].tag);
    });
  }

 private:
  static constexpr int kBucketPx = 8;

  struct Entry {
    Segment segment;
    int tag;
    int next;
  };

  [[nodiscard]] PixelRect buckets_of(const PixelRect& area) const {
    const PixelRect hit = area.coarsened(kBucketPx).clipped(buckets_);
    return {hit.left - buckets_.left, hit.top - buckets_.top, hit.width, hit.height};
  }

  PixelRect buckets_;
  GridOf<int> heads_;
  std::vector<Entry> entries_;
};

}  // namespace terrane
