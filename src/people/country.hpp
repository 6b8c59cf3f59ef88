#pragma once

#include "people/resources.hpp"
#include "people/search.hpp"
#include "people/strategic.hpp"

namespace terrane {

/// A world as those who settle it see it, with one record for each cell of the base.
struct Country {
  explicit Country(const World& world);

  struct Cell {
    WorldPoint place;             ///< on its river, if it has one
    WaterKind water = kSeaWater;  ///< of standing water only
    bool is_inside = false;       ///< the world's edge
    Resource resource = kNoResource;
    float height_m = 0;
    float ruggedness = 0;
    float trees = 0;
    float fertility = 0;  ///< 0 to 1
    float going = 1;      ///< how slow it is to cross, slopes aside
    float discharge_m3s = 0;
    int downstream = -1;

    [[nodiscard]] bool is_land() const { return is_inside && water == kDryLand; }
    [[nodiscard]] bool is_mountain() const {
      return is_land() && height_m > 1100 && ruggedness > 0.25F;
    }
  };

  struct Landmark {
    std::string_view kind;
    WorldPoint at;
    int cell;
    float score;
  };

  Frame frame;
  int columns;
  int rows;
  std::vector<Cell> cells;
  std::vector<Landmark> strategic;
  Grid shore_px;  ///< of level 0, as cells are too coarse to show a strait

  [[nodiscard]] int size() const { return columns * rows; }
  [[nodiscard]] PixelRect rect() const { return {0, 0, columns, rows}; }
  [[nodiscard]] int cell_at(WorldPoint point) const;
  [[nodiscard]] Search search() const { return {columns, rows}; }
  /// On foot and off the roads; level, open ground is 1.
  [[nodiscard]] float walking(int from, int to) const;
  /// Whether a straight step of a cell or two keeps out of the sea and of lakes.
  [[nodiscard]] bool is_dry_between(WorldPoint from, WorldPoint to) const;
  /// The nearest point that `shore_px` holds dry: a port on its true shore may lie off that one.
  [[nodiscard]] WorldPoint ashore(WorldPoint point) const;
  /// Visits the cells within so many of one.
  void for_each_near(int cell, double radius, const std::function<void(int)>& visit) const;
  [[nodiscard]] Grid grid(const std::function<float(const Cell&)>& value) const;
};

/// How well a climate feeds people, from 0 to 1.
inline float fertility_of(float temperature_c, float moisture) {
  return smoothstep(-4, 8, temperature_c) * (1 - 0.4F * smoothstep(20, 28, temperature_c)) *
         smoothstep(0.12F, 0.7F, moisture) * (1 - 0.35F * smoothstep(1.2F, 2.2F, moisture));
}

/// How much a slope adds to the cost of a step. Slopes measured over a longer step are gentler.
inline float climbing(float rise_m, float step_m) {
  return square(rise_m / step_m / (0.08F * std::sqrt(std::sqrt(125 / step_m))));
}

}  // namespace terrane
