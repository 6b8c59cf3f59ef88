#include <png.h>

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <set>

#include "chart/grid_cells.hpp"
#include "cli_support.hpp"
#include "engines/tile_board.hpp"
#include "world/query.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* kWindow = " --window=-90000,-60000,110000,60000";

/// The values in a file, with the channels of a pixel side by side.
struct Values {
  int width = 0;
  int height = 0;
  int channels = 1;
  std::vector<int> all;

  int operator()(int x, int y, int channel = 0) const {
    return all.at((y * width + x) * channels + channel);
  }
};

/// By libpng, which changes no value unless it is asked to.
Values read_png(const std::filesystem::path& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) throw std::runtime_error("there is no " + path.string());
  png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_init_io(png, file.get());
  png_read_png(png, info, PNG_TRANSFORM_IDENTITY, nullptr);
  Values values{static_cast<int>(png_get_image_width(png, info)),
                static_cast<int>(png_get_image_height(png, info)), png_get_channels(png, info)};
  const bool is_deep = png_get_bit_depth(png, info) == 16;
  for_each_pixel({0, 0, values.width * values.channels, values.height}, [&](int x, int y) {
    const png_byte* row = png_get_rows(png, info)[y];
    values.all.push_back(is_deep ? row[2 * x] * 256 + row[2 * x + 1] : row[x]);
  });
  png_destroy_read_struct(&png, &info, nullptr);
  return values;
}

Values read_raw(const std::filesystem::path& path, int width) {
  const std::string bytes = read_file(path);
  Values values{width, static_cast<int>(bytes.size()) / 2 / width};
  for (std::size_t i = 0; i < bytes.size(); i += 2)
    values.all.push_back(static_cast<std::uint8_t>(bytes[i]) +
                         256 * static_cast<std::uint8_t>(bytes[i + 1]));
  return values;
}

double number(const Json& value) { return value.get<double>(); }

const Json& named(const Json& list, const std::string& name) {
  for (const Json& one : list) {
    if (one["name"] == name) return one;
  }
  throw std::runtime_error("nothing is named " + name);
}

class Engines : public Cli {
 protected:
  static constexpr WorldPoint kInn{-31000, 22000};
  static constexpr const char* kInnName = R"(The "Inn" <&> ../é)";

  /// Level land with a range in the north-east, a lake in the south-west, and sea in the east.
  void SetUp() override {
    ASSERT_EQ(run("new w.terrane --seed ash --size 240x160km --mode flat --no-people").status, 0);
    apply(R"([
      {"op": "add", "kind": "range", "width": 30000, "height": 2500, "points": [[0, 40000], [50000, 30000]]},
      {"op": "stroke", "brush": "lower", "radius": 30000, "strength": 1, "height": 900, "points": [[110000, -80000], [110000, 80000]]},
      {"op": "stroke", "brush": "lower", "radius": 12000, "strength": 1, "height": 80, "points": [[-40000, -30000]]},
      {"op": "add", "kind": "river", "name": "Anduar", "points": [[20000, 20000], [40000, -10000], [105000, -20000]]},
      {"op": "add", "kind": "route", "class": "road", "name": "Salt Road", "points": [[-31000, 22000], [40000, 40000]]},
      {"op": "add", "kind": "route", "name": "Pilgrims' Way", "points": [[0, 0], [9000, -9000]]},
      {"op": "add", "kind": "pin", "class": "town", "name": "Lorne", "points": [[0, -20000]]},
      {"op": "add", "kind": "pin", "name": "The \"Inn\" <&> ../é", "description": "Two\nlines", "points": [[-31000, 22000]]}])");
  }

  void apply(const std::string& edits) {
    std::ofstream(folder / "edits.json") << edits;
    const Outcome outcome = run("apply w.terrane edits.json");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  /// Returns what the user is told.
  std::string make(const std::string& words) {
    const Outcome outcome = run("export w.terrane " + words);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return outcome.err;
  }

  Json json(const std::string& name) { return Json::parse(read_file(folder / name)); }

  /// Each height in a picture, north row first, against a query of the world.
  void expect_heights(const Values& values, WorldPoint north_west, double spacing_m,
                      const std::function<double(int)>& metres) {
    const World world(load_world(folder / "w.terrane"));
    for_each_pixel({0, 0, 8, 8}, [&](int i, int j) {
      const int x = i * (values.width - 1) / 7;
      const int y = j * (values.height - 1) / 7;
      const WorldPoint at{north_west.x + x * spacing_m, north_west.y - y * spacing_m};
      if (world.frame().bounds().holds(at)) {
        EXPECT_NEAR(metres(values(x, y)), query(world, at, spacing_m).elevation_m, 0.1)
            << x << "," << y;
      }
    });
  }
};

