#pragma once

#include "core/segment_index.hpp"
#include "detail/base.hpp"
#include "detail/tile.hpp"

namespace terrane {

/// How far beyond its area a draft reads its parent, in the new level's pixels. With a level's own
/// margin, it must not exceed half a tile: see `tile_shift`.
constexpr int kInheritMargin = 60;

/// Reaches longer than this are halved before they bend, which bounds the margin.
constexpr float kLongestBendPx = 18;

/// What the parent holds in and around a draft's area. Positions are in the new level's pixels,
/// from the corner of that area.
struct Heritage {
  const Base& base;
  const Mosaic& parent;
  const Level& level;
  PixelRect area;
  std::vector<Reach> reaches;
  std::vector<Reach> pools;
  SegmentIndex rivers;  ///< the wet reaches, tagged with their places

  [[nodiscard]] PixelRect known() const {
    return PixelRect{0, 0, area.width, area.height}.grown(kInheritMargin);
  }

  /// Distances stay in the parent's pixels.
  [[nodiscard]] float parent_at(Field field, Vec2 point) const {
    const PixelRect inside = known();
    const int x = area.left + std::clamp(floor_to_int(point.x), inside.left, inside.right() - 1);
    const int y = area.top + std::clamp(floor_to_int(point.y), inside.top, inside.bottom() - 1);
    return parent.value(field, x >> (coarseness(field) + 1), y >> (coarseness(field) + 1));
  }

  [[nodiscard]] float from_base(const Grid& cells, Vec2 point) const {
    const int shift = level.index + 2;
    return cells.clamped((area.left + floor_to_int(point.x)) >> shift,
                         (area.top + floor_to_int(point.y)) >> shift);
  }

  /// The other wet reaches whose lines may come within `radius` of a reach's, each once.
  [[nodiscard]] std::vector<const Reach*> rivers_near(const Reach& reach, float radius) const {
    std::vector<const Reach*> near;
    rivers.for_each_tagged_near(reach.line.bounds(radius), [&](const Segment& line, int place) {
      if (reaches[place].id != reach.id && gap_between(line, reach.line) < radius)
        near.push_back(&reaches[place]);
    });
    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    return near;
  }
};

}  // namespace terrane
