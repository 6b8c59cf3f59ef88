#include "cli/commands.hpp"

#include <cstdio>

#include "cli/new_world.hpp"
#include "cli/print.hpp"
#include "cli/progress_line.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"
#include "exchange/output.hpp"
#include "exchange/reports.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

View view_of(const Request& request, const Frame& frame) {
  const WorldRect window =
      request.window ? parse_window(*request.window, "--window") : frame.bounds();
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
  Look look;
  for (const std::string& assignment : request.looks) look.assign(assignment);
  const World world(load_world(request.world));
  const View view = view_of(request, world.frame());
  const Progress progress = progress_line("Drawing " + request.output);
  if (!request.drawn_layer)
    return save_picture(world, view, request.style, request.output, look, progress);
  const bool has_legend = save_layer_picture(world, view, *request.drawn_layer,
                                             {.with_legend = !request.no_legend, .look = look},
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
