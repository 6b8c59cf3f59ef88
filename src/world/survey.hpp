#pragma once

#include <vector>

#include "world/view.hpp"
#include "world/world.hpp"

namespace terrane {

/// A survey may read this many of the view's pixels beyond its block.
constexpr int kSurveyApron = 10;

/// The level's pixels needed to survey any block within `area` of a view's pixels, and their tiles.
PixelRect surveyed_area(const View& view, const PixelRect& area);
Mosaic tiles_for(const World& world, const View& view, const PixelRect& area);

/// Reads the world at one block of a view's pixels. A pixel's values do not depend on the block.
class Survey {
 public:
  Survey(const World& world, const View& view, const Mosaic& tiles, const PixelRect& block);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const View& view() const { return view_; }
  [[nodiscard]] const PixelRect& block() const { return block_; }
  [[nodiscard]] Seed seed() const { return base_.seed; }
  /// Pixel centres in metres from the lattice's origin, for patterns that are fixed to the world.
  [[nodiscard]] Axes axes_m() const { return axes_.scaled(base_.frame.pixel_m(view_.level())); }

  /// Pixel centres in the pixels of level 0, and the base's cells read at them.
  [[nodiscard]] const Axes& base_axes() const { return base_axes_; }
  [[nodiscard]] const BaseSampler& sampler() const { return sampler_; }

  /// At a coast it is above 0 exactly where `water` is not sea, dry hollows aside.
  [[nodiscard]] Grid ground_m() const;
  /// A field of the tiles, with `apron` more pixels on each side.
  [[nodiscard]] Grid surroundings(Field field, int apron) const;
  /// A field of cells, smoothed over some tens of pixels.
  [[nodiscard]] Grid broad(Field field, int apron = 0) const;
  /// A field of the tiles. Distances stay in the level's pixels.
  [[nodiscard]] Plane plane(Field field) const;
  [[nodiscard]] Grid grid(Field field) const;
  /// The level of the nearest sea or lake.
  [[nodiscard]] Grid water_level_m() const;
  [[nodiscard]] Grid rockiness() const { return sampler_.smooth(base_.rockiness); }
  /// The rivers shown at this scale in and near the block, in its pixels.
  [[nodiscard]] std::vector<Reach> rivers(float least_discharge_m3s) const;

  /// Values of WaterKind, with rivers at their true width.
  [[nodiscard]] ByteGrid water() const;

 private:
  const World& world_;
  const Base& base_;
  const View& view_;
  const Mosaic& tiles_;
  PixelRect block_;
  Axes axes_;
  Resampler resampler_;
  Axes base_axes_;
  BaseSampler sampler_;
};

}  // namespace terrane
