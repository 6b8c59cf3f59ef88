#pragma once

#include "people/lots.hpp"
#include "people/town_plan.hpp"

namespace terrane {

constexpr int kWalledFrom = 2500;  // people
constexpr int kRingedFrom = 700;
constexpr double kHighStreetM = 8;
constexpr double kStreetM = 4.5;
constexpr double kRoadSpanM = 1000;  // a road always has its bridge
constexpr double kDryM = 5;          // banks wander by less than this on finer levels

/// A town's ground, with what is laid out on it so far. Points are metres east and north of its
/// centre.
class TownSite {
 public:
  TownSite(const World& world, const Town& planned);

  const Town& town;
  Locality ground;
  Lots lots;
  Point grain{1, 0};  ///< of its market, and of a grid
  std::optional<Lot> castle;
  std::vector<std::pair<Line, double>> frontages;  ///< streets, with their widths
  TownPlan plan;

  [[nodiscard]] WorldPoint in_world(Point at) const { return {town.at.x + at.x, town.at.y + at.y}; }
  [[nodiscard]] Path in_world(const Line& line) const;
  /// In metres, for a grid of distances in pixels.
  [[nodiscard]] double read(const Grid& grid_px, Point at) const {
    return grid_px.sample(ground.to_pixels(in_world(at))) * ground.pixel_m;
  }
  [[nodiscard]] double height_m(Point at) const {
    return ground.ground_m.sample(ground.to_pixels(in_world(at)));
  }
  [[nodiscard]] bool is_dry(Point at, double margin_m) const {
    return world_.holds(in_world(at)) && read(wet_px_, at) > margin_m;
  }
  /// Whether no water comes near any part of it, however closely one looks.
  [[nodiscard]] bool is_safe(const Lot& lot) const;
  /// 0 at the centre, and 1 at the town's edge.
  [[nodiscard]] double outness(Point at) const;
  [[nodiscard]] double to_highway_m(Point at) const;
  /// Moves a point as paths bend that were walked before they were built on.
  [[nodiscard]] Point bent(Point plain, double share) const;
  [[nodiscard]] Point polar(double degrees, double share) const {
    return bent(heading(degrees) * (share * town.edge_m(degrees)), share);
  }

  /// Lays the dry parts of a line, and bridges over water no wider than a span.
  void add_street(const Line& line, double width, double span_m);
  void add_high_street(const Line& line, double span_m);
  /// Unless the lot is wet, steep or taken.
  bool build(const Lot& lot, std::vector<Path>& buildings);

 private:
  Grid wet_px_;
  Grid meadow_px_;  // the same, with each brook as wide as its course may yet stray
  WorldRect world_;
  std::vector<Walk> highways_;
};

}  // namespace terrane
