#include "cli/commands.hpp"

#include <cstdio>

#include "cli/new_world.hpp"
#include "cli/print.hpp"
#include "cli/progress_line.hpp"
#include "cli/reports.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"
#include "exchange/output.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

View view_of(const Request& request, const Frame& frame) {
  WorldRect window = frame.bounds();
  if (request.window) {
    const auto sides = parse_numbers(*request.window, ',', "WEST,SOUTH,EAST,NORTH", "--window");
    window = {sides[0], sides[1], sides[2], sides[3]};
  }
  std::optional<double> width;
  if (request.width) width = parse_number(*request.width, "--width");
  return {frame, window, width};
}

}  // namespace

void run_new(const Request& request) {
  const Recipe recipe = recipe_for(request);
  save_new_world(request.world, recipe, request.force);
  fmt::print(stderr, "Made {} from the seed {}\n", request.world, recipe.seed);
}

void run_render(const Request& request) {
  const World world(load_world(request.world));
  const View view = view_of(request, world.frame());
  const Progress progress = progress_line("Drawing " + request.output);
  if (!request.drawn_layer)
    return save_picture(world, view, request.style, request.output, progress);
  const bool has_legend = save_layer_picture(world, view, *request.drawn_layer, !request.no_legend,
                                             request.output, progress);
  if (!has_legend && !request.no_legend) {
    fmt::print(stderr, "{} has no legend, as {}x{} pixels are too few to hold one\n",
               request.output, view.pixels().width, view.pixels().height);
  }
}

void run_export(const Request& request) {
  const World world(load_world(request.world));
  save_layer(world, view_of(request, world.frame()), request.layer, request.output,
             progress_line("Writing " + request.output));
}

void run_query(const Request& request) {
  const auto numbers = parse_numbers(request.point, ',', "X,Y", "the point");
  const WorldPoint point{numbers[0], numbers[1]};
  print(query_report(point, query(World(load_world(request.world)), point), request.json));
}

void run_info(const Request& request) {
  print(info_report(World(load_world(request.world)), request.json));
}

void run_biomes(const Request& request) {
  print(biomes_json(biome_table(request.world.empty() ? "" : load_world(request.world).biomes)));
}

void run_settings(const Request& request) {
  print(request.markdown ? settings_markdown() : settings_report(request.json));
}

}  // namespace terrane
