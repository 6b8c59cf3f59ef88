#include "engines/terrain_bundle.hpp"

#include <fmt/format.h>

#include "core/error.hpp"
#include "engines/terrain_features.hpp"
#include "engines/terrain_pictures.hpp"

namespace terrane::engines {
namespace {

Sheet layers_of(const Engine& engine, const Weights& weights) {
  Sheet list = Sheet::array();
  for (int i = 0; i < std::ssize(weights.layers()); ++i) {
    const WeightLayer& layer = weights.layers()[i];
    list.push_back(
        {{"name", layer.name},
         {"file", weights_stem(engine, weights, i)},
         {"channel", engine.weights_a_file == 1 ? "grey" : std::string(1, "RGBA"[i % 4])},
         {"colour", hex_colour(layer.colour)},
         {"biomes", layer.biomes}});
  }
  return list;
}

Sheet sidecar_of(const ExportJob& job, const Terrain& terrain) {
  const Lattice& lattice = terrain.layout.lattice;
  const WorldRect extent = lattice.extent();
  const WorldPoint origin = lattice.in_world(terrain.engine.origin(lattice));
  return {
      {"engine", terrain.engine.name},
      {"world", job.world_name},
      {"window_m", {tidy(extent.west), tidy(extent.south), tidy(extent.east), tidy(extent.north)}},
      {"origin_m", {tidy(origin.x), tidy(origin.y)}},
      {"columns", lattice.columns},
      {"rows", lattice.rows},
      {"spacing_m", tidy(lattice.spacing_m)},
      {"lowest_m", terrain.range.low_m},
      {"highest_m", terrain.range.high_m},
      {"steps", std::lround(terrain.range.steps)},
      {"sea_level_value", tidy(terrain.range.value_of(0))},
      {"shrink", terrain.shrink},
      {"exaggeration", terrain.exaggeration},
      {"axes", terrain.engine.axes},
      {"first_raw_row", terrain.engine.runs_north ? "south" : "north"},
      {"normals", terrain.engine.is_green_south ? "DirectX" : "OpenGL"},
      {"settings", terrain.engine.settings(terrain)}};
}

/// As a person would type them in.
std::vector<std::string> lines_of(const Sheet& settings) {
  std::vector<std::string> lines;
  for (const auto& [key, value] : settings.items()) {
    std::string label = key;
    std::ranges::replace(label, '_', ' ');
    std::vector<std::string> parts;
    for (const Sheet& part : value) {
      if (part.is_number()) {
        parts.push_back(fmt::format("{}", part.get<double>()));
      } else {
        parts.push_back(part.is_string() ? part.get<std::string>() : part == true ? "on" : "off");
      }
    }
    lines.push_back(fmt::format("  {}: {}", label, fmt::join(parts, ", ")));
  }
  return lines;
}

std::string readme_of(const Terrain& terrain, const Sheet& sidecar) {
  const Engine& engine = terrain.engine;
  std::string text = fmt::format(
      "A terrain for {}, from Terrane\n\n{}\nScale 1:{}; {}. The sea lies at height 0.\n"
      "terrain.json holds these numbers too.\n\nSettings\n{}\n",
      engine.title, engine.directions, terrain.shrink, engine.axes,
      fmt::join(lines_of(sidecar["settings"]), "\n"));
  for (const TerrainTile& tile : terrain.layout.tiles)
    text += fmt::format("\nheight{}\n{}\n", tile.suffix,
                        fmt::join(lines_of(engine.placing(terrain, tile.area)), "\n"));
  if (!sidecar.contains("weights")) return text;
  text += "\nLayers\n";
  for (const Sheet& layer : sidecar["weights"]) {
    auto covers = layer["biomes"].get<std::vector<std::string>>();
    if (covers.empty()) covers.emplace_back("rock, on steep ground");
    text += fmt::format("  {} ({}): {}\n", layer["file"].get<std::string>(),
                        layer["channel"].get<std::string>(), fmt::join(covers, ", "));
  }
  return text;
}

void tell_numbers(const ExportJob& job, const Terrain& terrain) {
  const Lattice& lattice = terrain.layout.lattice;
  const std::vector<TerrainTile>& tiles = terrain.layout.tiles;
  const WorldRect extent = lattice.extent();
  const WorldRect within = extent.clipped(job.world.frame().bounds());
  const double beyond = 1 - within.width() * within.height() / (extent.width() * extent.height());
  if (beyond > 0.005)
    job.tell(fmt::format(
        "{:.0f}% of it lies beyond the world, whose edge is continued there; --fit crop or other "
        "--tiles may fit better",
        100 * beyond));
  job.tell(fmt::format("{}x{} samples, {:.6g} m apart{}. README.txt says how to import them:",
                       lattice.columns, lattice.rows, lattice.spacing_m,
                       tiles.size() > 1 ? fmt::format(", in {} tiles", tiles.size()) : ""));
  Sheet numbers = terrain.engine.settings(terrain);
  if (tiles.size() == 1) numbers.update(terrain.engine.placing(terrain, tiles[0].area));
  for (const std::string& line : lines_of(numbers)) job.tell(line);
}

}  // namespace

void write_terrain(const Engine& engine, const ExportJob& job) {
  constexpr double kSurveyed = 0.55;  // shares of the time
  constexpr double kPainted = 0.8;
  HeightRange::check(job);
  if (job.options.contains("parts") && job.options["parts"].empty())
    throw InputError("parts is empty; name at least one, or leave it out for all");
  const TerrainLayout layout(job, engine);
  const Bundle bundle(job.path);
  const Ground ground(
      job, layout.lattice,
      wants_part(job, "colour") ? std::optional(unlit(job.page.look)) : std::nullopt,
      part_of(job.progress, 0, kSurveyed));
  const Terrain terrain(job, engine, layout,
                        HeightRange::of(job, ground.lowest_m(), ground.highest_m(), engine.steps));
  // A single layer spares the search for steep ground.
  const int most_layers = wants_part(job, "weights") ? job.options.value("weights", 8) : 1;
  const Weights weights(job.world.biomes(), ground, Slopes(terrain), most_layers);

  Sheet sidecar = sidecar_of(job, terrain);
  if (wants_part(job, "weights")) sidecar["weights"] = layers_of(engine, weights);
  const double share = (kPainted - kSurveyed) / static_cast<double>(layout.tiles.size());
  double done = kSurveyed;
  for (const TerrainTile& tile : layout.tiles) {
    Sheet entry{{"column", tile.column}, {"row", tile.row}};
    entry.update(engine.placing(terrain, tile.area));
    entry["files"] = write_tile(job, terrain, ground, weights, tile, bundle,
                                part_of(job.progress, done, done + share));
    sidecar["tiles"].push_back(entry);
    done += share;
  }
  if (wants_part(job, "features"))
    write_features(job, terrain, ground, bundle, part_of(job.progress, kPainted, 0.99));
  bundle.write("terrain.json", sidecar.dump(2, ' ', false, Sheet::error_handler_t::replace) + '\n');
  bundle.write("README.txt", readme_of(terrain, sidecar));
  bundle.commit();
  job.progress(1);
  tell_numbers(job, terrain);
}

}  // namespace terrane::engines
