// What one level of the pyramid does, and how far it reads. Lengths are in its own pixels.
#pragma once

#include "core/frame.hpp"
#include "core/hash.hpp"

namespace terrane {

constexpr int kTileSize = 256;

/// Distances to shores and banks are known up to this, and stay at it beyond.
constexpr float kFarPx = 16;

/// Each level moves a shore by less than half of this, so all finer levels together never bring
/// it this far. A river that ends here reaches the water at every zoom.
constexpr float kSafeOffshorePx = 6;

/// From this half-width on, a river is a body of water with banks of its own, and not just a line.
constexpr float kWideRiverPx = 2;

/// Banks rise over this distance from a channel.
constexpr float kBankReachPx = 12;

/// A level carves no further than this from a channel.
constexpr float kWidestValleyPx = 8;

/// A river at ease has a flood plain of this many widths on each side, which holds its meanders.
constexpr float kPlainWidths = 11;
constexpr float kWidestPlainPx = 7;

struct Level {
  int index;
  float pixel_m;
  /// How strongly new channels cut: hillsides are smooth below some tens of metres.
  float gullies;
  Seed seed;
  bool given;  ///< its ground is a heightmap's, which channels follow and do not cut

  Level(const Frame& frame, int level, Seed world_seed, bool is_given)
      : index(level),
        pixel_m(static_cast<float>(frame.pixel_m(level))),
        gullies(smoothstep(10, 90, kCellPixels * pixel_m)),
        seed(world_seed["level"][level]),
        given(is_given) {}

  [[nodiscard]] bool grows_channels() const { return index > 0 && gullies > 0; }
  [[nodiscard]] float cell_km2() const { return square(kCellPixels * pixel_m / 1000); }

  /// A tile works out this much around itself, and so takes the same decisions as its neighbours
  /// wherever they affect it. tributaries.cpp shows that it is enough.
  [[nodiscard]] int margin() const { return grows_channels() ? 64 : 8; }
};

}  // namespace terrane