TEST_F(Engines, UnityGetsTheTrueHeightsByTheNumbersTypedIn) {
  EXPECT_THAT(make("unity -o u --samples 129 --tiles 3 --exaggeration 2 --shrink 10"),
              HasSubstr("resolution: 129"));
  const Json sidecar = json("u/terrain.json");
  ASSERT_EQ(sidecar["tiles"].size(), 6);
  const Json& size = sidecar["settings"]["terrain_size"];
  EXPECT_EQ(size["x"], 8000);
  for (const Json& tile : sidecar["tiles"]) {
    const std::string suffix = fmt::format("_{}_{}", number(tile["column"]), number(tile["row"]));
    const Values raw = read_raw(folder / ("u/raw/height" + suffix + ".raw"), 129);
    const Values png = read_png(folder / ("u/png/height" + suffix + ".png"));
    for_each_pixel({0, 0, 129, 129}, [&](int x, int y) { ASSERT_EQ(raw(x, 128 - y), png(x, y)); });
    const Json& corner = tile["position"];
    EXPECT_EQ(corner["z"], tile["row"] == 0 ? -8000 : 0);
    expect_heights(
        png, {10 * number(corner["x"]), 10 * number(corner["z"]) + 80000}, 625,
        [&](int v) { return 5 * (number(corner["y"]) + v * number(size["y"]) / 65536); });
  }
  EXPECT_EQ(read_png(folder / "u/weights/splat-0_0_0.png").width, 128);
}

TEST_F(Engines, UnrealGetsTheTrueHeightsAndWholeComponents) {
  make(std::string("unreal -o u --samples 505") + kWindow);
  const Json sidecar = json("u/terrain.json");
  const Values png = read_png(folder / "u/png/height.png");
  EXPECT_EQ(std::pair(png.width, png.height), std::pair(505, 379));
  EXPECT_EQ(sidecar["settings"]["number_of_components"], Json({{"x", 4}, {"y", 3}}));
  EXPECT_EQ(read_raw(folder / "u/raw/height.r16", 505).all, png.all);
  const Json& scale = sidecar["settings"]["scale"];
  const Json& corner = sidecar["tiles"][0]["location"];
  expect_heights(png, {10000 + number(corner["x"]) / 100, -number(corner["y"]) / 100},
                 number(scale["x"]) / 100, [&](int v) {
                   return (number(corner["z"]) + (v - 32768) / 128.0 * number(scale["z"])) / 100;
                 });
}

TEST_F(Engines, GodotGetsWholeRegionsAtAScaleThatItTakes) {
  EXPECT_THAT(make(std::string("godot -o g.zip --samples 256 --tiles 2 --fit crop") + kWindow),
              HasSubstr("1:10"));
  ASSERT_EQ(shell("unzip -q g.zip -d g").status, 0);
  const Json sidecar = json("g/terrain.json");
  const Json& range = sidecar["settings"]["r16_range"];
  const double spacing_m = 10 * number(sidecar["settings"]["vertex_spacing"]);
  ASSERT_EQ(sidecar["tiles"].size(), 2);
  for (const Json& tile : sidecar["tiles"]) {
    const Json& corner = tile["import_position"];
    EXPECT_EQ(corner["x"], tile["column"] == 0 ? -256 : 0);
    expect_heights(read_raw(folder / ("g/" + tile["files"][0].get<std::string>()), 256),
                   {number(sidecar["origin_m"][0]) + number(corner["x"]) * spacing_m,
                    number(sidecar["origin_m"][1]) - number(corner["y"]) * spacing_m},
                   spacing_m, [&](int v) {
                     return 10 * std::lerp(number(range["x"]), number(range["y"]), v / 65535.0);
                   });
  }
}

