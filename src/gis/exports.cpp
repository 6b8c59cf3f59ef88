#include "gis/exports.hpp"

#include "chart/pixels.hpp"
#include "core/error.hpp"
#include "exchange/features.hpp"
#include "exchange/geotiff.hpp"
#include "exchange/output.hpp"
#include "gis/cloud_geotiff.hpp"
#include "gis/geopackage.hpp"
#include "gis/tiles_export.hpp"

namespace terrane {
namespace {

using enum Property::Type;

struct LayerRow {
  std::string_view name;
  std::string_view title;
  std::string_view summary;
};

// clang-format off
constexpr auto kRasterRows = std::to_array<LayerRow>({
  {"elevation",     "Elevation",       "The ground's height in metres, also under water."},
  {"water",         "Water",           "Land, sea, lakes, and rivers at their true width."},
  {"temperature",   "Temperature",     "The yearly mean, in degrees Celsius."},
  {"precipitation", "Precipitation",   "Rain and snow, in millimetres a year."},
  {"biome",         "Biomes",          "The biome of each pixel, with names and colours."},
  {"resource",      "Resources",       "Timber, stone, iron, gold, fertile soil, fish and game."},
  {"koppen",        "Köppen climates", "The climate class of each pixel, with names and colours."},
  {"nation",        "Territories",     "The realm that holds each pixel, with names and colours."},
});

constexpr auto kVectorRows = std::to_array<LayerRow>({
  {"rivers",      "Rivers",           "Lines that run downstream, with levels, flow and names."},
  {"settlements", "Settlements",      "Points with names, kinds and populations."},
  {"routes",      "Roads and routes", "Roads, trails, streets and shipping lanes, as lines."},
  {"nations",     "Nations",          "The outline of each realm."},
  {"buildings",   "Buildings",        "The outline of each building, in a close view."},
  {"strategic",   "Strategic points", "Passes, fords, harbours and the like, with scores."},
  {"objects",     "Map objects",      "Every pin, label, route and region, with its fields."},
  {"masks",       "Land masks",       "The outlines that shape a guided world, to edit and give back as GeoJSON."},
});
// clang-format on

constexpr Property kCloud{
    "cog", kFlag, "Cloud-Optimized: tiled, compressed and with overviews. By default it is plain."};
constexpr Property kCoordinates{"coordinates",
                                kChoice,
                                "Of GeoJSON: the world's metres, by default; its own degrees; or a "
                                "web map's degrees, which lie over the tiles.",
                                0,
                                0,
                                "metres|degrees|web"};
/// `new --mask` takes all degrees for the world's own.
constexpr Property kMaskCoordinates{
    "coordinates",
    kChoice,
    "Of GeoJSON: the world's metres, by default, or its own degrees.",
    0,
    0,
    "metres|degrees"};

Showing showing_of(const ExportJob& job, std::string_view layer) {
  const bool has_scale = layer != "objects" || job.page.spec.width_px || !job.map_name.empty();
  return has_scale ? job.showing() : job.showing_all();
}

void write_geotiff(const ExportJob& job, const GeoTiffWriter& write_plain) {
  if (job.options.value("cog", false))
    return save_cloud_optimized(job.path, write_plain, job.progress);
  write_plain(job.path, job.progress);
}

void write_raster(std::string_view layer, const ExportJob& job) {
  write_geotiff(job, [&](const std::filesystem::path& path, const Progress& progress) {
    save_layer(job.world, job.page.view, layer, path, progress, job.items, job.showing());
  });
}

void write_picture(const ExportJob& job) {
  const Page page(job.world.frame(), job.page.spec, job.page.chart.style, job.page.chart.audience);
  page.view.check_size(kMostGeoTiffPx, "GeoTIFF");
  write_geotiff(job, [&](const std::filesystem::path& path, const Progress& progress) {
    OutputFile file(path);
    const auto encoder = geotiff_encoder(file, page.view);
    stream_page(job.world, job.items, page, [&](auto rows) { encoder->write(rows); }, progress);
    encoder->finish();
    file.commit();
    forget_statistics(path);
  });
}

void write_package(std::span<const std::string_view> layers, const ExportJob& job) {
  const auto list = [&](std::string_view layer, const FeatureSink& sink, const Progress& progress) {
    for_each_feature(job.world, job.items, job.page.view, showing_of(job, layer), layer, sink,
                     progress);
  };
  save_geopackage(job.path, layers, list, job.progress);
}

void write_vector(std::string_view layer, const ExportJob& job) {
  const std::string name = job.options.value("coordinates", "metres");
  const auto coordinates = static_cast<Coordinates>(std::ranges::find(kCoordinateNames, name) -
                                                    kCoordinateNames.begin());
  if (extension_of(job.path) != ".gpkg")
    return save_layer(job.world, job.page.view, layer, job.path, job.progress, job.items,
                      showing_of(job, layer), coordinates);
  if (coordinates != Coordinates::kMetres)
    throw InputError("a GeoPackage is always in metres; for degrees, write a .geojson file");
  write_package({&layer, 1}, job);
}

}  // namespace

std::vector<ExportFormat> gis_exports() {
  constexpr unsigned kWidth = ExportFormat::kWidth;
  std::vector<ExportFormat> formats{
      tiles_export(),
      {"geotiff",
       "Georeferenced map",
       "The map in its style, as a GeoTIFF that lies under the other layers.",
       {".tif", ".tiff"},
       kWidth | ExportFormat::kStyle | ExportFormat::kGrid,
       {kCloud},
       write_picture},
      {"geopackage",
       "All features",
       "Rivers, people and objects, as the tables of one GeoPackage.",
       {".gpkg"},
       kWidth,
       {},
       [](const ExportJob& job) { write_package(kVectorLayers, job); }}};
  for (const auto& [name, title, summary] : kRasterRows)
    formats.push_back({name,
                       title,
                       summary,
                       {".tif", ".tiff"},
                       kWidth,
                       {kCloud},
                       std::bind_front(write_raster, name)});
  for (const auto& [name, title, summary] : kVectorRows)
    formats.push_back({name,
                       title,
                       summary,
                       {".geojson", ".json", ".gpkg"},
                       kWidth,
                       {name == "masks" ? kMaskCoordinates : kCoordinates},
                       std::bind_front(write_vector, name)});
  return formats;
}

}  // namespace terrane
