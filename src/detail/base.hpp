// The part of a world that is solved once, as a whole. Every tile grows from it.
#pragma once

#include <memory>
#include <vector>

#include <string>
#include "climate/climate.hpp"
#include "core/filter.hpp"
#include "core/noise.hpp"
#include "detail/source.hpp"
#include "terrain/erosion.hpp"
#include "terrain/paths.hpp"
#include "terrain/shape.hpp"
#include "water/deltas.hpp"
#include "water/params.hpp"
#include "water/reach.hpp"

namespace terrane {

struct BaseParams {
  ErosionParams erosion;
  ClimateParams climate;
  WaterParams water;
};

/// Where nature could not do as the user asked without force.
struct Conflict {
  std::int64_t mark;
  WorldPoint at;
  std::string message;
};

/// What an edit needs, to route a base's water again.
struct Drainage {
  Watershed land;
  std::vector<Delta> deltas;
  // For each cell, as the weather was given them.
  Grid height_m;
  Grid shore_cells;
};

/// A circle in which no stream rises. One that only passes through is left alone.
struct DrySpring {
  WorldPoint at;
  double radius_m;

  [[nodiscard]] bool dries(WorldPoint point, double cells, double cell_m) const {
    constexpr double kHeadCells = 8;
    return gap_m(at, point) <= radius_m &&
           (cells <= kHeadCells || cells * cell_m * cell_m <= 40 * radius_m * radius_m);
  }
};

struct Base {
  Frame frame;
  Seed seed;
  WaterParams water;
  std::shared_ptr<const Source> source;  ///< null unless the ground is a heightmap's

  /// Stretched over the bounds like the heightmap: above 0 in or beside ground that lies below sea
  /// level but is not the sea. Empty if there is none.
  Grid hollows;

  // At half the resolution of level 0, to which they act as a parent.
  Grid ground_m;
  Grid shore_px;

  Grid calm;   ///< as in Clay; empty without edits
  Grid moved;  ///< 1 where an edit has moved a shore; likewise

  // One value for each cell.
  Grid water_level_m;  ///< of the nearest standing water; exactly 0 for the sea
  Grid lakes;          ///< in a heightmap, above 0 where a lake may cover the ground
  Grid roughness;      ///< the usual slope
  Grid hardness;       ///< 0 to 1: how much relief even the flattest ground keeps
  Grid rockiness;      ///< as in Shape
  Grid ruggedness;     ///< the uplift, smoothed
  Grid plain;          ///< 1 on deltas and salt flats
  Grid salt;           ///< 1 on the floor of a basin with no outlet
  Grid tarns;          ///< how readily streams pond
  Grid inland_km;
  Climate climate;
  /// The climate that shapes channels: without the change that edits to the ground make.
  Grid shaping_rain_mm;
  Grid shaping_runoff_mm;
  std::shared_ptr<const Drainage> drainage;
  std::vector<DrySpring> dry_springs;

  std::vector<Reach> reaches;  ///< in pixels of level 0
  std::vector<Reach> pools;
  std::vector<WorldPoint> deltas;  ///< largest first
  std::vector<WorldPoint> pans;    ///< the floors of the basins with no outlet, largest first
  std::vector<Conflict> conflicts;
  int lake_count = 0;
  int sink_count = 0;
  float land_share = 0;
};

/// Erodes a shape, and waters it.
Base make_base(const Frame& frame, Shape shape, const BaseParams& params, Seed seed);

/// Finds the rivers and lakes of ground that is given, stretched over the frame's bounds.
/// `erosion`, from 0 to 1, is how far that ground may be reshaped.
Base import_base(const Frame& frame, Grid height_m, float erosion, const BaseParams& params,
                 Seed seed);

/// Reads the base's cells at positions given in pixels of level 0.
class BaseSampler {
 public:
  explicit BaseSampler(const Axes& axes) : BaseSampler(axes.scaled(1.0 / kCellPixels), 1) {}

  [[nodiscard]] Grid smooth(const Grid& cells) const {
    return resampler_(cells.window(resampler_.source_area()));
  }

 private:
  BaseSampler(const Axes& cells, double spacing)
      : resampler_{{cells.x, spacing}, {cells.y, spacing}} {}

  Resampler resampler_;
};

}  // namespace terrane
