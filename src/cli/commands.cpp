#include "cli/commands.hpp"

#include <cstdio>
#include <nlohmann/json.hpp>

#include "cli/page_options.hpp"
#include "cli/print.hpp"
#include "cli/progress_line.hpp"
#include "cli/read_text.hpp"
#include "core/error.hpp"
#include "core/numbers.hpp"
#include "exchange/output.hpp"
#include "exchange/people_layers.hpp"
#include "exchange/reports.hpp"
#include "people/populate.hpp"
#include "people/river_names.hpp"
#include "world/edits.hpp"
#include "world/terrain_version.hpp"
#include "world/world_file.hpp"

namespace terrane {

void run_new(const Request& request) {
  const Recipe recipe = recipe_for(request.start, tell);
  try {
    save_new_world(request.world, recipe, request.force,
                   request.no_people ? nullptr : first_people(recipe));
  } catch (const NameTakenError& error) {
    throw InputError("{}, or add --force to replace it", error.what());
  }
  fmt::print(stderr, "Made {} from the seed {}\n", request.world, recipe.seed);
}

void run_render(const Request& request) {
  const WorldFile file(request.world);
  const World world(file.recipe());
  PageRequest wanted = page_request(request, file.items());
  if (request.drawn_layer) wanted.fields["grid"] = "none";  // a saved map's is not drawn
  const Page page = page_for(wanted, request.world, file);
  const Progress progress = progress_line("Drawing " + request.output);
  if (!request.drawn_layer) {
    save_page(world, file.items(), page, request.output, progress);
    for (const std::string& text : texts_without_a_font())
      fmt::print(
          stderr,
          "{} lacks its font, or letters of its script; check the font's name, or install one\n",
          text_of(text));
    return;
  }
  const View& view = page.view;
  const bool has_legend = save_layer_picture(world, view, *request.drawn_layer,
                                             {.with_legend = !request.no_legend, .look = page.look},
                                             request.output, progress);
  if (!has_legend && !request.no_legend) {
    fmt::print(stderr, "{} has no legend, as {}x{} pixels are too few to hold one\n",
               request.output, view.pixels().width, view.pixels().height);
  }
}

void run_populate(const Request& request) {
  constexpr std::size_t kMostListBytes = 1'000'000;
  WorldFile file(request.world);
  Peopling wanted{.variation = request.seed.value_or("")};
  if (request.window)
    wanted.window =
        View(frame_of(file.recipe()), parse_window(*request.window, "--window"), std::nullopt)
            .window();
  for (const std::string& name : request.name_files) {
    std::string& list = wanted.name_lists.emplace_back(read_text(name, kMostListBytes));
    if (list.starts_with("\ufeff")) list.erase(0, 3);
    std::ranges::replace(list, '\r', '\n');
    Property{name, Property::Type::kText, "", 0, kMostListBytes}.check(list);
    if (list.find_first_not_of(" \t\n") == std::string::npos)
      throw InputError("{} holds no names", name);
  }
  const auto edits_now = [&] { return people_edits(World(file.recipe()), file.items(), wanted); };
  // That takes seconds, so others may write meanwhile. What they touched must then be kept too.
  const std::string edits = edits_now();
  const int readings = file.readings();
  const Change change = file.store([&](std::int64_t next_id) {
    return change_of(file.readings() == readings ? edits : edits_now(), file.recipe(), next_id,
                     known_releases(), file.items());
  });
  tell_of_backup(file.backup_trouble());
  const std::size_t count = change.new_ids.size();
  tell(change.summary.empty() ? "There was nothing to make, so the world is as it was"
                              : fmt::format("Made {} object{}; `terrane undo` takes that back",
                                            count, count == 1 ? "" : "s"));
}

void run_travel(const Request& request) {
  const WorldFile file(request.world);
  print(travel_report(World(file.recipe()), file.items(),
                      request.audience == "gm" ? Audience::kGameMaster : Audience::kAll,
                      request.ends.at(0), request.ends.at(1), request.json));
}

void run_query(const Request& request) {
  const auto numbers = parse_numbers(request.point, ',', "X,Y", "the point");
  const WorldPoint point{numbers[0], numbers[1]};
  const WorldFile file(request.world);
  print(query_report(point, named_spot(World(file.recipe()), file.items(), Audience::kAll, point),
                     request.json));
}

void run_info(const Request& request) {
  const WorldFile file(request.world);
  print(info_report(World(file.recipe()), file.items(), request.json));
}

void run_biomes(const Request& request) {
  print(biomes_json(biome_table(request.world.empty() ? "" : load_world(request.world).biomes)));
}

void run_settings(const Request& request) {
  print(request.markdown ? settings_markdown() : settings_report(request.json));
}

}  // namespace terrane
