// The routes that list worlds and make new ones.
#include <regex>

#include "core/json_limits.hpp"
#include "exchange/edit_reports.hpp"
#include "exchange/item_reports.hpp"
#include "exchange/mask_file.hpp"
#include "exchange/reports.hpp"
#include "exchange/starting.hpp"
#include "formats/export_table.hpp"
#include "objects/item_json.hpp"
#include "people/populate.hpp"
#include "people/register.hpp"
#include "people/resources.hpp"
#include "people/strategic.hpp"
#include "server/json.hpp"
#include "server/passing_file.hpp"
#include "server/picture.hpp"
#include "server/shelf.hpp"
#include "style/look.hpp"
#include "style/style.hpp"
#include "world/mark_json.hpp"
#include "world/terrain_version.hpp"

namespace terrane {
namespace {

constexpr std::size_t kMostStartBytes = std::size_t{1} << 20U;
constexpr std::size_t kMostPictureBytes = std::size_t{32} << 20U;
constexpr std::size_t kMostUploadBytes = std::size_t{512} << 20U;

/// What the icons mean, for each style that draws some of its own.
Json symbols_json() {
  const Json rules = Json::parse(built_in_style("atlas")).at("objects");
  Json symbols;
  const auto add = [&](const char* style, std::string_view subclass, std::string_view name) {
    const Json& rule = rules.at("pin." + std::string(subclass));
    symbols[style].push_back(
        {{"name", name}, {"icon", rule.at("icon")}, {"colour", rule.at("colour")}});
  };
  for (const auto& [key, name, colour] : std::span(kResources).subspan(1))
    add("resources", key, name);
  for (const std::string_view kind : kStrategicKinds) add("strategic", kind, kind);
  return symbols;
}

Reply catalogue(const Call& call) {
  Json looks = Json::array();
  for (const LookField& field : kLookFields) {
    looks.push_back({{"key", field.key},
                     {"unit", field.unit},
                     {"default", Look().*field.member},
                     {"min", field.least},
                     {"max", field.most},
                     {"help", field.help}});
  }
  return json_reply({{"version", TERRANE_VERSION},
                     {"folder", call.shelf.folder().string()},
                     {"folder_id", call.shelf.id()},
                     {"settings", Json::parse(settings_report(true))},
                     {"tools", Json::parse(tools_report(true))},
                     {"biomes", Json::parse(biomes_json(built_in_biomes()))["biomes"]},
                     {"kinds", kinds_json()},
                     {"styles", kStyleNames},
                     {"symbols", symbols_json()},
                     {"classes", classes_json()},
                     {"exports", formats_json()},
                     {"looks", looks}});
}

Reply list_worlds(const Call& call) {
  Json list = Json::array();
  for (const auto& [name, modified_s] : call.shelf.worlds())
    list.push_back({{"name", name}, {"modified", modified_s}});
  return json_reply(list);
}

Mask mask_of(const Json& entry) {
  Mask mask{{Ring()}, entry.value("subtract", false)};
  for (const Json& point : entry.at("points")) mask.rings[0].push_back(point_of(point, "points"));
  return mask;
}

void take_settings(Recipe& recipe, const Json& values) {
  if (!values.is_object()) throw InputError("settings must be an object of keys and values");
  for (const auto& [key, value] : values.items())
    recipe.settings.assign(key + "=" +
                           (value.is_string() ? value.get<std::string>() : value.dump()));
}

Recipe recipe_of(const Call& call) {
  check_json_limits(call.body, 5);
  const Json start = Json::parse(call.body);
  if (!start.contains("seed") || !start["seed"].is_string())
    throw InputError("a start needs a seed, which is a string");
  Recipe recipe;
  recipe.seed = start["seed"].get<std::string>();
  // The file's own size and latitudes come first, so that those given overrule them.
  if (start.contains("heightmap"))
    start_from(recipe, call.shelf.held(start["heightmap"].get<int>()));
  for (const auto& [key, value] : start.items()) {
    if (key == "mode") {
      recipe.mode = value.get<std::string>();
    } else if (key == "size") {
      recipe.set_size(value.get<std::string>());
    } else if (key == "settings") {
      take_settings(recipe, value);
    } else if (key == "masks") {
      std::ranges::transform(value, std::back_inserter(recipe.masks), mask_of);
    } else if (key != "seed" && key != "heightmap") {
      throw InputError(
          "a start takes seed, mode, size, settings, masks and heightmap, not '{:.40}'", key);
    }
  }
  recipe.check();
  if (recipe.mode == "guided" && recipe.masks.empty()) recipe.masks = random_map_of(recipe);
  return recipe;
}

Reply sketch(const Call& call) { return picture_reply(call, World(recipe_of(call))); }

Reply thumbnail(const Call& call) {
  return picture_reply(call, World(load_world(call.shelf.path_of(call.parts[0]))));
}

Reply create(const Call& call) {
  const std::string name = call.required("name");
  const Recipe recipe = recipe_of(call);
  save_new_world(call.shelf.new_path_of(name), recipe, false,
                 call.flag("people", false) ? first_people(recipe) : nullptr);
  return json_reply({{"name", name}}, 201);
}

/// Gives the uploaded bytes to a reader of files. Its errors name the file as the user does.
template <class Read>
auto read_upload(const Call& call, const Read& read) {
  // A reader goes by the extension, and an SRTM tile's name is all that says where it lies.
  static const std::regex telling(R"(([NS]\d\d[EW]\d\d\d)?[^/]{0,255}?(\.[a-z0-9]{1,5})$)",
                                  std::regex::icase);
  const std::string given = call.required("name");
  std::smatch parts;
  if (!std::regex_match(given, parts, telling))
    throw InputError("name must be the file's own, with its extension and no folder");
  const PassingFile file((parts[1].matched ? parts.str(1) : "heights") + parts.str(2));
  file.write(call.body);
  try {
    return read(file.path());
  } catch (const InputError& error) {
    std::string message = error.what();
    const std::string path = file.path();
    if (const std::size_t at = message.find(path); at != std::string::npos)
      message.replace(at, path.size(), given);
    throw InputError("{}", message);
  }
}

Reply trace_coasts(const Call& call) {
  Grid picture = read_upload(call, read_mask_picture);
  Recipe recipe;
  take_proportions(recipe, picture);
  Json masks = Json::array();
  for (const Mask& mask : masks_of_picture(std::move(picture), frame_of(recipe).bounds())) {
    for (const Ring& ring : mask.rings)
      masks.push_back({{"points", points_json(ring)}, {"subtract", &ring != mask.rings.data()}});
  }
  return json_reply({{"width_m", recipe.width_m}, {"height_m", recipe.height_m}, {"masks", masks}});
}

Reply upload(const Call& call) {
  const HeightmapFile heights = read_upload(call, [&](const std::filesystem::path& path) {
    return read_heightmap(path, {call.given("encoding"), call.given("raw_size")});
  });
  Recipe recipe;
  start_from(recipe, heights);
  return json_reply({{"heightmap", call.shelf.hold(heights)},
                     {"columns", heights.heightmap.values->width()},
                     {"rows", heights.heightmap.values->height()},
                     {"in_metres", heights.heightmap.in_metres},
                     {"width_m", recipe.width_m},
                     {"height_m", recipe.height_m},
                     {"settings", Json::parse(settings_json(recipe.settings))}});
}

}  // namespace

std::vector<Route> start_routes() {
  return {{"GET", "catalogue", catalogue},
          {"GET", "worlds", list_worlds},
          {"POST", "worlds", create, kMostStartBytes},
          {"POST", "sketch", sketch, kMostStartBytes},
          {"POST", "heightmaps", upload, kMostUploadBytes},
          {"POST", "masks", trace_coasts, kMostPictureBytes},
          {"GET", "worlds/*/thumbnail", thumbnail}};
}

}  // namespace terrane
