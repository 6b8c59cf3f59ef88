// Marks, one after another, on a raster.
#pragma once

#include <functional>
#include <map>
#include <memory>

#include "terrain/features.hpp"

namespace terrane {

/// The forms of features on one raster, by id, so that a change to one recomputes only that one.
using Forms = std::map<std::int64_t, std::pair<Mark, std::shared_ptr<const Form>>>;

class Replay {
 public:
  /// With `forms`, it uses those that still hold, and stores the others.
  explicit Replay(Clay& clay, Forms* forms = nullptr) : clay_(clay), forms_(forms) {}

  /// `anchor_m` gives the ground at a stroke's anchor, and is asked only if the stroke has one.
  void add(const Mark& mark, std::span<const WorldPoint> path,
           const std::function<float()>& anchor_m);

  /// Features with no stroke between them all stand on the ground beneath the first, and are summed
  /// in whole numbers, so their order does not matter. This adds any that are waiting.
  void settle();

 private:
  Clay& clay_;
  Forms* forms_;
  std::vector<std::shared_ptr<const Form>> waiting_;
};

/// The lowest ground at a stroke's anchor points.
float anchor_on(const Clay& clay, const Mark& mark);

}  // namespace terrane
