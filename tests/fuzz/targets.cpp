#include "targets.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

#include "../support.hpp"
#include "core/error.hpp"
#include "draw/bitmap.hpp"
#include "draw/image.hpp"
#include "draw/inert_svg.hpp"
#include "exchange/bundle.hpp"
#include "exchange/heightmap_file.hpp"
#include "exchange/inked_coast.hpp"
#include "exchange/mask_file.hpp"
#include "exchange/raw_heights.hpp"
#include "gis/tile_plan.hpp"
#include "handouts/texts.hpp"
#include "imports/azgaar_map.hpp"
#include "imports/importing.hpp"
#include "imports/plain_text.hpp"
#include "objects/item_json.hpp"
#include "objects/page_spec.hpp"
#include "people/language.hpp"
#include "seeds.hpp"
#include "style/look.hpp"
#include "style/style.hpp"
#include "world/edits.hpp"
#include "world/packing.hpp"
#include "world/page_scan.hpp"
#include "world/terrain_version.hpp"
#include "world/view.hpp"
#include "world/world_file.hpp"

namespace terrane::fuzz {
namespace {

using namespace std::string_literals;

const Recipe& plain_recipe() {
  static const Recipe recipe{.seed = "any", .mode = "flat"};
  return recipe;
}

std::filesystem::path file_of(const std::string& name, const std::string& bytes) {
  static const Scratch folder;
  std::ofstream(folder / name, std::ios::binary) << bytes;
  return folder / name;
}

/// What has been accepted must be read back, or a user would be locked out of their world.
void store_and_reopen(const std::function<void(WorldFile&)>& change) {
  static const std::string blank = [] {
    const std::filesystem::path path = file_of("blank.terrane", "");
    save_new_world(path, plain_recipe(), true);
    return read_file(path);
  }();
  const std::filesystem::path path = file_of("world.terrane", blank);
  WorldFile file(path);
  change(file);
  try {
    require(load_world(path) == file.recipe(), "the world that is read is not the one stored");
  } catch (const InputError& error) {
    throw std::logic_error("what was stored cannot be read: "s + error.what());
  }
}

void edits(const std::string& bytes) {
  change_of(bytes, plain_recipe(), 1);
  store_and_reopen([&](WorldFile& file) { file.apply(bytes); });
}

void item(const std::string& bytes) {
  const Items items({parse_item(1, bytes)});
  std::ignore = items.in(WorldRect().grown(1e9), {Audience::kHidden, std::nullopt});
}

void image(const std::string& bytes) {
  if (bytes.starts_with("<")) {
    inert_svg(bytes);
  } else {
    bitmap_of(bytes);
  }
}

/// The first letter picks the parser.
void option(const std::string& bytes) {
  const std::string text = bytes.substr(bytes.empty() ? 0 : 1);
  Recipe recipe = plain_recipe();
  const Frame frame = frame_of(recipe);
  const auto page = [&](const char* key) {
    Json fields{{"paper", "A4"}};
    fields[key] = text;
    page_spec_of({}, nullptr, fields);
  };
  switch (bytes[0]) {
    case 'a':
      recipe.settings.assign(text);
      return recipe.check();
    case 'c':
      return page("pages");
    case 'g':
      return page("grid");
    case 'l':
      return Look().assign(text);
    case 'n':
      std::ignore = Shard::parse(text);
      return;
    case 'p':
      return page("paper");
    case 's':
      recipe.set_size(text);
      return recipe.check();
    case 'u':
      return page("unit");
    default:
      std::ignore = View(frame, parse_window(text, "the window"), std::nullopt).pixels_in_world();
  }
}

void places(const std::string& bytes) {
  // For these the reader would make the world, which takes a thousand times as long.
  const Json document = Json::parse(bytes, nullptr, false);
  if (document.contains("pack") || document.contains("manualRivers")) return;
  const Imported imported = read_import("places", bytes, {}, plain_recipe(), {});
  store_and_reopen([&](WorldFile& file) { store_import(file, imported, "places"); });
}

/// All but its ground. Its towns are placed on a small world that is made once.
void azgaar_map(const std::string& bytes) {
  static const World world(Recipe{.seed = "any", .mode = "flat", .width_m = 1e4, .height_m = 1e4});
  const Json document = Json::parse(bytes, nullptr, false);
  azgaar::Map map(document, {});
  add_rivers(map, courses_of(map));
  add_biomes(map);
  add_regions(map);
  add_people(map, world);
}

void masks(const std::string& bytes) {
  read_geojson_masks(file_of("coast.geojson", bytes), frame_of(plain_recipe()));
}

/// The first line is a name that ends in .hgt, or else the size of a raw file.
void heights(const std::string& bytes) {
  const std::size_t end = std::min(bytes.find('\n'), bytes.size());
  const std::string line = bytes.substr(0, end);
  std::string samples = bytes.substr(std::min(end + 1, bytes.size()));
  if (!line.ends_with(".hgt")) {
    read_heightmap(file_of("ground.r16", samples),
                   {.raw_size = line.empty() ? std::nullopt : std::optional(line)});
    return;
  }
  samples.resize(std::size_t{2} * 1201 * 1201);
  const std::filesystem::path path = file_of(safe_name(line) + ".hgt", samples);
  read_srtm(path);
  std::filesystem::remove(path);
}

Grid slope() {
  Grid grid(5, 3);
  for_each_pixel(grid.rect(), [&](int x, int y) { grid(x, y) = static_cast<float>(x * y); });
  return grid;
}

std::string text_from(const Database::Blob& bytes) { return {bytes.begin(), bytes.end()}; }

std::string recipe_with_heights() {
  const std::string strip = data_address("", text_from(pack_strip(slope(), 0)));
  Json recipe = Json::parse(kRecipe);
  recipe.update({{"mode", "heightmap"}, {"masks", Json::array()}, {"items", Json::array()}});
  recipe["heightmap"] = {{"columns", 5},
                         {"rows", 3},
                         {"unit", "metres"},
                         {"strips", {strip.substr(strip.find(',') + 1)}}};
  return recipe.dump();
}

void blob(const std::string& bytes) {
  const Database::Blob packed(bytes.begin(), bytes.end());
  Grid grid = slope();
  std::ignore = unpack_strip(packed, 0, grid);
  if (const auto rings = unpack_rings(packed))
    require(pack_rings(*rings) == packed, "rings are not packed as they were");
  if (packed.size() % sizeof(WorldPoint) == 0) unpack_list<WorldPoint>(packed, "points");
}

constexpr std::size_t kSmallestPageBytes = 512;

/// The pages after the first, which is never read.
void pages(const std::string& bytes) {
  const std::string file = std::string(kSmallestPageBytes, '\0') + bytes;
  scan_pages(Database::Blob(file.begin(), file.end()), kSmallestPageBytes,
             [](const Database::Row&) {});
}

/// A leaf with a row of every type, and a row of 600 bytes that overflows onto the next page.
std::string leaf_and_overflow() {
  // The leaf's type, its count of cells, and where each begins.
  std::string leaf = "\x0d\0\0\0\x02\0\x0c\0\0\x0c\0\x22"s;
  // A cell is its length, its id, the length of its types, the types, and the values.
  leaf += "\x14\x01\x07\0\x01\x07\x09\x0e\x13"s + "\xff\x40\x04\0\0\0\0\0\0"s + "bton";
  leaf += "\x84\x58\x02\x03\x89\x37"s + std::string(89, 'a') + "\0\0\0\x03"s;
  leaf.resize(kSmallestPageBytes);
  return leaf + std::string(4, '\0') + std::string(508, 'a');
}

/// Each three bytes move a pen to an x and a y, and give the grey of its line. The paper is the
/// smallest that can hold a drawing.
void drawing(const std::string& bytes) {
  constexpr int kSidePx = 200;
  const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(bytes[i]); };
  Grid greys(kSidePx, kSidePx, Heightmap::kWhite);
  for (std::size_t i = 3; i + 3 <= bytes.size(); i += 3) {
    const int across = byte(i) - byte(i - 3);
    const int down = byte(i + 1) - byte(i - 2);
    const int steps = std::max({std::abs(across), std::abs(down), 1});
    for (int step = 0; step <= steps; ++step) {
      greys((byte(i - 3) + across * step / steps) % kSidePx,
            (byte(i - 2) + down * step / steps) % kSidePx) = 257.F * byte(i + 2);
    }
  }
  if (!is_line_drawing(greys)) return;
  const Grid land = land_within_lines(std::move(greys));
  for_each_pixel(land.rect(), [&](int x, int y) {
    require(std::abs(land(x, y)) <= 1, "a drawing's land is out of range");
  });
}

void words(const std::string& bytes) {
  plain_text(bytes);
  require(escaped_markdown(bytes).find('<') == std::string::npos, "Markdown holds a tag");
  require(escaped_markup(bytes).find_first_of("<>\"") == std::string::npos, "markup holds a tag");
  require(spreadsheet_text(bytes).find_first_of("=+-@\t\r") != 0, "a cell holds a formula");
  for (const std::string& name : {safe_name(bytes), PageNames().take(bytes, bytes)})
    require(name.find_first_of("/\\.:") == std::string::npos, "a file's name holds a path");
}

void names(const std::string& bytes) {
  const ItemPointer culture = item_of(1, {{"kind", "culture"}, {"name", "A"}, {"names", bytes}});
  const Language language(bytes.substr(0, 12), culture->fields->value("names", ""));
  for (int draw = 0; draw < 4; ++draw)
    require(!language.name(Seed()[draw], "ford").text.empty(), "a name is empty");
}

template <class... Texts>
std::vector<std::string> all(const Texts&... texts) {
  return {std::string(texts)...};
}

}  // namespace

