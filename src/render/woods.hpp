// Close up, a biome's green resolves into woods and clearings.
#pragma once

#include "render/canvas.hpp"
#include "world/survey.hpp"

namespace terrane {

/// Woods show below this size of pixel.
constexpr float kWoodsPixelM = 250;

/// Noise fixed to the world, less the octaves that the pixels cannot show. Wavelengths are metres.
Grid patchwork(const Survey& survey, const Fractal& fractal, std::string_view purpose);

/// Above 0 in a wood and below it in the open. `trees` is the share of ground under crowns.
Grid woodedness(const Grid& trees, const Survey& survey);

void paint_woods(Canvas& canvas, const Grid& trees, const Survey& survey);

}  // namespace terrane
