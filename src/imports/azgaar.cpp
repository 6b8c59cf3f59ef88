#include "imports/azgaar.hpp"

#include "climate/climate.hpp"
#include "imports/azgaar_map.hpp"

namespace terrane {
namespace azgaar {
namespace {

constexpr const char* kAdvice = "open the map there and choose Export, then Full under JSON";

/// Matches the warmth of the seas that lie beside the land, which no height has cooled.
void set_warmth(Map& map) {
  const Recipe& recipe = map.draft.recipe;
  const double south = recipe.settings["latitude.south"];
  const double north = recipe.settings["latitude.north"];
  const MapNode grid = map.root["grid"]["cells"];
  double sum_c = 0;
  double weights = 0;
  for (std::size_t i = 0; i < map.cells.size(); ++i) {
    const MapNode parent = map.pack["cells"].at(i)["g"];
    if (map.cells[i].is_land() || !parent.exists()) continue;
    const MapNode given = grid.at(parent.index(grid.json().size()))["temp"];
    if (!given.exists()) continue;
    const double latitude =
        std::lerp(south, north, saturate(map.cells[i].at.y / recipe.height_m + 0.5));
    const double given_c = given.number(-200, 200);
    // Biomes are painted, so what matters most is where the sea freezes.
    const double weight = 1 / (25 + given_c * given_c);
    sum_c += weight * (given_c - zonal_temperature_c(static_cast<float>(latitude), {}));
    weights += weight;
  }
  if (weights > 0)
    map.draft.recipe.settings.set("climate.warmth",
                                  std::clamp(std::round(sum_c / weights), -30., 25.));
}

void report_the_rest(Map& map) {
  MapDraft& draft = map.draft;
  for (const MapNode& state : map.entries("states"))
    draft.leave("regiment", state["military"].list(kMostThings).size());
  for (const MapNode& religion : map.entries("religions"))
    draft.leave("religion", id_of(religion) == 0 ? 0 : 1);
  draft.leave("trade good", map.entries("goods").size());
  draft.leave("market", map.entries("markets").size());
  draft.leave("note, on things that were not taken", map.notes.size());
  draft.report_left("its emblems, diplomacy, rulers for measuring and style");
  draft.report_left("labels that you added by hand, which the export does not hold");
}

}  // namespace
}  // namespace azgaar

bool is_azgaar(const Json& document) {
  return document.contains("info") && (document.contains("pack") || document.contains("cells"));
}

void refuse_azgaar_save(std::string_view text) {
  // It begins with its version, a bar, and the address of the tool.
  const std::string_view head = text.substr(0, 200);
  const std::size_t bar = head.find_first_not_of("0123456789.");
  if (bar != 0 && bar != std::string_view::npos && head[bar] == '|' &&
      head.find("azgaar") != std::string_view::npos)
    throw InputError("it is a .map file of Azgaar's generator; {}", azgaar::kAdvice);
}

std::string without_half_emoji(std::string text) {
  const auto is_half = [&](std::size_t at, std::string_view digits) {
    return at + 6 <= text.size() && text[at] == '\\' && text[at + 1] == 'u' &&
           (text[at + 2] == 'd' || text[at + 2] == 'D') && digits.find(text[at + 3]) != digits.npos;
  };
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at + 2)) {
    if (is_half(at, "89abAB") && is_half(at + 6, "cdefCDEF")) {
      at += 6;
    } else if (is_half(at, "89abcdefABCDEF")) {
      text.replace(at + 2, 4, "fffd");
    }
  }
  return text;
}

Imported read_azgaar(const Json& document, const ImportSource& source) {
  using namespace azgaar;
  if (!document.contains("pack") || !document.contains("grid")) {
    throw InputError("it is {} export of Azgaar's generator, which lacks most of the map; {}",
                     document.contains("pack") ? "the minimal" : "a cells", kAdvice);
  }
  if (source.options.heightmap)
    throw InputError("it has heights of its own, so it takes no --heightmap");
  Map map(document, source.options);
  map.draft.report_taken(fmt::format(
      "a world of {:.0f}x{:.0f} km, with the heights of {}", map.draft.recipe.width_m / 1000,
      map.draft.recipe.height_m / 1000, counted(map.cells.size(), "cell")));
  set_warmth(map);
  const std::vector<Course> courses = courses_of(map);
  add_ground(map, courses);
  add_rivers(map, courses);
  add_biomes(map);
  add_regions(map);
  add_people(map, World(map.draft.recipe));
  report_the_rest(map);
  return std::move(map.draft).finished();
}

}  // namespace terrane
