// Biomes and bare rock, as the few layers that an engine paints its ground with.
#pragma once

#include "engines/engine.hpp"

namespace terrane::engines {

struct WeightLayer {
  std::string name;
  Colour colour;
  std::vector<std::string> biomes;  ///< none for rock
  std::int64_t samples;
};

class Weights {
 public:
  /// Past `most` layers, those under water are joined first, and then rare ones with their likes.
  /// Rock takes one if any ground is steep, and two are left for land and water.
  Weights(std::span<const Biome> table, const Ground& ground, const Slopes& slopes, int most);

  /// Commonest first, and rock last.
  [[nodiscard]] const std::vector<WeightLayer>& layers() const { return layers_; }

  /// Adds the shares of `count` layers from `first` at one sample. Those of all layers make 255.
  void add_shares(const Samples& samples, int x, int y, int first, int count,
                  std::uint8_t* shares) const;

 private:
  Slopes slopes_;
  bool has_rock_;
  std::vector<WeightLayer> layers_;
  std::array<std::uint8_t, 256> layer_of_{};  // by a biome's id
};

/// Also for id 0, which is a bare lake.
Biome biome_or_lake(std::span<const Biome> table, int id);

std::string hex_colour(const Colour& colour);

}  // namespace terrane::engines