TEST_F(Engines, TilesShareTheirEdgesBitForBitInEveryPicture) {
  for (const std::string engine : {"unity --samples 65", "unreal --samples 127"}) {
    make(engine + " -o t --tiles 2" + kWindow);
    const Json tiles = json("t/terrain.json")["tiles"];
    ASSERT_EQ(tiles.size(), 4);
    const bool runs_north = engine.starts_with("unity");
    for (std::size_t i = 1; i < tiles[0]["files"].size(); ++i) {
      const auto picture = [&](int tile) {
        return read_png(folder / ("t/" + tiles[tile]["files"][i].get<std::string>()));
      };
      const Values north = picture(runs_north ? 3 : 1);
      const Values south = picture(runs_north ? 1 : 3);
      const Values west = picture(runs_north ? 2 : 0);
      const int last = north.width - 1;
      for_each_pixel({0, 0, north.width, north.channels}, [&](int along, int channel) {
        ASSERT_EQ(north(along, last, channel), south(along, 0, channel));
        ASSERT_EQ(west(last, along, channel), north(0, along, channel));
      });
    }
  }
  make(std::string("unreal --samples 127 -o t --tiles 2 --abutting --parts png") + kWindow);
  EXPECT_EQ(json("t/terrain.json")["columns"], 254);
  EXPECT_FALSE(std::filesystem::exists(folder / "t/raw"));
}

TEST_F(Engines, ASquareThatOverhangsTheWorldContinuesItsEdge) {
  EXPECT_THAT(make("unity -o u --samples 129"), HasSubstr("33% of it lies beyond the world"));
  const Values png = read_png(folder / "u/png/height.png");
  for (int x = 0; x < 129; ++x) EXPECT_EQ(png(x, 0), png(x, 22));
  EXPECT_THAT(make("unity -o u --samples 129 --fit crop"), Not(HasSubstr("beyond")));
  EXPECT_EQ(json("u/terrain.json")["window_m"], Json({-80000, -80000, 80000, 80000}));
}

TEST_F(Engines, WeightsSumToOneAndFollowTheBiomes) {
  const World world(load_world(folder / "w.terrane"));
  for (const auto& [engine, most] :
       {std::pair("godot --samples 256", 6), {"unreal --samples 253", 3}}) {
    make(fmt::format("{} -o w --weights {} --fit crop --parts weights", engine, most));
    const Json sidecar = json("w/terrain.json");
    ASSERT_EQ(sidecar["weights"].size(), most);
    const double spacing_m = sidecar["spacing_m"];
    std::vector<int> sums;
    int checked = 0;
    for (const Json& layer : sidecar["weights"]) {
      const Values map = read_png(folder / ("w/" + layer["file"].get<std::string>() + ".png"));
      const int channel =
          map.channels == 1 ? 0 : std::string("RGBA").find(layer["channel"].get<std::string>());
      sums.resize(map.all.size() / map.channels);
      for_each_pixel({0, 0, map.width, map.height}, [&](int x, int y) {
        sums[y * map.width + x] += map(x, y, channel);
        if (map(x, y, channel) < 255 || x % 30 != 1 || y % 30 != 1) return;
        if (layer["name"] == "rock") return;
        const WorldPoint at{number(sidecar["window_m"][0]) + x * spacing_m,
                            number(sidecar["window_m"][3]) - y * spacing_m};
        const Spot spot = query(world, at, spacing_m);
        EXPECT_THAT(layer["biomes"], testing::Contains(spot.biome == 0 ? "lake" : spot.biome_name));
        ++checked;
      });
    }
    EXPECT_EQ(std::set(sums.begin(), sums.end()), std::set{255});
    EXPECT_GT(checked, 20);
  }
}

TEST_F(Engines, RockTakesTheWeightOfSteepGround) {
  const std::string words =
      "godot -o r --samples 256 --weights 4 --parts normals,weights --window=0,0,50000,50000";
  make(words + " --exaggeration 5");
  const Json layers = json("r/terrain.json")["weights"];
  ASSERT_LE(layers.size(), 4);
  ASSERT_EQ(layers.back()["name"], "rock");
  const Values normals = read_png(folder / "r/normals/normal.png");
  const Values splat = read_png(folder / "r/weights/splat-0.png");
  std::set<int> shares;
  for_each_pixel({0, 0, 256, 256}, [&](int x, int y) {
    const int rock = splat(x, y, static_cast<int>(layers.size()) - 1);
    const double up = normals(x, y, 2) / 127.5 - 1;
    ASSERT_TRUE(up < 0.88 || rock == 0) << "under 29°";
    ASSERT_TRUE(up > 0.75 || rock == 255) << "over 41°";
    ASSERT_EQ(splat(x, y, 0) + splat(x, y, 1) + splat(x, y, 2) + splat(x, y, 3), 255);
    shares.insert(rock);
  });
  EXPECT_GT(shares.size(), 100);
  EXPECT_THAT(read_file(folder / "r/README.txt"), HasSubstr("): rock"));
  make(words + " --exaggeration 0.1");
  EXPECT_NE(json("r/terrain.json")["weights"].back()["name"], "rock");
}

