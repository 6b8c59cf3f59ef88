// Rivers that the user has drawn, on the base. Their lines are not links of the mesh: each takes
// the water of the nodes whose links it crosses, and hands it on to one node beyond its end.
#pragma once

#include <compare>
#include <map>
#include <optional>

#include "water/params.hpp"
#include "water/reach.hpp"
#include "water/reworking.hpp"

namespace terrane {

/// The rank of a river that shows at 1 km a pixel.
constexpr float kDrawnRankM3s = 6.1F;

/// A point on the line of one of the canons.
struct CanonPoint {
  int canon;  ///< a place in Canons::all
  int point;

  auto operator<=>(const CanonPoint&) const = default;
};

/// A drawn river, or the stream from a spring.
struct Canon {
  std::int64_t mark;       ///< its id
  std::vector<Vec2> line;  ///< in pixels of level 0
  float source_m3s;
  bool is_drawn;  ///< otherwise a spring
  bool exact;
  Seed seed;
  std::optional<Vec2> loop_at;  ///< where a loop was cut out of it
  bool cut_short = false;       ///< well before its end

  // Worked out by Canons.
  std::vector<float> level_m;
  int exit = kNoNode;
  std::optional<CanonPoint> joins;  ///< where it ends in another
  float deepest_cut_m = 0;
  Vec2 deepest_at;
};

class Canons {
 public:
  /// A shorter river ends where it meets a longer one.
  Canons(const Mesh& mesh, const std::vector<std::uint8_t>& is_outlet, std::vector<Canon> canons);

  [[nodiscard]] const std::vector<Canon>& all() const { return canons_; }
  /// For each node, the exit that takes its water, or kNoNode.
  [[nodiscard]] std::vector<int> captors(int nodes) const;

  /// Each river stays as low as any ground or lake that it has passed, and cuts its way on to that.
  /// `ground_m` has one pixel for every two of level 0.
  void settle(Watershed& land, Handiwork& work, const Grid& ground_m);

  /// Turns the reach of a node, if it is on a bank, to end on the river.
  void turn(Reach& reach, int node) const;

  /// `bed_m3s` and `flow_m3s` hold each node's discharge, as in Reach.
  void add_reaches(std::vector<Reach>& reaches, const Watershed& land,
                   const std::vector<float>& bed_m3s, const std::vector<float>& flow_m3s,
                   float cell_m, const WaterParams& params) const;

 private:
  /// Where a river has cut down, so do its tributaries, which gives its valley spurs and side
  /// valleys.
  void notch_banks(Watershed& land, const Handiwork& work) const;

  [[nodiscard]] float& level_at(CanonPoint at) { return canons_[at.canon].level_m[at.point]; }

  std::vector<Canon> canons_;        // longest first
  std::map<int, CanonPoint> banks_;  // for a node, the point that it drains to
};

}  // namespace terrane
