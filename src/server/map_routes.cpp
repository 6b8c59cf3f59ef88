// The routes that look at a computed world.
#include "core/json_limits.hpp"
#include "core/numbers.hpp"
#include "core/parallel.hpp"
#include "exchange/people_layers.hpp"
#include "exchange/reports.hpp"
#include "people/populate.hpp"
#include "people/river_names.hpp"
#include "render/data_tile.hpp"
#include "render/themes.hpp"
#include "server/json.hpp"
#include "server/picture.hpp"
#include "server/shelf.hpp"
#include "world/profile.hpp"
#include "world/strips.hpp"

namespace terrane {
namespace {

constexpr std::size_t kMostTiles = 16;
constexpr int kMostPreviewSidePx = 4096;
constexpr int kMostPreviewPx = 4'000'000;
constexpr std::size_t kMostPreviewBytes = std::size_t{4} << 20U;
constexpr int kMostHeightsSidePx = 2048;
constexpr int kSoundings = 300;
constexpr double kFarthestPx = 1e9;
constexpr std::size_t kMostNameLists = 100;
constexpr std::size_t kMostNamesBytes = std::size_t{16} << 20U;

std::shared_ptr<const World> world_of(const Call& call) {
  return call.shelf.open(call.parts[0])->snapshot().world;
}

int level_of(const Call& call) {
  return static_cast<int>(parse_whole(call.required("level"), -99, 99, "level"));
}

std::vector<int> pixels_of(const std::string& text, std::string_view form, std::string_view place) {
  std::vector<int> pixels;
  for (const double number : parse_numbers(text, ',', form, place)) {
    pixels.push_back(
        static_cast<int>(parse_whole(fmt::format("{}", number), -kFarthestPx, kFarthestPx, place)));
  }
  return pixels;
}

WorldPoint point_of(const std::string& text) {
  const std::vector<double> numbers = parse_numbers(text, ',', "X,Y", "at");
  return {numbers[0], numbers[1]};
}

Reply tiles(const Call& call) {
  std::vector<DataTileKey> keys;
  for (const std::string& text : call.all("at")) {
    const std::vector<int> at = pixels_of(text, "COLUMN,ROW", "at");
    keys.push_back({level_of(call), at[0], at[1]});
  }
  const auto is_far = [&](const DataTileKey& key) {
    constexpr double kFarthestTiles = 64;
    return std::hypot(1.0 * key.column - keys[0].column, 1.0 * key.row - keys[0].row) >
           kFarthestTiles;
  };
  if (keys.empty() || keys.size() > kMostTiles || std::ranges::any_of(keys, is_far))
    throw InputError("give `at` 1 to {} times, for tiles within 64 of the first", kMostTiles);
  const std::shared_ptr<OpenWorld> open = call.shelf.open(call.parts[0]);
  const OpenWorld::Snapshot now = open->snapshot();
  for (const DataTileKey& key : keys) check_key(now.world->frame(), key);

  const auto stream = [open, world = now.world, keys](const Listener& listener) {
    std::unique_lock turn(open->tile_mutex());
    if (!listener.is_waiting()) return;
    const std::vector<Mosaic> mosaics = tiles_for(*world, keys);
    turn.unlock();
    parallel_for(static_cast<int>(keys.size()), [&](int i) {
      if (listener.is_waiting()) listener.send(data_tile(*world, keys[i], mosaics[i]));
    });
  };
  return {
      .type = kBytesType, .headers = {{"X-Ground", std::to_string(now.ground)}}, .stream = stream};
}

Reply preview(const Call& call) {
  const std::vector<int> sides = pixels_of(call.required("area"), "LEFT,TOP,WIDTH,HEIGHT", "area");
  const PixelRect area{sides[0], sides[1], sides[2], sides[3]};
  if (area.empty() || std::max(area.width, area.height) > kMostPreviewSidePx ||
      area.width * area.height > kMostPreviewPx) {
    throw InputError("area must be 1 to {} pixels a side, and at most {} in all",
                     kMostPreviewSidePx, kMostPreviewPx);
  }
  const auto shown = parse_whole(call.given("shown").value_or("0"), 0, kMostPoints, "shown");
  PreviewPatch patch =
      call.shelf.open(call.parts[0])->preview(call.body, level_of(call), area, shown);
  const auto [left, top, width, height] = patch.area;
  return {.body = std::move(patch.bytes),
          .type = kBytesType,
          .headers = {{"X-Area", fmt::format("{},{},{},{}", left, top, width, height)},
                      {"X-Whole", patch.is_whole ? "1" : "0"}}};
}

Json colour_json(const Colour& colour) { return {colour.red, colour.green, colour.blue}; }

Json layer_json(const Theme& theme) {
  Json bars = Json::array();
  for (const Bar& bar : theme.legend.bars) {
    Json stops = Json::array();
    for (const Stop& stop : bar.scale)
      stops.push_back({{"value", stop.value}, {"colour", colour_json(stop.colour)}});
    bars.push_back({{"caption", bar.caption}, {"stops", stops}});
  }
  Json classes = Json::array();
  for (const Swatch& swatch : theme.legend.classes) {
    classes.push_back(
        {{"code", swatch.code}, {"name", swatch.name}, {"colour", colour_json(swatch.colour)}});
  }
  return {{"bars", bars},
          {"classes", classes},
          {"land_relief", theme.land_relief},
          {"seabed_relief", theme.seabed_relief},
          {"water_veil", theme.water_veil}};
}

Reply findings(const Call& call) {
  const auto [ground, world, file, items] = call.shelf.open(call.parts[0])->snapshot();
  Json layers;
  for (const std::string_view name : kThemeNames)
    layers[std::string(name)] = layer_json(theme_of(name, *world));
  return json_reply(
      {{"layers", layers}, {"conflicts", Json::parse(conflicts_json(*world, items))}});
}

Reply spot(const Call& call) {
  const WorldPoint point = point_of(call.required("at"));
  const OpenWorld::Snapshot now = call.shelf.open(call.parts[0])->snapshot();
  const double pixel_m = std::clamp(parse_number(call.given("pixel").value_or("0"), "pixel"),
                                    kFinestPixelM, 2 * now.world->frame().cell_m());
  return {
      query_report(point, named_spot(*now.world, now.items, Audience::kAll, point, pixel_m), true)};
}

Reply profile(const Call& call) {
  Path path;
  std::ranges::transform(call.all("at"), std::back_inserter(path), point_of);
  if (path.size() < 2 || !std::isfinite(length_m(path)))
    throw InputError("a profile needs `at` at least twice, within reach of each other");
  Json soundings = Json::array();
  for (const auto& [along_m, ground_m, top_m] : profile_of(*world_of(call), path, kSoundings))
    soundings.push_back({{"along_m", along_m}, {"ground_m", ground_m}, {"surface_m", top_m}});
  return json_reply(soundings);
}

Reply heights(const Call& call) {
  const std::shared_ptr<const World> world = world_of(call);
  const Grid surface =
      read_view(*world, view_of(call, world->frame(), kMostHeightsSidePx), surface_m);
  Reply reply{.type = kBytesType};
  for (int y = 0; y < surface.height(); ++y)
    reply.body.append(reinterpret_cast<const char*>(surface.row(y)),
                      surface.width() * sizeof(float));
  return reply;
}

Reply travel(const Call& call) {
  const OpenWorld::Snapshot now = call.shelf.open(call.parts[0])->snapshot();
  return {travel_report(*now.world, now.items, audience_of(call), call.required("from"),
                        call.required("to"), true)};
}

std::vector<std::string> name_lists_of(const std::string& body) {
  constexpr Property kList{"a list of names", Property::Type::kText, "", 0, 1e6};
  if (body.empty()) return {};
  check_json_limits(body, 3);
  const Json given = Json::parse(body);
  if (!given.is_array() || given.size() > kMostNameLists ||
      !std::ranges::all_of(given, &Json::is_string))
    throw InputError("the body must be a JSON list of up to {} texts of names", kMostNameLists);
  std::vector<std::string> lists = given;
  for (std::string& list : lists) {
    std::ranges::replace(list, '\r', '\n');
    kList.check(list);
    if (!list.empty() && list.find_first_not_of(" \t\n") == std::string::npos)
      throw InputError("a list holds no names");
  }
  return lists;
}

Reply people(const Call& call) {
  const OpenWorld::Snapshot now = call.shelf.open(call.parts[0])->snapshot();
  Peopling wanted{.variation = call.given("variation").value_or(""),
                  .name_lists = name_lists_of(call.body)};
  if (const std::optional<std::string> window = call.given("window"))
    wanted.window = parse_window(*window, "window");
  return {people_edits(*now.world, now.items, wanted)};
}

Reply picture(const Call& call) { return picture_reply(call, *world_of(call)); }

}  // namespace

std::vector<Route> map_routes() {
  return {{"GET", "worlds/*/tiles", tiles},
          {"POST", "worlds/*/preview", preview, kMostPreviewBytes},
          {"GET", "worlds/*/findings", findings},
          {"GET", "worlds/*/spot", spot},
          {"GET", "worlds/*/profile", profile},
          {"GET", "worlds/*/travel", travel},
          {"POST", "worlds/*/people", people, kMostNamesBytes},
          {"GET", "worlds/*/heights", heights},
          {"GET", "worlds/*/picture", picture}};
}

}  // namespace terrane
