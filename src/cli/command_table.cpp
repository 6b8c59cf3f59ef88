#include "cli/command_table.hpp"

#include <fmt/format.h>

#include "exchange/heightmap_file.hpp"
#include "formats/export_table.hpp"
#include "objects/item_fields.hpp"
#include "render/themes.hpp"

namespace terrane {
namespace {

using Arguments = std::vector<Argument>;

Arguments operator+(Arguments first, const Arguments& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Argument flag(const char* name, bool& target, const char* help) {
  return {name, "", &target, help};
}

Argument any_world(Request& request) {
  return {"WORLD", "WORLD", &request.world, "A .terrane file"};
}

Argument world(Request& request) { return any_world(request).required(); }

Argument json(Request& request) { return flag("--json", request.json, "Print JSON"); }

Argument output(Request& request, const std::string& help) {
  return Argument{"--output", "FILE", &request.output, help}.shortened('o').required();
}

Argument audience(Request& request, const char* help) {
  return Argument{"--audience", "WHO", &request.audience, help}.only({"player", "gm"});
}

/// The beginnings of KEY=VALUE.
std::vector<std::string> keys_of(const auto& table) {
  std::vector<std::string> keys;
  keys.reserve(table.size());
  for (const auto& row : table) keys.push_back(std::string(row.key) + '=');
  return keys;
}

const Property& map_field(std::string_view name) {
  return *std::ranges::find(fields_of(Kind::kMap), name, &Property::name);
}

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const ExportGroup& group : export_groups()) {
    for (const ExportFormat& format : group.formats) names.push_back(format.name);
  }
  return names;
}

std::vector<OptionSet> format_options(Request& request) {
  std::vector<OptionSet> sets;
  for (const std::string_view name : format_names()) {
    OptionSet& set = sets.emplace_back(OptionSet{std::string(name)});
    for (const Property& option : export_format(name).options) {
      const Argument argument{fmt::format("--{}", option.name),
                              option.type == Property::Type::kFlag ? "" : "VALUE", &request.options,
                              std::string(option.help)};
      const bool has_choices =
          option.type == Property::Type::kChoice || option.type == Property::Type::kChoices;
      set.options.push_back(has_choices ? argument.offers(option.choice_list()) : argument);
    }
  }
  return sets;
}

Arguments start_options(StartRequest& start) {
  std::vector<std::string_view> modes(kModes.begin(), kModes.end());
  std::erase(modes, "heightmap");  // its own option implies it
  return {
      {"--seed", "TEXT", &start.seed, "Any text; random if left out"},
      Argument{"--mode", "MODE", &start.mode,
               fmt::format("How the land is shaped: {}", fmt::join(modes, ", "))}
          .offers(modes),
      {"--heightmap", "FILE", &start.heightmap,
       "Start from these heights: .png, .jpg, .tif, .asc, .hgt, .r16 or .raw"},
      Argument{"--encoding", "NAME", &start.encoding,
               fmt::format("What the heightmap's values mean: {}", fmt::join(kEncodings, ", "))}
          .offers(kEncodings)
          .needs("--heightmap"),
      Argument{"--raw-size", "COLUMNSxROWS", &start.raw_size, "Of a raw file that is not square"}
          .needs("--heightmap"),
      Argument{"--mask", "FILE", &start.masks,
               "Land for the guided mode: a GeoJSON file, a black and white picture, random-map, "
               "random-shape or everywhere. May be repeated; subtract:FILE makes sea"}
          .excludes("--heightmap"),
      {"--size", "SIZE", &start.size,
       "In km, mi or m; 4000x2400km, or the file's own, if left out"},
      Argument{"--set", "KEY=VALUE", &start.assignments,
               "A setting from `terrane settings`; may be repeated"}
          .offers(keys_of(kSettings)),
      {"--biomes", "FILE", &start.biomes,
       "A JSON file of changed and added biomes; `terrane biomes` prints one"}};
}

Arguments view_options(Request& request, const std::string& endings) {
  return {output(request, "The file to write: " + endings),
          {"--window", "WEST,SOUTH,EAST,NORTH", &request.window,
           "In metres from the centre; the whole world if left out"},
          {"--width", "PIXELS", &request.width, "2000 if left out"},
          {"--map", "NAME", &request.map, "A saved map, whose fields other options override"},
          audience(request, "Who it is for; players see no secrets"),
          {"--show", "LAYER", &request.shown_layers,
           "A layer of objects to show, in place of the visible ones; may be repeated"}};
}

/// None of these goes with a picture of a layer.
Arguments page_options(Request& request) {
  Arguments options{Argument{
      "--style", "STYLE", &request.page["style"],
      fmt::format("{}, one of the world's own, or a .json file", fmt::join(kStyleNames, ", "))}
                        .offers(kStyleNames)};
  for (const auto& [key, value] : {std::pair("paper", "SIZE"),
                                   {"pages", "COLUMNSxROWS"},
                                   {"dpi", "NUMBER"},
                                   {"grid", "GRID"},
                                   {"title", "TEXT"},
                                   {"unit", "UNIT"}}) {
    const Property& field = map_field(key);
    const Argument option{fmt::format("--{}", key), value, &request.page[key],
                          std::string(field.help)};
    options.push_back(field.choices.empty() ? option : option.offers(field.choice_list()));
  }
  std::vector<std::string_view> pieces = map_field("furniture").choice_list();
  const std::string help =
      fmt::format("Furniture, between commas: {}; or all, or none", fmt::join(pieces, ", "));
  pieces.insert(pieces.end(), {"all", "none"});
  options.push_back(
      Argument{"--with", "LIST", &request.furniture, help}.between_commas().offers(pieces));
  for (Argument& option : options) option = option.excludes("--layer");
  return options;
}

Arguments picture_options(Request& request) {
  std::string looks = "A dial of the ground's look; may be repeated:";
  for (const LookField& field : kLookFields)
    looks += fmt::format("\n{} ({} to {}): {}", field.key, field.least, field.most, field.help);
  return {Argument{"--look", "KEY=VALUE", &request.looks, looks}.offers(keys_of(kLookFields)),
          Argument{"--layer", "LAYER", &request.drawn_layer,
                   fmt::format("Draw one layer, with a legend: {}", fmt::join(kThemeNames, ", "))}
              .offers(kThemeNames),
          flag("--no-legend", request.no_legend, "Leave a layer's legend out")};
}

// clang-format off
std::vector<Command> main_commands(Request& request) {
  return {
    {"new", run_new, "Make a world",
     {"terrane new aster.terrane --seed aster",
      "terrane new isles.terrane --size 900x600km --set land.share=20 --set land.continents=8",
      "terrane new drawn.terrane --mask coast.geojson --mask subtract:gulf.png",
      "terrane new fuji.terrane --heightmap fuji.png --encoding terrain-rgb --size 32x32km"},
     Arguments{world(request)} + start_options(request.start) +
     Arguments{flag("--no-people", request.no_people, "Leave the world uninhabited"),
               flag("--force", request.force, "Replace a file of the same name")}},

    {"edit", run_edit, "Open the editor in a browser",
     {"terrane edit", "terrane edit aster.terrane --port 8000 --no-browser"},
     {any_world(request),
      Argument{"--folder", "FOLDER", &request.folder, "Where the worlds are kept; here if left out"}.excludes("WORLD"),
      Argument{"--port", "NUMBER", &request.port, "7473 if left out and free; 0 takes any free one"}.within(0, 65535),
      flag("--no-browser", request.no_browser, "Only print the address")}},

    {"render", run_render, "Draw a map",
     {"terrane render aster.terrane -o map.png --width=4000",
      "terrane render aster.terrane -o valley.jpg --window=-20000,-15000,20000,15000",
      "terrane render aster.terrane -o map.pdf --style parchment --paper A3 --with all",
      "terrane render aster.terrane -o hexes.png --map Marches --grid hex:6mi:numbered",
      "terrane render aster.terrane -o climates.png --layer koppen"},
     Arguments{world(request)} + view_options(request, ".png, .jpg, .webp, .pdf or .svg") +
     page_options(request) + picture_options(request)}};
}

std::vector<Command> exchange_commands(Request& request) {
  return {
    {"export", run_export, "Write a map for a tabletop, a game engine or a GIS",
     {"terrane export aster.terrane foundry -o aster.zip --map Marches",
      "terrane export aster.terrane elevation -o heights.tif --width=4000",
      "terrane export aster.terrane rivers -o rivers.geojson --window=0,0,200000,200000"},
     Arguments{world(request),
               Argument{"LAYER", "NAME", &request.layer, "A layer or bundle that `terrane formats` lists"}.offers(format_names()).required()} +
     view_options(request, "its extension picks the format") +
     Arguments{Argument{"--style", "STYLE", &request.page["style"], "Of the pictures, as for `render`"}.offers(kStyleNames),
               {"--grid", "GRID", &request.page["grid"], "TYPE:SIZE, such as hex:6mi; or none"},
               {"--title", "TEXT", &request.page["title"], std::string(map_field("title").help)}},
     "`terrane formats LAYER` lists a format's own options.", format_options(request)},

    {"formats", run_formats, "List what `export` writes, or one format's options",
     {"terrane formats foundry"},
     {Argument{"LAYER", "NAME", &request.text, "One format"}.offers(format_names()),
      json(request).excludes("LAYER")}},

    {"import", run_import, "Bring in places, shapes or a whole map, as one step",
     {"terrane import aster.terrane places.csv", "terrane import old.terrane azgaar-full.json"},
     {world(request),
      Argument{"FILE", "FILE", &request.input, "CSV, GeoJSON, a recipe, or the JSON of Azgaar's or Filroden's generator"}.required(),
      Argument{"--coordinates", "KIND", &request.coordinates, "What its positions are: the world's metres or degrees, or a web map's degrees"}.only({"metres", "degrees", "web"}),
      {"--encoding", "NAME", &request.encoding, "Of a table that is not UTF-8, such as windows-1252"},
      {"--size", "SIZE", &request.size, "Of a whole map, such as 4000x2400km; its own if left out"},
      {"--heightmap", "FILE", &request.heightmap, "The ground under a map of Filroden's"}}},

    {"merge", run_merge, "Join the shards of a pyramid of tiles",
     {"parallel terrane export aster.terrane tiles --shard {}/4 -o part{}.mbtiles ::: 1 2 3 4",
      "terrane merge part*.mbtiles -o aster.mbtiles"},
     {Argument{"SHARDS", "FILE", &request.shards, "All of them, in any order"}.required(),
      output(request, "A .mbtiles or .zip file, or a folder"),
      flag("--restart", request.restart, "Discard the tiles that it holds already")}}};
}

std::vector<Command> edit_commands(Request& request) {
  return {
    {"apply", run_apply, "Apply a file of edits as one step, and print the new ids",
     {"terrane apply aster.terrane edits.json",
      R"(echo '[{"op": "stroke", "brush": "hills", "points": [[0, 0]]}]' | terrane apply aster.terrane -)"},
     {world(request),
      Argument{"EDITS", "FILE", &request.edits, "A JSON list of edits; - reads standard input"}.required()}},

    {"undo", run_undo, "Take back the last step", {"terrane undo aster.terrane"}, {world(request)}},

    {"redo", run_redo, "Bring back the last step undone", {"terrane redo aster.terrane"}, {world(request)}},

    {"history", run_history, "List the steps, and which are undone",
     {"terrane history aster.terrane"}, {world(request), json(request)}},

    {"marks", run_marks, "List the strokes and features, with their ids",
     {"terrane marks aster.terrane --json > edits.json"}, {world(request), json(request)}},

    {"tools", run_tools, "List the brushes and kinds that `apply` takes",
     {"terrane tools --json"}, {json(request)}},

    {"items", run_items, "List the objects, layers, styles, images and maps",
     {"terrane items aster.terrane --search harbour"},
     {world(request),
      {"--search", "TEXT", &request.text, "Only those whose name, description, class or tags hold this"},
      json(request)}},

    {"icons", run_icons, "List the built-in icons", {"terrane icons castle"},
     {{"TEXT", "TEXT", &request.text, "Only those whose names hold this"}}},

    {"styles", run_styles, "List the keys of a style, or print a built-in one to change",
     {"terrane styles parchment > mine.json", "terrane render aster.terrane -o map.png --style mine.json"},
     {Argument{"NAME", "NAME", &request.text, "A built-in style"}.offers(kStyleNames)}},

    {"check", run_check, "Verify a world file, list its backups, and rescue a damaged one",
     {"terrane check aster.terrane", "terrane check aster.terrane --rescue rescued.terrane"},
     {world(request), json(request),
      {"--rescue", "FILE", &request.output, "Write all that is left to this new .terrane file"}}},

    {"upgrade", run_upgrade, "List what newer terrain versions and brush revisions would change",
     {"terrane upgrade aster.terrane --apply"},
     {world(request), flag("--apply", request.apply, "Make those changes, as a step that can be undone")}}};
}

std::vector<Command> people_commands(Request& request) {
  return {
    {"populate", run_populate, "Make nations, towns, roads and names again, keeping all that you have touched",
     {"terrane populate aster.terrane --seed second --names norse.txt",
      "terrane populate aster.terrane --window=0,0,400000,300000"},
     {world(request),
      {"--window", "WEST,SOUTH,EAST,NORTH", &request.window, "Only the towns and roads there"},
      {"--seed", "TEXT", &request.seed, "Any text, for other people"},
      {"--names", "FILE", &request.name_files, "A file of names, one to a line, for the first culture; repeat it for the next"}}},

    {"travel", run_travel, "Tell how long a journey takes on foot, mounted and by ship",
     {"terrane travel aster.terrane Lorne 120000,-45000"},
     {world(request),
      Argument{"PLACES", "TEXT", &request.ends, "From and to: the names of pins, or X,Y"}.exactly(2).required(),
      audience(request, "Whose pins and roads to use"),
      json(request)}}};
}

std::vector<Command> report_commands(Request& request) {
  return {
    {"query", run_query, "Tell the height, water, climate and biome at a point",
     {"terrane query aster.terrane 120000,-45000 --json"},
     {world(request),
      Argument{"POINT", "X,Y", &request.point, "X,Y in metres east and north of the centre"}.required(),
      json(request)}},

    {"info", run_info, "Tell a world's seed, size, settings and landmarks",
     {"terrane info aster.terrane --json"}, {world(request), json(request)}},

    {"biomes", run_biomes, "Print a world's biomes, or the built-in ones, as JSON to edit",
     {"terrane biomes > mine.json", "terrane new aster.terrane --biomes mine.json"},
     {any_world(request)}},

    {"settings", run_settings, "List the settings that `new --set` takes", {"terrane settings --json"},
     {json(request), flag("--markdown", request.markdown, "Print a Markdown table").excludes("--json")}}};
}
// clang-format on

}  // namespace

CommandTable command_table(Request& request) {
  CommandTable table{.summary = "Terrane: one world, every zoom.",
                     .examples = {"terrane edit", "terrane new aster.terrane --seed aster",
                                  "terrane render aster.terrane -o map.png --width=4000"},
                     .shared = {Argument{"--threads", "NUMBER", &request.threads,
                                         "Use at most so many threads; the result is the same"}
                                    .within(1, 4096)}};
  for (const auto group :
       {main_commands, exchange_commands, edit_commands, people_commands, report_commands})
    std::ranges::move(group(request), std::back_inserter(table.commands));
  return table;
}

}  // namespace terrane
