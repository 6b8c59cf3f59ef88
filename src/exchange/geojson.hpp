#pragma once

#include "core/output_file.hpp"
#include "world/rivers.hpp"

namespace terrane {

void write_geojson(OutputFile& file, const std::vector<River>& rivers);

}  // namespace terrane
