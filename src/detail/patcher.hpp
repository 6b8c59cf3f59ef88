// Marks too small for the base act on the level that resolves them. This makes them on any part of
// that level, with the same result whatever the part.
#pragma once

#include <functional>
#include <mutex>

#include "detail/base.hpp"
#include "detail/brooks.hpp"
#include "detail/ponds.hpp"
#include "detail/tile.hpp"

namespace terrane {

/// The tiles over an area of a level, before that level's own marks.
using RawTiles = std::function<Mosaic(int level, const PixelRect& area)>;

/// A level, with its own marks or also with those of finer levels as far as its pixels can show.
struct Layer {
  int level;
  bool with_finer;
  auto operator<=>(const Layer&) const = default;
};

/// Safe to call from several threads. What it remembers changes no result.
class Patcher {
 public:
  Patcher(const Base& base, std::span<const Placed> marks, RawTiles raw);

  [[nodiscard]] const Base& base() const { return base_; }
  /// In their order.
  [[nodiscard]] std::span<const Placed* const> marks_of(Layer layer) const;
  /// The pixels of a level that a mark can change, with its ponds or its brook.
  [[nodiscard]] PixelRect reach_of(const Placed& placed, int level) const;

  Patch patch_of(Layer layer, const PixelRect& area);
  /// At the mark's own level.
  std::shared_ptr<const Ponds> ponds_of(const Placed& placed);
  std::shared_ptr<const Brook> brook_of(const Placed& placed);

 private:
  /// What it takes to work out an area: the marks, and all the pixels that they read.
  struct Task {
    Layer layer;
    PixelRect area;
    std::vector<const Placed*> marks;
  };

  [[nodiscard]] Task task_for(Layer layer, const PixelRect& area, int before) const;
  std::optional<float> known_anchor(Layer layer, const Placed& placed);
  void find_anchors(const Task& task);
  Clay work(const Task& task, const Mosaic& tiles);
  [[nodiscard]] std::vector<const Placed*> brooks_met_by(const Placed& placed) const;
  Patch watered_patch(const Placed& placed);

  const Base& base_;
  RawTiles raw_;
  std::map<Layer, std::vector<const Placed*>> layers_;
  std::vector<const Placed*> erasers_;
  std::mutex mutex_;
  std::map<std::pair<Layer, int>, float> anchors_;  // these three by the mark's order
  std::map<int, std::shared_ptr<const Ponds>> ponds_;
  std::map<int, std::shared_ptr<const Brook>> brooks_;
  std::vector<int> runs_;  // for each mark, how many before it are not features
};

inline bool is_brook(const Placed& placed) { return placed.mark->family() == Family::kWater; }

}  // namespace terrane
