// Terrane's public interface. docs/library.md is its manual.
//
// Positions are metres east and north of the world's centre, and heights are metres above sea
// level. A text that is empty counts as left out. Structs and enums may gain members at their ends.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#ifdef _GLIBCXX_DEBUG
#error "_GLIBCXX_DEBUG changes the containers that Terrane takes; use _GLIBCXX_ASSERTIONS instead"
#endif

namespace terrane::v1 {

/// The base of the three below.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An argument or a file is wrong. The message names the value and what is allowed.
class InputError : public Error {
 public:
  using Error::Error;
};

/// The machine failed: a full disk, say, or a library that does not load.
class SystemError : public Error {
 public:
  using Error::Error;
};

/// A `Progress` returned false.
class Cancelled : public Error {
 public:
  using Error::Error;
};

/// Told the share of the work that is done, from 0 to 1, and returns whether to go on. It may be
/// called on another thread, though never on two at once, and must not use the same world.
using Progress = std::function<bool(double done)>;

/// The options of `terrane new`.
struct Start {
  std::string seed;                   ///< random if left out
  std::string size;                   ///< such as "4000x2400km"
  std::string mode;                   ///< "tectonic", "noise", "guided" or "flat"
  std::vector<std::string> settings;  ///< each as "KEY=VALUE"
  std::vector<std::string> masks;     ///< for the guided mode: files, or words such as "random-map"
  std::filesystem::path heightmap;
  std::string encoding;  ///< of the heightmap: "grey", "metres", "terrain-rgb" or "terrarium"
  std::string raw_size;  ///< "COLUMNSxROWS" of a raw heightmap that is not square
  std::filesystem::path biomes;
  bool people = true;
  bool replace = false;  ///< a file of the same name
};

struct Window {
  double west = 0;
  double south = 0;
  double east = 0;
  double north = 0;
};

enum class Audience : std::uint8_t { kPlayers, kGameMaster };

/// What to read, draw or export. All that is given overrides the saved map.
struct View {
  std::optional<Window> window;        ///< by default the whole world
  std::optional<int> width;            ///< in square pixels; by default 2000
  std::string map;                     ///< the name of a saved map
  std::optional<Audience> audience;    ///< by default players, who see no secrets
  std::string style;                   ///< a built-in one, or one of the world's own
  std::string grid;                    ///< such as "hex:6mi"
  std::string title;                   ///< drawn on a picture
  std::vector<std::string> furniture;  ///< such as "scale" and "compass"; or "all", or "none"
};

/// The values of the layer "water" are these too.
enum class Water : std::uint8_t { kLand, kSea, kLake, kRiver };

/// One point, at the closest zoom.
struct Spot {
  double latitude = 0;
  double longitude = 0;
  float elevation_m = 0;  ///< of the ground, also under water
  Water water = Water::kLand;
  std::optional<float> water_level_m;
  std::optional<float> discharge_m3s;  ///< in a river
  std::string river;                   ///< its name, if it has one that players may know
  float temperature_c = 0;             ///< the yearly mean
  float precipitation_mm = 0;          ///< in a year
  int biome_id = 0;
  std::string biome;
};

/// One layer, in rows from north to south. Values are taken at the centres of pixels.
struct Raster {
  Window window;  ///< as asked, but with its south edge moved to a whole number of pixels
  int width = 0;
  int height = 0;
  std::vector<float> values;         ///< NaN outside the world
  std::vector<std::string> classes;  ///< the name of each value; empty for a layer of numbers
};

/// A map, in rows from north to south.
struct Picture {
  Window window;
  int width = 0;
  int height = 0;
  std::vector<std::uint8_t> rgb;  ///< three bytes to a pixel
};

/// A world file. Each call sees what other programs have written to it, and an edit is on the disk
/// when its call returns. Threads may share one world, and then take turns.
class World {
 public:
  /// The name must end in .terrane.
  static World create(const std::filesystem::path& path, const Start& start = {});
  static World open(const std::filesystem::path& path);

  /// One that was moved from can only be assigned to or destroyed.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  ~World();

  /// Stores a JSON list of edits as one step, or none of them. Returns the ids of what they made.
  std::vector<std::int64_t> apply(std::string_view edits);
  /// These are false where there is no such step.
  bool undo();
  bool redo();

  [[nodiscard]] Window bounds() const;
  /// What `terrane info --json` prints.
  [[nodiscard]] std::string info_json() const;
  /// What `terrane items --json` prints: towns, roads, pins and the rest, secret ones too.
  [[nodiscard]] std::string items_json() const;

  [[nodiscard]] Spot query(double x, double y) const;
  /// "elevation", "water", "temperature", "precipitation", "biome", "resource", "koppen" or
  /// "nation".
  [[nodiscard]] Raster read(std::string_view layer, const View& view,
                            const Progress& progress = {}) const;
  [[nodiscard]] Picture render(const View& view, const Progress& progress = {}) const;

  /// As .png, .jpg, .webp, .pdf or .svg.
  void render_file(const std::filesystem::path& path, const View& view,
                   const Progress& progress = {}) const;
  /// Formats and their options are those of `terrane export`; a flag's value is "true". Returns the
  /// lines that the command would print, such as the numbers to type into a game engine. The format
  /// "recipe" is a backup, so it holds the secrets unless the view's audience is `kPlayers`.
  std::vector<std::string> export_file(std::string_view format, const std::filesystem::path& path,
                                       const View& view,
                                       const std::map<std::string, std::string>& options = {},
                                       const Progress& progress = {}) const;

 private:
  class State;
  explicit World(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

/// Each later call uses at most so many threads, or for 0 all cores. It changes no result.
void set_thread_limit(int threads);

/// Such as "1.2.3".
std::string version();

}  // namespace terrane::v1

// The inner namespace keeps these names apart from the engine's own. Programs leave it out.
namespace terrane {
using namespace v1;
}