std::span<const Target> targets() {
  static const std::vector<Target> table{
      {"edits", edits, all(kMarkEdits, kObjectEdits, kMapEdits)},
      {"item", item, all(kRegion, kMap)},
      {"style", [](const std::string& bytes) { parse_style(bytes); }, all(kStyle)},
      {"biomes", [](const std::string& bytes) { biomes_json(biome_table(bytes)); }, all(kBiomes)},
      {"image", image, all(kSvg, bytes_of_base64(std::string(kPngInBase64)))},
      {"option", option,
       all("aland.share=30", "c2x3", "ghex:6mi:numbered", "lrelief=1.5", "n2/8", "p6x9in",
           "s4000x2400km", "udays=30km", "w-1e3,0,4000.5,3000")},
      {"table", places,
       all("name,x (km),y (km),population,secret\nÅby,\"1,500.5\",-200,1 200,yes\nTotal,,\n",
           "Title\r\nPlace;Lat;Lon;GM notes\r\nA;52,5° N;10,125 W;\"a \"\"b\"\"\r\nc\"\r\n")},
      {"geojson", places, all(kGeoJson)},
      {"recipe", places, all(kRecipe, recipe_with_heights())},
      {"filroden", places, all(kFilroden)},
      {"azgaar", azgaar_map, all(kAzgaar)},
      {"masks", masks, all(kGeoJson)},
      {"heights", heights, all("\nabcdefghijklmnopqr", "3x2\nabcdefghijkl", "N44W072.hgt\nab")},
      {"blob", blob,
       all(text_from(pack_strip(slope(), 0)), text_from(pack_rings({{{0, 0}, {9, 0}, {0, 9}}})))},
      {"pages", pages, all(leaf_and_overflow())},
      {"drawing", drawing,
       all("\x28\x3c\x20\x64\x1e\x20\xa5\x46\x20\x8c\xa0\x20\x3c\x96\x20\x28\x3c\x20")},
      {"words", words,
       all("<p>caf&eacute; &#x41;<a href=\"http://a\">b</a><!-- c --><script>d</script></p>",
           "=1. *Åby* [x](y)\n\n# ../con")},
      {"names", names, all("Grimsby\nSelby\nÅby\n")}};
  return table;
}

}  // namespace terrane::fuzz
