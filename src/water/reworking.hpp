// How water works on ground that the user has changed, and on no other.
#pragma once

#include <map>

#include "flow/redrain.hpp"
#include "water/lakes.hpp"

namespace terrane {

/// One value for each node.
struct Handiwork {
  Upheaval upheaval;
  std::vector<float> ground_m;  ///< or the surface of old water
  std::vector<float> raised_m;  ///< of which rivers may cut away a part
  std::vector<float> wear;
  std::vector<float> lumps;  ///< noise, which gathers the streams on a smooth slope

  enum Hold : std::uint8_t {
    kUsual,
    kDry,     ///< a hollow here is breached: it is smoothed ground
    kWanted,  ///< a hollow here fills to the brim
    kSunken,  ///< below sea level, so there is a lake however dry the land
    kOldLake,
  };
  std::vector<Hold> holds;
  /// For the nodes that drain into a drawn river, its level there.
  std::map<int, float> drawn_m;

  [[nodiscard]] bool is_bank(int node) const { return upheaval.captors[node] != kNoNode; }

  /// Whether no breach can lower the water there.
  [[nodiscard]] bool is_sill(int node) const {
    return upheaval.is_outlet[node] != 0 || holds[node] == kOldLake;
  }
};

/// A hollow that would drown too much if it filled to its rim.
struct Overflow {
  float level_m;  ///< the highest that its water may stand
  int pit;
};
std::vector<Overflow> overflows_of(const Watershed& land, const Handiwork& work);

/// `work`'s upheaval, with captors that lead each overflow out by the way that is least to dig. Its
/// lowest pass may lie hundreds of kilometres upstream.
Upheaval with_breaches(const Watershed& land, const Handiwork& work, float height_scale);

/// Routes `land` again from its old flow, and cuts valleys into raised ground. Sets its levels to
/// that ground, which may have hollows.
/// Only `loose_share` of the raised ground can be cut.
void incise(Watershed& land, const Handiwork& work, float cell_m, float height_scale,
            float loose_share);

/// For each node, the highest water on its way down that no breach can lower.
std::vector<float> sills_m(const Watershed& land, const Handiwork& work);

/// Cuts the way down from some nodes to the levels given for them, as far as sills allow.
void cut_outlets(Watershed& land, const Handiwork& work, const std::map<int, float>& outlets_m);

/// Raises whatever has come to lie below the water that it drains into.
void restore_fall(Watershed& land, const Handiwork& work);

/// Fills the hollows with lakes, or breaches them, so that levels never rise downstream. A lake is
/// no larger than its inflow can keep up, at `thirst_m3s` for each node.
std::vector<Lake> dam_lakes(Watershed& land, const Handiwork& work,
                            const std::vector<float>& runoff_m3s, float thirst_m3s,
                            float height_scale);

}  // namespace terrane
