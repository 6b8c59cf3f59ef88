// Every setting is declared once, here. Validation, the command line and the manual read this
// table.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace terrane {

/// The stages of a world, in order. Outdating one outdates all after it.
enum class Stage : std::uint8_t { kShape, kClimate, kWater };

std::string_view name_of(Stage stage);

struct Setting {
  std::string_view key;
  std::string_view unit;  ///< "count" takes whole numbers only
  double preset;
  double least;
  double most;
  Stage outdates;
  std::string_view help;
};

inline constexpr auto kSettings = std::to_array<Setting>({
    {"land.share", "%", 40, 2, 90, Stage::kShape, "How much of the world is land."},
    {"land.continents", "count", 3, 1, 12, Stage::kShape,
     "How many continents there are, islands aside."},
    {"plates.count", "count", 14, 2, 60, Stage::kShape,
     "How many plates there are. More plates give more and shorter ranges."},
    {"mountains.height", "factor", 1, 0.1, 2, Stage::kShape, "How high ranges and hills stand."},
    {"coast.fracture", "factor", 1, 0, 2, Stage::kShape,
     "How broken the coast is, from smooth sweeps to coves and skerries."},
    {"coast.plain_width", "km", 60, 0, 400, Stage::kShape, "The usual width of the coastal plain."},
    {"coast.shelf_width", "km", 50, 0, 400, Stage::kShape,
     "The usual width of the continental shelf."},
    {"coast.land_rise", "factor", 1, 0.1, 10, Stage::kShape,
     "How quickly the land rises behind the plain."},
    {"coast.seabed_fall", "factor", 1, 0.1, 10, Stage::kShape,
     "How quickly the seabed falls beyond the shelf."},
    {"latitude.north", "degrees", 65, -90, 90, Stage::kClimate,
     "The latitude of the top edge; negative is south of the equator."},
    {"latitude.south", "degrees", 15, -90, 90, Stage::kClimate,
     "The latitude of the bottom edge, which must be less than the top's."},
    {"lakes.amount", "factor", 1, 0, 4, Stage::kWater, "How many lakes there are."},
});

/// A key that the compiler has found in the table.
class SettingKey {
 public:
  consteval SettingKey(const char* key) {
    while (kSettings.at(index_).key != key) ++index_;
  }
  [[nodiscard]] std::size_t index() const { return index_; }

 private:
  std::size_t index_ = 0;
};

class Settings {
 public:
  Settings();

  double operator[](SettingKey key) const { return values_[key.index()]; }
  [[nodiscard]] const auto& values() const { return values_; }  ///< in the table's order

  /// Throws InputError for an unknown key or a value out of range.
  void set(std::string_view key, double value);
  /// The same, from "key=value".
  void assign(std::string_view assignment);
  /// Throws InputError where settings contradict each other.
  void check() const;

  bool operator==(const Settings&) const = default;

 private:
  std::array<double, kSettings.size()> values_{};
};

}  // namespace terrane
