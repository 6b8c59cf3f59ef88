#pragma once

#include "climate/biomes.hpp"
#include "detail/pyramid.hpp"
#include "world/recipe.hpp"

namespace terrane {

/// A world ready to be looked at: the base is solved, and tiles are made as views ask for them.
class World {
 public:
  explicit World(Recipe recipe, Overrides overrides = {});

  [[nodiscard]] const Recipe& recipe() const { return recipe_; }
  [[nodiscard]] const Frame& frame() const { return base_.frame; }
  [[nodiscard]] std::span<const Biome> biomes() const { return biomes_; }
  [[nodiscard]] const Base& base() const { return base_; }
  [[nodiscard]] std::vector<Conflict> conflicts() const { return base_.conflicts; }
  [[nodiscard]] Pyramid& pyramid() const { return pyramid_; }

 private:
  Recipe recipe_;
  std::vector<Biome> biomes_;
  Base base_;
  mutable Pyramid pyramid_;  // a cache, which changes no result
};

}  // namespace terrane
