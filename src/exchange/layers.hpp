#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "world/strips.hpp"

namespace terrane {

/// The value of a pixel outside the world, in a layer of classes. In a layer of numbers it is NaN.
constexpr std::uint8_t kNoClass = 255;

struct LayerClass {
  std::string name;  ///< empty for a value that is not used
  Colour colour;
};

struct RasterLayer {
  std::string_view name;
  std::string_view unit;
  std::vector<LayerClass> classes;  ///< by value; empty in a layer of 32-bit floats
  Raster raster;
};

/// `biomes` is the table of the world that they will be made from.
std::vector<RasterLayer> raster_layers(std::span<const Biome> biomes);

}  // namespace terrane
