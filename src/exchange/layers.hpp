#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "world/strips.hpp"

namespace terrane {

/// The value of a pixel outside the world, in a layer of classes. In a layer of numbers it is NaN.
constexpr std::uint8_t kNoClass = 255;

struct LayerClass {
  std::string_view name;
  Colour colour;
};

struct RasterLayer {
  std::string_view name;
  std::string_view unit;
  std::vector<LayerClass> classes;  ///< by value; empty in a layer of 32-bit floats
  Raster raster;
};

std::span<const RasterLayer> raster_layers();

}  // namespace terrane
