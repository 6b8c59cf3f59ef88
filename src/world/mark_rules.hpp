#pragma once

#include "climate/biomes.hpp"
#include "world/mark_fields.hpp"

namespace terrane {

/// How many points a tool takes, in words.
std::string points_allowed(Tool tool);

/// What a mark must keep to in one world.
class MarkRules {
 public:
  explicit MarkRules(const Recipe& recipe);

  [[nodiscard]] double side_m() const { return std::max(width_m_, height_m_); }
  void set_biomes(std::string_view changes) { biomes_ = biome_table(changes); }
  [[nodiscard]] const std::vector<Biome>& biomes() const { return biomes_; }
  [[nodiscard]] bool has_biome(std::string_view name) const;

  /// The radius of a mark that is given none.
  [[nodiscard]] double usual_radius_m(Tool tool, std::span<const WorldPoint> points) const;

  /// These throw an InputError that begins with the field's name.
  void check_points(Tool tool, std::span<const WorldPoint> points, std::string_view field) const;
  void check(const Mark& mark) const;
  /// The same, after the mark's id.
  void check_all(std::span<const Mark> marks) const;

 private:
  double width_m_;
  double height_m_;
  std::vector<Biome> biomes_;
};

}  // namespace terrane
