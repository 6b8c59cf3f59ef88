#pragma once

#include "chart/clearing.hpp"
#include "chart/labeller.hpp"
#include "chart/land_mask.hpp"
#include "chart/scenery.hpp"
#include "objects/page_spec.hpp"
#include "people/populace.hpp"

namespace terrane {

/// All that a chart shows, apart from the world and its items.
struct ChartSpec {
  Style style;
  ChartScale scale;
  std::optional<GridSpec> grid;
  Audience audience = Audience::kAll;
  std::optional<std::vector<ItemId>> layers;

  [[nodiscard]] Showing showing() const { return {audience, zoom_level(scale.unit_m()), layers}; }
};

/// A world with its objects, labels and grid, as figures. For one thread at a time.
class Chart {
 public:
  /// The world must outlive it. Without scenery it is to lie over natural ground.
  Chart(const World& world, Items items, ChartSpec spec, std::shared_ptr<Scenery> scenery);

  Chart(const Chart&) = delete;
  Chart& operator=(const Chart&) = delete;

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] const Items& items() const { return items_; }
  [[nodiscard]] const ChartSpec& spec() const { return spec_; }
  [[nodiscard]] Box world_box() const { return spec_.scale(world_.frame().bounds()); }
  Appearances& appearances() { return appearances_; }

  /// From the bottom up. All but the last are to be cut off at the world's edge.
  struct Figures {
    Drawing ground;
    std::array<Drawing, 2> clipped;  ///< to dry ground, and to land
    std::array<Trace, 2> masks;
    Drawing land;
    Drawing objects;
  };
  Figures figures_in(const Box& box, const Progress& progress = ignore_progress);

  /// Those that are drawn in or near a box, from the bottom up.
  [[nodiscard]] std::vector<const Item*> objects_near(const Box& box) const;
  /// They last until the next call.
  std::vector<const Label*> labels_in(const Box& box) { return labeller_.in(box); }

  /// The topmost village, building, street, field or the like whose icon, label or shape is at a
  /// point, as the edit that would store it in its own stead.
  std::optional<Json> derived_at(WorldPoint at);

  /// Keeps labels within a page's border and clear of its furniture.
  void frame_labels(const Box& inside, std::vector<Box> furniture) {
    labeller_.confine(inside, std::move(furniture));
  }

 private:
  [[nodiscard]] std::vector<const Item*> stored_in(const WorldRect& window) const;
  std::vector<const Item*> all_near(const Box& box);
  std::optional<Json> place_at(WorldPoint at);
  std::optional<Json> work_at(WorldPoint at);
  Drawing add_labels(const Box& box, std::vector<Box>& taken, Clearing& clearing, Drawing& drawing);
  void add_object(const Item& object, const Box& box, Clearing& clearing, Figures& figures);
  void add_resources(const Box& box, std::span<const Box> taken, Drawing& drawing);
  std::vector<Box> icon_boxes(std::span<const Item* const> objects);

  const World& world_;
  Items items_;
  ChartSpec spec_;
  std::shared_ptr<Scenery> scenery_;
  Appearances appearances_;
  Populace populace_;
  std::array<LandMask, 2> masks_;
  Labeller labeller_;
};

}  // namespace terrane
