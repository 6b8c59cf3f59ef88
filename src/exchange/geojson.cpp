#include "exchange/geojson.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace terrane {

void write_geojson(OutputFile& file, const std::vector<River>& rivers) {
  constexpr std::size_t kBufferBytes = 1U << 16U;
  // RFC 7946 dropped "crs", but without it a GIS takes these metres for degrees.
  std::string text =
      R"({"type":"FeatureCollection","name":"rivers",)"
      R"("crs":{"type":"name","properties":{"name":"urn:ogc:def:crs:EPSG::3857"}},"features":[)";
  const auto out = std::back_inserter(text);
  for (const River& river : rivers) {
    const float discharge = river.points.back().discharge_m3s;
    fmt::format_to(
        out,
        R"({}{{"type":"Feature","properties":{{"ends":"{}","discharge_m3s":{:.4f},"width_m":{:.2f}{}}},)"
        R"("geometry":{{"type":"LineString","coordinates":[)",
        &river == rivers.data() ? "\n" : ",\n", name_of(river.ends), discharge,
        river.points.back().width_m,
        river.name.empty() ? "" : R"(,"name":)" + nlohmann::json(river.name).dump());
    for (const RiverPoint& point : river.points) {
      fmt::format_to(out, "[{:.3f},{:.3f},{:.3f}],", point.at.x, point.at.y, point.level_m);
    }
    text.pop_back();
    text += "]}}";
    if (text.size() < kBufferBytes) continue;
    file.write(text.data(), text.size());
    text.clear();
  }
  text += "\n]}\n";
  file.write(text.data(), text.size());
}

}  // namespace terrane
