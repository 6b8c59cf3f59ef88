// A stroke while it is being painted.
#pragma once

#include "terrain/clay.hpp"
#include "world/view.hpp"
#include "world/world.hpp"

namespace terrane {

/// The ground of a view, for strokes to be shown on.
Clay clay_of(const World& world, const View& view);

/// Shows a stroke on a view's own pixels, at once and without the valleys and water that follow
/// when it ends. However it arrives, the ground is bit for bit what `Replay` makes of the whole.
class LiveStroke {
 public:
  /// The clay must outlive it. The brush's own points and pressures are dropped.
  LiveStroke(Clay& clay, Mark brush);

  /// Returns the pixels that may have changed.
  PixelRect move_to(WorldPoint point, float pressure = 1) {
    return move_along({&point, 1}, {&pressure, 1});
  }
  /// Several moves at once, which cost less than one by one. The pressures may be left out.
  PixelRect move_along(std::span<const WorldPoint> points, std::span<const float> pressure);
  /// Puts the ground back as it was.
  void cancel();

  /// The stroke so far, to be added to the world's recipe when it ends.
  [[nodiscard]] const Mark& mark() const { return mark_; }

 private:
  Clay& clay_;
  Clay before_;
  Mark mark_;
  float anchor_m_ = 0;
};

}  // namespace terrane
