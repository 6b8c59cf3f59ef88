#pragma once

#include "engines/engine.hpp"
#include "exchange/bundle.hpp"

namespace terrane::engines {

/// Writes features.json: rivers, roads, lakes and places, in the engine's axes and units.
void write_features(const ExportJob& job, const Terrain& terrain, const Ground& ground,
                    const Bundle& bundle, const Progress& progress);

}  // namespace terrane::engines
