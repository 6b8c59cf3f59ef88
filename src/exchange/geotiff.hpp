#pragma once

#include "exchange/encoder.hpp"
#include "exchange/layers.hpp"

namespace terrane {

std::unique_ptr<Encoder> geotiff_encoder(OutputFile& file, const View& view,
                                         const RasterLayer& layer);

}  // namespace terrane