TEST_F(Engines, NormalsLeanDownhillInEachConvention) {
  for (const auto& [engine, north] :
       {std::pair("godot --samples 256", 1), {"unreal --samples 253", -1}}) {
    make(std::string(engine) + " -o n --parts png,normals --window=0,20000,30000,50000");
    const Values heights = read_png(folder / "n/png/height.png");
    const Values normals = read_png(folder / "n/normals/normal.png");
    const Json sidecar = json("n/terrain.json");
    const double gain = (number(sidecar["highest_m"]) - number(sidecar["lowest_m"])) / 65535 /
                        (2 * number(sidecar["spacing_m"]));
    double steepest = 0;
    for_each_pixel({1, 1, 250, 250}, [&, green = north](int x, int y) {
      const auto part = [&](int channel) { return normals(x, y, channel) / 127.5 - 1; };
      const double southwards = (heights(x, y + 1) - heights(x, y - 1)) * gain;
      ASSERT_NEAR(part(0), (heights(x - 1, y) - heights(x + 1, y)) * gain * part(2), 0.015);
      ASSERT_NEAR(part(1), green * southwards * part(2), 0.015);
      steepest = std::max(steepest, southwards);
    });
    EXPECT_GT(steepest, 0.1);
  }
}

TEST_F(Engines, FeaturesAreInEachEnginesCoordinates) {
  const World world(load_world(folder / "w.terrane"));
  for (const auto& [engine, north, up, unit, sign] :
       {std::tuple("unity --samples 257", "z", "y", 0.1, 1),
        {"unreal --samples 253", "y", "z", 10, -1},
        {"godot --samples 256", "z", "y", 0.1, -1}}) {
    make(std::string(engine) + " -o f --parts features --shrink 10" + kWindow);
    const Json sidecar = json("f/terrain.json");
    const Json features = json("f/features.json");
    const auto in_world = [&, key = north, scale = unit, way = sign](const Json& point) {
      return WorldPoint{number(sidecar["origin_m"][0]) + number(point["x"]) / scale,
                        number(sidecar["origin_m"][1]) + way * number(point[key]) / scale};
    };
    const auto spot = [&](WorldPoint at) { return query(world, at, sidecar["spacing_m"]); };
    ASSERT_EQ(features["places"].size(), 2);
    const Json& inn = named(features["places"], kInnName)["position"];
    EXPECT_NEAR(in_world(inn).x, kInn.x, 0.1);
    EXPECT_NEAR(in_world(inn).y, kInn.y, 0.1);
    EXPECT_NEAR(number(inn[up]) / unit, spot(kInn).elevation_m, 3);
    ASSERT_EQ(features["roads"].size(), 2);
    const Json& road = named(features["roads"], "Salt Road")["points"];
    EXPECT_GT(road.size(), 40);
    EXPECT_GT(number(road.back()[up]) / unit, 400) << "it climbs the range";
    const Json& river = named(features["rivers"], "Anduar")["points"];
    EXPECT_GT(in_world(river.back()).x, in_world(river[0]).x + 50000);
    EXPECT_LT(number(river.back()[up]), number(river[0][up]));
    EXPECT_GT(number(river.back()["width"]), 0);
    ASSERT_FALSE(features["lakes"].empty());
    const Json& lake = features["lakes"][0];
    WorldPoint middle;
    for (const Json& point : lake["points"]) {
      middle.x += in_world(point).x / static_cast<double>(lake["points"].size());
      middle.y += in_world(point).y / static_cast<double>(lake["points"].size());
    }
    ASSERT_EQ(spot(middle).water, kLakeWater);
    EXPECT_NEAR(number(lake["level"]) / unit, *spot(middle).water_level_m, 0.01);
  }
}

