// The vector layers, apart from any file's format.
#pragma once

#include "exchange/geojson.hpp"
#include "objects/items.hpp"

namespace terrane {

constexpr std::array<std::string_view, 7> kVectorLayers{
    "rivers", "settlements", "routes", "nations", "buildings", "strategic", "objects"};

/// What a view's scale shows of one of those layers, or `masks`, in metres. docs/layers.md
/// describes them.
void for_each_feature(const World& world, const Items& items, const View& view,
                      const Showing& showing, std::string_view layer, const FeatureSink& sink,
                      const Progress& progress = ignore_progress);

}  // namespace terrane
