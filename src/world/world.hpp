#pragma once

#include "climate/biomes.hpp"
#include "detail/pyramid.hpp"
#include "terrain/replay.hpp"
#include "world/recipe.hpp"

namespace terrane {

/// A world ready to be looked at: the base is solved, and tiles are made as views ask for them.
/// It never changes; an edit makes the next one.
class World {
 public:
  explicit World(Recipe recipe) : World(std::move(recipe), nullptr) {}
  /// The same world as without `earlier`, but sooner: it shares all that the change has left alone.
  World(Recipe recipe, const World& earlier) : World(std::move(recipe), &earlier) {}

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] const Frame& frame() const { return base_->frame; }
  [[nodiscard]] std::span<const Biome> biomes() const { return biomes_; }
  [[nodiscard]] const Base& base() const { return *base_; }
  [[nodiscard]] Pyramid& pyramid() const { return pyramid_; }
  /// The strokes that paint or erase biomes, in order.
  [[nodiscard]] std::span<const Placed* const> biome_strokes() const { return biome_strokes_; }
  [[nodiscard]] const Forms& forms() const { return forms_; }
  [[nodiscard]] std::vector<Conflict> conflicts() const;

 private:
  World(Recipe recipe, const World* earlier);
  std::shared_ptr<const Base> edited_base(const World* earlier);

  Recipe recipe_;
  std::vector<Biome> biomes_;
  std::shared_ptr<const Base> natural_;  // without marks
  std::vector<Placed> marks_;
  std::vector<const Placed*> biome_strokes_;
  Forms forms_;
  std::shared_ptr<const Base> base_;
  mutable Pyramid pyramid_;  // a cache, which changes no result
};

}  // namespace terrane