TEST_F(Engines, AHeightmapTellsItsRangeAndGdalReadsIt) {
  const std::string view = std::string(kWindow) + " --width=200 --lowest=-1000 --highest 4000";
  EXPECT_THAT(make("heightmap -o h.png" + view),
              HasSubstr("0 is -1000 m and 65535 is 4000 m; sea level is 13107"));
  make("heightmap -o h.r16" + view);
  const Values png = read_png(folder / "h.png");
  EXPECT_EQ(read_raw(folder / "h.r16", 200).all, png.all);
  expect_heights(png, {-89500, 59500}, 1000, [](int v) { return v * 5000.0 / 65535 - 1000; });
  EXPECT_EQ(shell("gdallocationinfo -valonly h.png 120 25").out,
            std::to_string(png(120, 25)) + "\n");
  make("heightmap -o h.png --width=100");
  const auto [least, most] = std::ranges::minmax(read_png(folder / "h.png").all);
  EXPECT_LT(least, 50);
  EXPECT_GT(most, 65485);
  EXPECT_THAT(make("heightmap -o h.png --width=100 --lowest 0"), HasSubstr("cut off at 0"));
}

TEST_F(Engines, AModelPassesTheKhronosValidator) {
  std::ofstream(folder / "check.cjs")
      << "require('" TERRANE_SOURCE_DIR "/web/node_modules/gltf-validator')"
      << ".validateBytes(new Uint8Array(require('fs').readFileSync('m.glb')))"
      << ".then((report) => console.log(JSON.stringify(report)));";
  for (const std::string options : {" --style parchment --grid hex:20km", " --bare"}) {
    make("gltf -o m.glb --vertices 101 --width=300 --shrink 1000 --exaggeration 4" + options +
         kWindow);
    const Outcome outcome = shell("node check.cjs");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const Json report = Json::parse(outcome.out);
    EXPECT_EQ(report["issues"]["numErrors"], 0) << report["issues"];
    EXPECT_EQ(report["issues"]["numWarnings"], 0) << report["issues"];
    EXPECT_EQ(report["info"]["resources"][1]["image"]["height"], 180);
    EXPECT_GT(report["info"]["totalTriangleCount"], 2 * 100 * 60);
  }
  const std::string bytes = read_file(folder / "m.glb");
  std::uint32_t length = 0;
  std::memcpy(&length, &bytes[12], 4);
  const Json model = Json::parse(bytes.substr(20, length));
  EXPECT_EQ(named(model["materials"], "Water")["alphaMode"], "BLEND");
  EXPECT_EQ(model["accessors"][0]["max"][0], 100);
  EXPECT_NEAR(number(model["accessors"][0]["max"][1]), 10, 4);
  const Json& inn = named(model["nodes"], kInnName)["translation"];
  EXPECT_NEAR(number(inn[0]), -41, 1e-3);
  EXPECT_NEAR(number(inn[2]), -22, 1e-3);
}

TEST_F(Engines, TiledDrawsSquaresAndHexesWhereTheWorldHasThem) {
  const World world(load_world(folder / "w.terrane"));
  for (const char* grid : {"square:10km", "hex:9km", "hex-even-rows:9km"}) {
    make(fmt::format("tiled -o t --tile-size 32 --grid {}{}", grid, kWindow));
    const auto drawn = [&](const std::string& words) {
      const Outcome outcome = shell("QT_QPA_PLATFORM=offscreen tmxrasterizer " + words + " t.png");
      EXPECT_EQ(outcome.status, 0) << outcome.err;
      return read_png(folder / "t.png");
    };
    EXPECT_TRUE(drawn("t/map.tmj").all == drawn("t/map.tmx").all) << grid;
    const Values ground = drawn("--show-layer Ground t/map.tmj");
    const Json map = json("t/map.tmj");
    const auto setting = [&](const char* name) {
      return number(named(map["properties"], name)["value"]);
    };
    const auto in_world = [&](double x, double y) {
      return WorldPoint{setting("west_m") + x * setting("pixel_width_m"),
                        setting("north_m") - y * setting("pixel_height_m")};
    };
    int wrong = 0;
    int wet = 0;
    for_each_pixel({1, 1, 19, 9}, [&](int i, int j) {
      const int x = i * ground.width / 20;
      const int y = j * ground.height / 10;
      EXPECT_EQ(ground(x, y, 3), 255) << "a gap between tiles";
      const bool is_blue = ground(x, y, 2) > ground(x, y, 0) + 30;
      wet += is_blue ? 1 : 0;
      wrong += is_blue != (query(world, in_world(x, y), 2500).water_level_m.has_value() &&
                           query(world, in_world(x, y), 2500).discharge_m3s == std::nullopt);
    });
    EXPECT_GT(wet, 15) << grid;
    EXPECT_LT(wrong, 12) << grid;
    const Json& inn = named(named(map["layers"], "Places")["objects"], kInnName);
    EXPECT_NEAR(in_world(inn["x"], inn["y"]).x, kInn.x, 5);
    EXPECT_NEAR(in_world(inn["x"], inn["y"]).y, kInn.y, 5);
    EXPECT_GT(named(named(map["layers"], "Rivers")["objects"], "Anduar")["polyline"].size(), 5);
    EXPECT_EQ(named(named(map["layers"], "Roads")["objects"], "Salt Road")["type"], "road");
  }
}

