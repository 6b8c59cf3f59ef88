// How Unity, Unreal and Godot differ, and where a terrain lies in each.
#pragma once

#include "engines/ground.hpp"

namespace terrane::engines {

struct Terrain;

/// Keeps its keys in the order in which they are typed in.
using Sheet = nlohmann::ordered_json;

struct Engine {
  std::string_view name;
  std::string_view title;
  std::string_view sizes;  ///< of a tile, in samples, between bars
  int usual_size;
  std::string_view axes;
  std::string_view raw_extension;
  std::string_view tile_suffix;  ///< a format for the column and the row
  double steps;                  ///< as in HeightRange
  double units_per_m = 1;
  bool is_z_up = false;
  /// Its second level axis points north, and raw rows and tiles count that way.
  bool runs_north = false;
  bool is_green_south = false;  ///< in a normal map, as in DirectX
  bool shares_edges = true;
  bool has_even_pictures = false;  ///< one texel fewer than samples, to be a power of two
  int weights_a_file = 4;
  // The most that it takes, in metres.
  double most_spacing_m = HUGE_VAL;
  double most_side_m = HUGE_VAL;
  double most_height_m = HUGE_VAL;

  /// The step in which a lone tile's shorter side may be cut down.
  int (*granule)(int size);
  /// The column and row at the engine's origin.
  Point (*origin)(const Lattice& lattice);
  /// What to type in for every tile, and for one.
  Sheet (*settings)(const Terrain& terrain);
  Sheet (*placing)(const Terrain& terrain, const PixelRect& tile);
  std::string_view directions;
};

extern const Engine kUnity;
extern const Engine kUnreal;
extern const Engine kGodot;

struct TerrainTile {
  int column;
  int row;  ///< as the engine counts
  PixelRect area;
  std::string suffix;  ///< of its files' names; empty for a lone tile
};

struct TerrainLayout {
  /// Fits an engine's sizes to a job's window, by its options. Throws InputError.
  TerrainLayout(const ExportJob& job, const Engine& engine);

  Lattice lattice{};
  int size;  ///< a tile's longer side, in samples
  std::vector<TerrainTile> tiles;
};

struct Terrain {
  Terrain(const ExportJob& job, const Engine& its_engine, TerrainLayout its_layout,
          const HeightRange& its_range);

  // In the engine's units.
  [[nodiscard]] double length(double metres) const { return metres * engine.units_per_m / shrink; }
  [[nodiscard]] double height(double metres) const { return length(metres) * exaggeration; }
  [[nodiscard]] double spacing() const { return length(layout.lattice.spacing_m); }
  [[nodiscard]] double span() const { return height(range.high_m - range.low_m); }
  /// The engine's x, y and z of a column and row at a height.
  [[nodiscard]] std::array<double, 3> position(Point place, double height_m) const;

  const Engine& engine;
  TerrainLayout layout;
  HeightRange range;
  double exaggeration;
  double shrink = 1;
};

/// The slopes that the engine gets: of heights that are cut off to their range, and exaggerated.
class Slopes {
 public:
  explicit Slopes(const Terrain& terrain)
      : gain_(static_cast<float>(terrain.exaggeration / (2 * terrain.layout.lattice.spacing_m))),
        low_m_(static_cast<float>(terrain.range.low_m)),
        high_m_(static_cast<float>(terrain.range.high_m)) {}

  /// How far the ground falls in a unit eastwards, and in one northwards.
  [[nodiscard]] Vec2 fall(const Samples& samples, int x, int y) const {
    const auto height_m = [&](int dx, int dy) {
      return std::clamp(samples(x + dx, y + dy).ground_m, low_m_, high_m_);
    };
    return {(height_m(-1, 0) - height_m(1, 0)) * gain_, (height_m(0, 1) - height_m(0, -1)) * gain_};
  }

 private:
  float gain_;
  float low_m_;
  float high_m_;
};

/// To as many digits as are worth typing.
double tidy(double value);

}  // namespace terrane::engines
