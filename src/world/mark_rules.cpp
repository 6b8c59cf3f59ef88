#include "world/mark_rules.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "terrain/paths.hpp"

namespace terrane {
namespace {

/// False for NaN too.
bool is_up_to(double value, double most) { return value >= 0 && value <= most; }

std::size_t least_points(Tool tool) {
  if (tool == Tool::kMask) return 3;
  return holds(tools_of(Family::kBrush) | kOnePointTools, tool) ? 1 : 2;
}

/// Of the triangle between a polygon's first point and its side that ends at point `i`.
double signed_area(std::span<const WorldPoint> points, std::size_t i) {
  const auto [x, y] = points[0];
  return ((points[i - 1].x - x) * (points[i].y - y) - (points[i].x - x) * (points[i - 1].y - y)) /
         2;
}

bool encloses_ground(std::span<const WorldPoint> points) {
  for (std::size_t i = 2; i < points.size(); ++i) {
    if (signed_area(points, i) != 0) return true;
  }
  return false;
}

/// The lobes of an outline that crosses itself would cancel, so they count for a part regardless.
double area_m2(std::span<const WorldPoint> points) {
  double sum = 0;
  double swept = 0;
  for (std::size_t i = 2; i < points.size(); ++i) {
    sum += signed_area(points, i);
    swept += std::abs(signed_area(points, i));
  }
  return std::max(std::abs(sum), swept / 4);
}

}  // namespace

std::string points_allowed(Tool tool) {
  if (holds(kOnePointTools, tool)) return "one point";
  return fmt::format("{} to {} points", least_points(tool), kMostPoints);
}

MarkRules::MarkRules(const Recipe& recipe)
    : width_m_(recipe.width_m), height_m_(recipe.height_m), biomes_(biome_table(recipe.biomes)) {}

bool MarkRules::has_biome(std::string_view name) const {
  return std::ranges::find(biomes_, name, &Biome::name) != biomes_.end();
}

double MarkRules::usual_radius_m(Tool tool, std::span<const WorldPoint> points) const {
  constexpr double kWidestFeatureM = 300'000;  // about the Alps or the Andes
  constexpr double kLargestVolcanoM = 20'000;  // about Etna's radius
  const auto sound = [&](double radius_m) { return std::clamp(radius_m, kLeastRadiusM, side_m()); };
  if (tool == Tool::kRiver || tool == Tool::kSpring) return 0;
  if (tool == Tool::kMask) return sound(std::sqrt(area_m2(points)) / 4);
  if (tool == Tool::kVolcano) return sound(std::min(side_m() / 20, kLargestVolcanoM));
  if (tool == Tool::kDrySpring) return sound(side_m() / 400);
  if (info_of(tool).family == Family::kBrush) return sound(side_m() / 100);
  return sound(std::min(length_m(points) / 4, kWidestFeatureM) / 2);
}

void MarkRules::check_points(Tool tool, std::span<const WorldPoint> points,
                             std::string_view field) const {
  const std::size_t most = holds(kOnePointTools, tool) ? 1 : kMostPoints;
  if (points.size() < least_points(tool) || points.size() > most) {
    throw InputError("{} holds {}, but {} takes {}", field, points.size(), info_of(tool).name,
                     points_allowed(tool));
  }
  const double east = width_m_ / 2 + side_m();
  const double north = height_m_ / 2 + side_m();
  for (const WorldPoint& point : points) {
    if (WorldRect{-east, -north, east, north}.holds(point)) continue;
    throw InputError("{} holds [{}, {}], too far off the world: x must be within ±{} and y ±{}",
                     field, point.x, point.y, east, north);
  }
  if (tool == Tool::kMask && !encloses_ground(points))
    throw InputError("{} lie on one line, but a mask must enclose some ground", field);
  if (least_points(tool) == 2 && length_m(points) == 0)
    throw InputError("{} are all the same, but {} needs a line", field, info_of(tool).name);
}

void MarkRules::check(const Mark& mark) const {
  check_points(mark.tool, mark.points, "points");
  for (const MarkField& field : mark_fields()) {
    if (holds(field.tools, mark.tool) && !field.allows(field.get(mark), side_m()))
      throw InputError("{} must be {}", field.name, field.allowed(side_m()));
  }
  const bool fits = mark.family() == Family::kBrush && mark.pressure.size() == mark.points.size() &&
                    std::ranges::all_of(mark.pressure, [](float p) { return is_up_to(p, 1); });
  if (!fits && !mark.pressure.empty()) {
    throw InputError(
        "pressure must be empty, or hold a number from 0 to 1 for each of the {} points",
        mark.points.size());
  }
  if (!is_up_to(mark.radius_m, side_m()))
    throw InputError("radius is {}, but must be from 0 to {}", mark.radius_m, side_m());
  if (!is_up_to(mark.feather_m, mark.radius_m)) {
    throw InputError("feather is {}, but must be from 0 to the radius, which is {}", mark.feather_m,
                     mark.radius_m);
  }
  if (mark.tool == Tool::kBiome && !has_biome(mark.biome)) {
    throw InputError("biome is {}, but must be a name from `terrane biomes WORLD`",
                     mark.biome.empty() ? "missing" : fmt::format("\"{:.80}\"", mark.biome));
  }
}

void MarkRules::check_all(std::span<const Mark> marks) const {
  for (const Mark& mark : marks) {
    try {
      check(mark);
    } catch (const InputError& error) {
      throw InputError("mark {}: {}", mark.id, error.what());
    }
  }
}

}  // namespace terrane
