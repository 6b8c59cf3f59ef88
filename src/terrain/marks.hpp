// What a user does to the land: strokes, features, masks and waters, all in metres.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"

namespace terrane {

/// The newest behaviour of the tools. A mark keeps the revision that it was made with.
constexpr int kBrushRevision = 1;

/// In the order of kTools.
enum class Tool : std::uint8_t {
  kRaise,
  kLower,
  kCone,
  kBlob,
  kSlopeUp,
  kSlopeDown,
  kLevel,
  kSmooth,
  kRound,
  kRoughen,
  kErode,
  kRain,
  kBiome,
  kEraseBiome,
  kMountains,
  kHills,
  kPlain,
  kLake,
  kSea,
  kRange,
  kSubduction,
  kRift,
  kHotspot,
  kVolcano,
  kMask,
  kRiver,
  kSpring,
  kDrySpring,
};

/// How a tool reads its points.
enum class Family : std::uint8_t {
  kBrush,    ///< as the path of a stroke
  kFeature,  ///< as a spline
  kMask,     ///< as a polygon
  kWater,    ///< as a spline, or one point
};

struct ToolInfo {
  std::string_view name;
  Family family;
  float feather;  ///< the usual one, as a share of the radius
  /// The usual height: this share of the radius, but no more than the most. 0 if it has none.
  float height;
  float most_height_m;
  /// It acts at the coarsest level where its radius is so many pixels.
  float least_px;
  std::string_view help;
};

// clang-format off
inline constexpr auto kTools = std::to_array<ToolInfo>({
  {"raise",       Family::kBrush,   1,     0.1F,  1000, 5,    "Adds the height."},
  {"lower",       Family::kBrush,   1,     0.1F,  1000, 5,    "Takes the height away."},
  {"cone",        Family::kBrush,   0.1F,  0.3F,  2000, 5,    "Adds a cone, or a sharp ridge along a path."},
  {"blob",        Family::kBrush,   0.3F,  0.2F,  1500, 5,    "Adds a round dome."},
  {"slope_up",    Family::kBrush,   0.4F,  0,     0,    8,    "Makes an even ramp that climbs from where it starts."},
  {"slope_down",  Family::kBrush,   0.4F,  0,     0,    8,    "Makes an even ramp that falls from where it starts."},
  {"level",       Family::kBrush,   0.4F,  0,     0,    8,    "Levels to the ground where it starts, or to the height."},
  {"smooth",      Family::kBrush,   0.4F,  0,     0,    6,    "Moves the ground towards the mean around it, and removes finer detail."},
  {"round",       Family::kBrush,   0.6F,  0,     0,    5,    "Moves heights towards their square root, which blunts peaks and fills valleys."},
  {"roughen",     Family::kBrush,   0.4F,  0,     0,    6,    "Brings back fine detail, and gives it to ground that had none."},
  {"erode",       Family::kBrush,   0.6F,  0,     0,    6,    "Deepens valleys and wears down slopes."},
  {"rain",        Family::kBrush,   0.6F,  0,     0,    0,    "Adds rain, which feeds the rivers."},
  {"biome",       Family::kBrush,   0.5F,  0,     0,    0,    "Paints a biome on the land, the seabed or the water's surface."},
  {"erase_biome", Family::kBrush,   0.5F,  0,     0,    0,    "Gives painted ground back to the biomes' rules."},
  {"mountains",   Family::kBrush,   0.7F,  0.25F, 3200, 3.5F, "Makes mountains, with valleys of their own."},
  {"hills",       Family::kBrush,   0.6F,  0.06F, 600,  3.5F, "Makes rolling hills."},
  {"plain",       Family::kBrush,   0.4F,  0,     0,    5,    "Makes a plain, out of the sea if need be."},
  {"lake",        Family::kBrush,   0.5F,  0.03F, 120,  4,    "Digs a basin, which fills to its outlet."},
  {"sea",         Family::kBrush,   0.4F,  0.03F, 300,  5,    "Sinks the land into the sea."},
  {"range",       Family::kFeature, 1,     0.2F,  3000, 4,    "A mountain range: folded, jagged or worn."},
  {"subduction",  Family::kFeature, 1,     0.1F,  2500, 8,    "A trench, with a volcanic arc on its left."},
  {"rift",        Family::kFeature, 1,     0.05F, 900,  4,    "A sunken valley, with shoulders and lakes."},
  {"hotspot",     Family::kFeature, 1,     0.15F, 3000, 8,    "A chain of volcanoes, youngest at its start."},
  {"volcano",     Family::kFeature, 1,     0.2F,  3000, 9,    "One volcano, with a crater."},
  {"mask",        Family::kMask,    1,     0.01F, 300,  4,    "Makes a polygon land or sea."},
  {"river",       Family::kWater,   1,     0,     0,    0,    "A river that keeps its line and name."},
  {"spring",      Family::kWater,   1,     0,     0,    0,    "A stream that rises at a point."},
  {"dry_spring",  Family::kWater,   1,     0,     0,    0,    "Removes the generated streams that rise within its radius."},
});
// clang-format on

inline const ToolInfo& info_of(Tool tool) { return kTools.at(static_cast<std::size_t>(tool)); }

enum class RangeStyle : std::uint8_t { kFolded, kJagged, kWorn };
inline constexpr std::array<std::string_view, 3> kRangeStyles{"folded", "jagged", "worn"};

/// One stroke or feature. Each tool reads its own fields, and none has defaults left to fill in.
struct Mark {
  std::int64_t id = 0;
  Tool tool = Tool::kRaise;
  int revision = kBrushRevision;
  std::vector<WorldPoint> points;
  /// A pen's, from 0 to 1, at each point of a stroke. Empty for full pressure throughout.
  std::vector<float> pressure;
  /// Half a feature's width. For a mask, the width of the shelf and coast outside its outline.
  double radius_m = 0;
  double feather_m = 0;  ///< the part of the radius over which a brush fades
  float strength = 1;    ///< 0 to 1
  /// Without one, `level`, `round` and `plain` take the ground where they start.
  std::optional<float> height_m;
  float slope = 0;          ///< of a ramp
  float rain_mm = 0;        ///< a year
  float discharge_m3s = 0;  ///< at the source of a river or spring
  RangeStyle style = RangeStyle::kJagged;
  int variation = 0;       ///< picks another of the forms that a feature could take
  bool makes_sea = false;  ///< of a mask
  bool exact = false;      ///< a river or mask gains no wiggles of its own
  std::string biome;       ///< the name of the one painted
  std::string place;       ///< where biomes are erased: land, seabed or surface; empty for all
  std::string name;

  [[nodiscard]] Family family() const { return info_of(tool).family; }
  [[nodiscard]] float height() const { return height_m.value_or(0); }
  bool operator==(const Mark&) const = default;
};

/// A mark with the usual values for its tool and size.
Mark usual_mark(Tool tool, double radius_m, std::vector<WorldPoint> points);

}  // namespace terrane