TEST(TileBoards, HaveTheCellsOfTheMapsOwnGrid) {
  for (const std::string type :
       {"square", "hex-odd-columns", "hex-even-columns", "hex-odd-rows", "hex-even-rows"}) {
    for (const double corner : {-5200.0, -4300.0, 700.0, 1600.0}) {
      const GridSpec grid = *parse_grid(type + ":1km");
      const WorldRect window{corner, corner, corner + 4000, corner + 3000};
      const engines::TileBoard board(grid, window, 64);
      const ChartScale metres(1);
      const std::vector<GridCell> cells = cells_over(grid, metres, metres(window));
      for_each_pixel(board.cells(), [&](int column, int row) {
        const Point centre = metres(board.in_world(board.centre(column, row)));
        EXPECT_TRUE(std::ranges::any_of(
            cells, [&](const GridCell& cell) { return length(cell.centre - centre) < 1e-3; }))
            << type << " " << corner;
        for (const Point step : board.neighbours()) {
          const Point next = board.centre(column, row) + step;
          const auto [x, y] = board.cell_centred(next);
          EXPECT_EQ(board.centre(x, y), next);
        }
      });
    }
  }
}

TEST_F(Engines, SecretsChangeNoByteForPlayers) {
  const std::array<std::string, 3> exports{"unreal --samples 127 -o out.zip",
                                           "gltf --vertices 33 --width=300 -o out.glb",
                                           "tiled --grid hex:20km --tile-size 16 -o out.zip"};
  const auto bytes_of = [&](const std::string& words) {
    make(words + " --window=-60000,-20000,20000,30000");
    return read_file(folder / words.substr(words.size() - 7));
  };
  std::array<std::string, 3> before;
  std::ranges::transform(exports, before.begin(), bytes_of);
  apply(R"([{"op": "add", "kind": "layer", "name": "Plots", "audience": "gm"},
            {"op": "add", "kind": "pin", "name": "Lair", "layer": "Plots", "points": [[1000, 2000]]},
            {"op": "add", "kind": "pin", "class": "city", "name": "Sunken", "audience": "hidden", "points": [[0, 9000]]},
            {"op": "add", "kind": "route", "class": "road", "audience": "gm", "points": [[0, 0], [-50000, 0]]}])");
  for (std::size_t i = 0; i < exports.size(); ++i)
    EXPECT_TRUE(bytes_of(exports[i]) == before[i]) << exports[i];
  make("unreal --samples 127 --audience gm -o gm");
  EXPECT_THAT(read_file(folder / "gm/features.json"),
              testing::AllOf(HasSubstr("Lair"), Not(HasSubstr("Sunken"))));
}

TEST_F(Engines, WrongInputIsRefusedAndLeavesNothing) {
  for (const auto& [words, cause] :
       {std::pair("unity -o u.zip --samples 1000", "one of 33, 65"),
        {"unreal -o u.zip --samples 8129 --tiles 4", "the limit is 300 million"},
        {"godot -o g --lowest 5 --highest 5", "must be above lowest"},
        {"heightmap -o h.png --width=70000", "limit for a heightmap"},
        {"gltf -o m.glb --width=9000", "limit for a model's texture"},
        {"tiled -o t --grid voronoi:10km", "no voronoi"},
        {"tiled -o t --grid hex:200m --width=8000", "the limit is 1000 a side"}})
    expect_refusal(std::string("export w.terrane ") + words, cause);
}

}  // namespace
}  // namespace terrane
