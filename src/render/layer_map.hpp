#pragma once

#include "render/themes.hpp"
#include "world/strips.hpp"

namespace terrane {

/// A layer's colours over the relief, with shores and rivers, as 8-bit red, green and blue. Returns
/// whether it has a legend.
bool stream_layer_map(const World& world, const View& view, const Theme& theme, bool with_legend,
                      const RowSink& sink, const Progress& progress = ignore_progress);

}  // namespace terrane
