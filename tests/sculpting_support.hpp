#pragma once

#include "support.hpp"
#include "terrain/marks.hpp"

namespace terrane {

inline WorldPoint operator+(WorldPoint a, WorldPoint b) { return {a.x + b.x, a.y + b.y}; }

inline Mark mark_of(Tool tool, double radius_m, std::vector<WorldPoint> points,
                    std::optional<float> height_m = {}) {
  Mark mark = usual_mark(tool, radius_m, std::move(points));
  if (height_m) mark.height_m = height_m;
  return mark;
}

/// The next world, with more marks.
inline World with(const World& world, const std::vector<Mark>& marks) {
  Recipe recipe = world.recipe();
  for (const Mark& mark : marks) {
    const std::int64_t id = recipe.marks.empty() ? 1 : recipe.marks.back().id + 1;
    recipe.marks.emplace_back(mark).id = id;
  }
  return {std::move(recipe), world};
}

/// Any tool, at about the given size.
inline Mark random_mark(Seed draw, WorldPoint near, double size_m) {
  const auto tool = static_cast<Tool>(draw.unit(0) * static_cast<float>(kTools.size()));
  const auto point = [&](int i) {
    return near +
           WorldPoint{size_m * draw[i].between(-3, 3, 0), size_m * draw[i].between(-3, 3, 1)};
  };
  const bool is_point = tool == Tool::kVolcano || tool == Tool::kSpring || tool == Tool::kDrySpring;
  Mark mark = usual_mark(tool, size_m * draw.between(0.6F, 1.6F, 1),
                         is_point ? Path{point(0)} : Path{point(0), point(1), point(2)});
  if (tool == Tool::kRiver || tool == Tool::kSpring) mark.radius_m = mark.feather_m = 0;
  if (tool == Tool::kBiome) mark.biome = "tundra";
  mark.makes_sea = tool == Tool::kMask && draw.unit(2) < 0.5F;
  return mark;
}

inline Grid ground_of(const World& world, const View& view) {
  return layer_of(world, view, "elevation");
}

inline double share_of(const Grid& water, WaterKind kind) {
  return mean_over(water.rect(), [&](int x, int y) { return kind_at(water, x, y) == kind; });
}

/// The base's cell that lies furthest from the sea.
inline WorldPoint heartland_of(const World& world) {
  const Grid& inland_km = world.base().inland_km;
  const float most = range_of(inland_km).most;
  WorldPoint found;
  for_each_pixel(inland_km.rect(), [&](int x, int y) {
    if (inland_km(x, y) == most) found = world.frame().cell_centre(x, y);
  });
  return found;
}

}  // namespace terrane
