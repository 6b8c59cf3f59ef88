// The routes, as a script or the editor uses them.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <httplib.h>
#include <png.h>

#include <future>
#include <nlohmann/json.hpp>

#include "core/error.hpp"
#include "render/data_tile.hpp"
#include "server/route.hpp"
#include "server/server.hpp"
#include "support.hpp"
#include "world/query.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr const char* kHill = R"([{"op": "stroke", "brush": "raise", "radius": 90000,
                                   "height": 900, "points": [[0, 0]]}])";

class Routes : public testing::Test {
 protected:
  Scratch outside;
  std::filesystem::path folder = made(outside / "worlds");
  Server server{folder, 0};

  static std::filesystem::path made(const std::filesystem::path& path) {
    std::filesystem::create_directory(path);
    save_new_world(path / "w.terrane", {.seed = "oak", .mode = "flat"}, false);
    return path;
  }

  httplib::Response bare(const std::string& method, const std::string& path,
                         const httplib::Headers& headers, const std::string& body = "") {
    httplib::Client client("127.0.0.1", server.port());
    client.set_url_encode(false);
    client.set_read_timeout(120);
    httplib::Request request;
    request.method = method;
    request.path = path;
    request.headers = headers;
    request.body = body;
    const httplib::Result result = client.send(request);
    return result ? result.value() : httplib::Response();
  }

  httplib::Response ask(const std::string& method, const std::string& route,
                        const std::string& body = "", httplib::Headers headers = {}) {
    headers.emplace("Authorization", "Bearer " + server.token());
    return bare(method, "/api/" + route, headers, body);
  }

  json answer(const std::string& method, const std::string& route, const std::string& body = "") {
    const httplib::Response response = ask(method, route, body);
    EXPECT_EQ(response.status / 100, 2) << route << ": " << response.body;
    return json::parse(response.body);
  }

  void expect_refusal(const httplib::Response& response, int status, const std::string& cause) {
    EXPECT_EQ(response.status, status) << cause;
    EXPECT_THAT(response.body, HasSubstr(cause));
  }

  Recipe stored(const std::string& name = "w") { return load_world(folder / (name + ".terrane")); }
};

TEST_F(Routes, AQueryKeepsItsRepeatsAndTheSignsInItsValues) {
  EXPECT_EQ(answer("POST", "worlds/w/edits?tag=run=1", kHill)["step"], 1);
  EXPECT_EQ(answer("POST", "worlds/w/edits?tag=batch=1", kHill)["step"], 2);
  EXPECT_EQ(answer("POST", "worlds/w/edits?&tag=batch%3D1&", kHill)["step"], 2);
  EXPECT_EQ(answer("GET", "worlds/w/profile?at=0,0&at=9000,0&at=0,0").back()["along_m"], 18000);
  expect_refusal(ask("POST", "worlds?name=x&people=true", R"({"seed": "a"})"), 400, "0 or 1");
  expect_refusal(ask("POST", "worlds?name=x", "{}"), 400, "needs a seed");
}

TEST_F(Routes, ChartTilesAreThePageThatIsPrinted) {
  answer(
      "POST", "worlds/w/edits",
      R"([{"op": "add", "kind": "pin", "name": "Lair", "audience": "gm", "points": [[25600, -9000]]}])");
  const std::string sheet = "?pixel=100&window=0,-51200,51200,0&at=0,0";
  EXPECT_EQ(ask("GET", "worlds/w/chart" + sheet).status, 204);
  EXPECT_EQ(answer("GET", "worlds/w/shown" + sheet)["total"], 0);
  EXPECT_EQ(
      answer("GET", "worlds/w/shown" + sheet + "&audience=gm")["objects"][0]["label_boxes"].size(),
      1);
  EXPECT_EQ(answer("GET", "worlds/w/objects?search=LAI")["objects"][0]["name"], "Lair");
  const std::string tile =
      ask("GET", "worlds/w/chart" + sheet + "&audience=gm&style=parchment").body;
  const std::string page =
      R"({"window": [0, -51200, 51200, 0], "width": 512, "style": "parchment"})";
  EXPECT_EQ(answer("POST", "worlds/w/page", page)["unit_m"], 100);
  const std::string print = ask("POST", "worlds/w/prints?audience=gm", page).body;
  EXPECT_THAT(print, testing::StartsWith("progress 0.000\n"));
  const std::string png = print.substr(print.find("\x89PNG"));
  EXPECT_THAT(print, HasSubstr(fmt::format("\nfile {}\n", png.size())));
  png_image image{.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_memory(&image, png.data(), png.size()));
  image.format = PNG_FORMAT_RGBA;
  std::vector<std::uint8_t> pixels(PNG_IMAGE_SIZE(image));
  png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr);
  ASSERT_EQ(pixels.size(), tile.size());
  EXPECT_LT(mean_over({0, 0, static_cast<int>(tile.size()), 1},
                      [&](int i, int) {
                        return std::abs(pixels[i] - static_cast<std::uint8_t>(tile[i]));
                      }),
            0.01);
  expect_refusal(ask("GET", "worlds/w/chart?pixel=0&at=0,0"), 400, "pixel is 0");
  expect_refusal(ask("POST", "worlds/w/page", R"({"map": 1})"), 400, "no such map");
  EXPECT_THAT(ask("POST", "worlds/w/prints?format=webp", R"({"width": 20000})").body,
              testing::StartsWith("error "));
}

TEST_F(Routes, NeedThisRunsToken) {
  expect_refusal(bare("GET", "/api/worlds", {}), 401, "token");
  const Server other(folder, 0);
  expect_refusal(bare("GET", "/api/worlds?token=" + other.token(), {}), 401, "token");
  expect_refusal(bare("POST", "/api/worlds/w/edits", {}, kHill), 401, "token");
  EXPECT_TRUE(stored().marks.empty());
  EXPECT_EQ(bare("GET", "/api/worlds?token=" + server.token(), {}).status, 200);

  const httplib::Response page = bare("GET", "/", {});
  EXPECT_THAT(page.body, HasSubstr("<title>Terrane"));
  EXPECT_THAT(page.body, Not(HasSubstr(server.token())));
  EXPECT_EQ(server.address("a&b c"), fmt::format("http://127.0.0.1:{}/?world=a%26b%20c&token={}",
                                                 server.port(), server.token()));
}

TEST_F(Routes, RefuseOtherHostsAndOrigins) {
  const std::string local = fmt::format("localhost:{}", server.port());
  EXPECT_EQ(ask("GET", "worlds", "", {{"Host", local}, {"Origin", "http://" + local}}).status, 200);
  for (const std::string& host : {fmt::format("maps.example:{}", server.port()), local + "0"}) {
    expect_refusal(ask("GET", "worlds", "", {{"Host", host}}), 403, "Host");
    expect_refusal(bare("GET", "/", {{"Host", host}}), 403, "Host");
  }
  for (const char* origin : {"http://maps.example", "null", "http://127.0.0.1"})
    expect_refusal(ask("POST", "worlds/w/edits", kHill, {{"Origin", origin}}), 403, "origins");
  EXPECT_TRUE(stored().marks.empty());
}

TEST_F(Routes, HaveTheirPortToThemselves) {
  EXPECT_THROW(Server(folder, server.port()), SystemError);
}

TEST_F(Routes, RefuseALargeBodyBeforeReadingIt) {
  expect_refusal(ask("POST", "worlds/w/edits", "", {{"Content-Length", "70000000"}}), 413,
                 "at most");
  expect_refusal(ask("POST", "worlds/w/edits", "", {{"Transfer-Encoding", "chunked"}}), 411,
                 "chunked");
  expect_refusal(ask("POST", "worlds/w/edits", "", {{"Content-Encoding", "gzip"}}), 411,
                 "compressed");
  expect_refusal(ask("POST", "sketch?width=9", std::string(900, '[')), 400, "nested");
  // As curl sends it by default.
  const httplib::Headers form{{"Content-Type", "application/x-www-form-urlencoded"}};
  EXPECT_EQ(ask("POST", "worlds/w/edits", std::string(20000, ' ') + kHill, form).status, 200);
}

TEST_F(Routes, StayInTheWorldsFolder) {
  save_new_world(outside / "secret.terrane", {.seed = "secret"}, false);
  std::filesystem::create_symlink(outside / "secret.terrane", folder / "link.terrane");
  std::filesystem::create_symlink(outside / "absent.terrane", folder / "loose.terrane");
  for (const char* name : {"..%2Fsecret", "../secret", "..", "link", "w%00", "%2Ftmp%2Fw"}) {
    EXPECT_EQ(ask("GET", fmt::format("worlds/{}", name)).status / 100, 4) << name;
    EXPECT_EQ(ask("GET", fmt::format("worlds/{}/thumbnail?width=9", name)).status / 100, 4) << name;
  }
  for (const char* name : {"..%2Fnew", "", "..", "loose", "a%5Cb", "a%0Ab", "%ff", "w"}) {
    EXPECT_EQ(ask("POST", fmt::format("worlds?name={}", name), R"({"seed": "a"})").status / 100, 4);
    EXPECT_EQ(ask("POST", fmt::format("worlds/w/copies?name={}", name)).status / 100, 4) << name;
  }
  expect_refusal(ask("POST", "heightmaps?name=../up.png", "x"), 400, "no folder");
  expect_refusal(ask("GET", "worlds/w/picture?width=9&format=png/../x"), 400, "png, jpeg or webp");
  EXPECT_EQ(bare("GET", "/../secret.terrane", {}).status, 404);
  EXPECT_THAT(outside.names(), ElementsAre("secret.terrane", "worlds"));
  EXPECT_EQ(answer("GET", "worlds").size(), 1U);
  EXPECT_EQ(stored().seed, "oak");
}

TEST_F(Routes, MakeAWorldAsTheCommandLineWould) {
  answer("POST", "worlds?name=T%C3%ADr", R"({"seed": "s", "mode": "guided", "size": "900x600km",
      "settings": {"coast.fracture": 0.5, "climate.spin": "westward"},
      "masks": [{"points": [[0, 0], [90000, 0], [0, 90000]]}]})");
  Recipe expected = recipe_of("s", {"coast.fracture=0.5", "climate.spin=westward"});
  expected.mode = "guided";
  expected.set_size("900x600km");
  expected.masks = {{{{{0, 0}, {90000, 0}, {0, 90000}}}}};
  EXPECT_EQ(stored("Tír"), expected);
  expect_refusal(ask("POST", "worlds?name=x", R"({"seed": "s", "sise": 1})"), 400, "sise");
  expect_refusal(ask("POST", "worlds?name=x", R"({"seed": 5})"), 400, "string");
}

TEST_F(Routes, MakeAWorldOfAnUploadedHeightmap) {
  std::string grid = "ncols 40\nnrows 20\nxllcorner 0\nyllcorner 0\ncellsize 100\n";
  for (int i = 0; i < 800; ++i) grid += fmt::format("{} ", 100 + i % 40);
  const json upload = answer("POST", "heightmaps?name=My%20hills.asc", grid);
  answer("POST", "worlds?name=hills",
         json{{"seed", "s"}, {"mode", "heightmap"}, {"heightmap", upload["heightmap"]}}.dump());
  EXPECT_EQ(stored("hills").width_m, 4000);
  EXPECT_EQ((*stored("hills").heightmap.values)(7, 3), 107);
  expect_refusal(ask("POST", "heightmaps?name=torn.png", "not a picture"), 400, "torn.png");
}

TEST_F(Routes, StoreARepeatedBatchOnce) {
  const json first = answer("POST", "worlds/w/edits?tag=a", kHill);
  answer("POST", "worlds/w/edits?tag=b", kHill);
  const json again = answer("POST", "worlds/w/edits?tag=a", kHill);
  EXPECT_EQ(again["ids"], first["ids"]);
  EXPECT_EQ(again["step"], 2);
  EXPECT_EQ(stored().marks.size(), 2U);
  expect_refusal(ask("POST", "worlds/w/edits", R"([{"op": "delete", "id": 9}])"), 400,
                 "no such mark");
}

TEST_F(Routes, MoveThroughTheHistoryAndTellWhatAStepChanged) {
  answer("POST", "worlds/w/edits", kHill);
  answer("POST", "worlds/w/edits", R"([{"op": "update", "id": 1, "height": 300}])");
  answer("POST", "worlds/w/edits", R"([{"op": "delete", "id": 1}])");
  EXPECT_EQ(answer("GET", "worlds/w/steps/1")[0]["before"], nullptr);
  EXPECT_EQ(answer("GET", "worlds/w/steps/2")[0]["before"]["height"], 900);
  EXPECT_EQ(answer("GET", "worlds/w/steps/2")[0]["after"]["height"], 300);
  EXPECT_EQ(answer("GET", "worlds/w/steps/3")[0]["after"], nullptr);
  answer("PUT", "worlds/w/head?step=1");
  EXPECT_EQ(stored().marks.at(0).height(), 900);
  EXPECT_EQ(answer("GET", "worlds/w")["last_step"], 3);
  expect_refusal(ask("PUT", "worlds/w/head?step=4"), 400, "from 0 to 3");
}

TEST_F(Routes, NoticeOtherProgramsAndKeepNotesApartFromTheGround) {
  const json first = answer("GET", "worlds/w");
  const std::string since = "worlds/w?since=" + first["revision"].dump();
  EXPECT_EQ(ask("GET", since).status, 204);
  const std::string picture("\x89\0\xff", 3);
  const json noted = answer("PUT", "worlds/w/notes/reference", picture);
  EXPECT_GT(noted["revision"], first["revision"]);
  EXPECT_EQ(noted["ground"], first["ground"]);
  WorldFile(folder / "w.terrane").apply(kHill);
  EXPECT_GT(answer("GET", since)["ground"], first["ground"]);

  answer("POST", "worlds/w/copies?name=copy");
  answer("PUT", "worlds/w/head?step=0");
  EXPECT_EQ(stored("copy").marks.size(), 1U);
  EXPECT_EQ(ask("GET", "worlds/copy/notes/reference").body, picture);
  EXPECT_TRUE(WorldFile(folder / "copy.terrane").undo());
}

TEST_F(Routes, ShowEveryAcknowledgedEditWhileOthersAreMade) {
  const auto paint = [&] {
    for (int i = 0; i < 3; ++i) {
      const json receipt = answer("POST", "worlds/w/edits", kHill);
      const httplib::Response tiles = ask("GET", "worlds/w/tiles?level=0&at=4,2&at=3,2");
      EXPECT_GE(std::stoll(tiles.get_header_value("X-Ground")), receipt["ground"]);
    }
  };
  auto other = std::async(std::launch::async, paint);
  paint();
  other.get();

  const World world(stored());
  ASSERT_EQ(world.recipe().marks.size(), 6U);
  const DataTileKey key{0, 4, 2};
  EXPECT_TRUE(ask("GET", "worlds/w/tiles?level=0&at=4,2").body ==
              data_tile(world, key, tiles_for(world, {&key, 1})[0]));
  EXPECT_NEAR(answer("GET", "worlds/w/spot?at=0,0")["elevation_m"], query(world, {}).elevation_m,
              0.01);
  const json profile = answer("GET", "worlds/w/profile?at=-200000,0&at=0,0");
  EXPECT_NEAR(profile.back()["along_m"], 200000, 1e-3);
  EXPECT_NEAR(profile.back()["ground_m"], query(world, {}).elevation_m, 200);
  EXPECT_LT(profile[0]["ground_m"], 300);
}

TEST_F(Routes, ServeTheCornerTilesOfEveryLevel) {
  const json lattice = answer("GET", "worlds/w")["lattice"];
  for (int level = lattice["least_level"]; level <= lattice["most_level"]; ++level) {
    const double side_m = std::ldexp(256 * lattice["pixel_m"].get<double>(), -level);
    const auto column = static_cast<int>((2e6 - lattice["origin"][0].get<double>()) / side_m);
    const auto row = static_cast<int>((1.2e6 + lattice["origin"][1].get<double>()) / side_m);
    for (const std::string& at : {std::string("0,0"), fmt::format("{},{}", column, row)})
      EXPECT_GT(ask("GET", fmt::format("worlds/w/tiles?level={}&at={}", level, at)).body.size(),
                48U);
  }
}

TEST_F(Routes, NameWhatIsWrongWithAView) {
  expect_refusal(ask("GET", "worlds/w/tiles?level=40&at=0,0"), 400, "level is 40");
  expect_refusal(ask("GET", "worlds/w/tiles?level=0&at=8,0"), 400, "outside the world");
  expect_refusal(ask("GET", "worlds/w/tiles?level=9&at=0,0&at=999,0"), 400, "within 64");
  expect_refusal(ask("GET", "worlds/w/tiles?at=0,0"), 400, "level is missing");
  expect_refusal(ask("GET", "worlds/w/heights?width=9000"), 400, "from 1 to 2048");
  expect_refusal(ask("GET", "worlds/w/picture?width=90&look=relief%3D9"), 400, "from 0 to 2");
  expect_refusal(ask("POST", "worlds/w/preview?level=0&area=0,0,4000,4000", kHill), 400, "in all");
  expect_refusal(ask("POST", "worlds/w/preview?level=0&area=0,0,9,9", "[]"), 400, "one edit");
  expect_refusal(ask("GET", "worlds/w/spot?at=9e9,0"), 400, "outside the world");
}

/// With the world `p`, which has two realms.
class PeopleRoutes : public Routes {
 protected:
  void SetUp() override {
    answer("POST", "worlds?name=p&people=1", R"({"seed": "people", "size": "500x350km",
      "settings": {"land.continents": 1, "people.nations": 2, "people.spacing": 60}})");
  }

  std::vector<json> all_of(const std::string& subclass) {
    std::vector<json> objects = answer("GET", "worlds/p/objects?limit=5000")["objects"];
    std::erase_if(objects, [&](const json& one) { return one.value("class", "") != subclass; });
    return objects;
  }

  static std::string place_of(const json& point) {
    return fmt::format("{},{}", point[0].get<double>(), point[1].get<double>());
  }
};

TEST_F(PeopleRoutes, PopulateWithListsOfNamesAndStoreNothing) {
  ASSERT_EQ(all_of("capital").size(), 2U);
  const json before = answer("GET", "worlds/p");
  const json edits =
      answer("POST", "worlds/p/people?variation=b", R"(["Aldwick\r\nBexley\r\nCorfe"])");
  EXPECT_EQ(answer("GET", "worlds/p")["revision"], before["revision"]);
  EXPECT_EQ(answer("POST", "worlds/p/edits", edits.dump())["step"], before["step"].get<int>() + 1);
  EXPECT_THAT(answer("GET", "worlds/p/objects?search=Bexley")["objects"],
              testing::Contains(testing::Truly(
                  [](const json& one) { return one.value("name", "") == "Bexley"; })));

  expect_refusal(ask("POST", "worlds/p/people", R"({"names": 1})"), 400, "a JSON list");
  expect_refusal(ask("POST", "worlds/p/people", "[[]]"), 400, "a JSON list");
  expect_refusal(ask("POST", "worlds/p/people", R"([" \n"])"), 400, "holds no names");
  expect_refusal(ask("POST", "worlds/p/people?window=1,2", "[]"), 400, "window");
}

TEST_F(PeopleRoutes, GiveADerivedBuildingAsTheEditThatStoresIt) {
  const json middle = all_of("capital").at(0)["points"][0];
  const json revision = answer("GET", "worlds/p")["revision"];
  std::string route;
  json building;
  for (int step = 0; step < 200 && building.is_null(); ++step) {
    route = "worlds/p/derived?pixel=1&at=" +
            place_of({middle[0].get<double>() + 3 * (step - 100), middle[1].get<double>() + 40});
    if (const json found = answer("GET", route); found.is_object() && found["class"] == "building")
      building = found;
  }
  ASSERT_TRUE(building.is_object());
  EXPECT_EQ(answer("GET", "worlds/p")["revision"], revision);

  building["audience"] = "hidden";
  answer("POST", "worlds/p/edits", json::array({building}).dump());
  EXPECT_EQ(all_of("building").size(), 1U);
  EXPECT_THAT(ask("GET", route).body, testing::Not(HasSubstr(building["replaces"])));

  EXPECT_TRUE(answer("GET", "worlds/w/derived?pixel=1&at=0,0").is_null());
  expect_refusal(ask("GET", "worlds/p/derived?pixel=1&at=9e9,0"), 400, "outside the world");
  expect_refusal(ask("GET", "worlds/p/derived?pixel=1"), 400, "at is missing");
}

TEST_F(PeopleRoutes, GiveTheWayOfAJourney) {
  const json road = all_of("road").at(0)["points"];
  const json ways = answer("GET", fmt::format("worlds/p/travel?from={}&to={}",
                                              place_of(road.front()), place_of(road.back())));
  EXPECT_EQ(ways["foot"]["points"].front(), road.front());
  EXPECT_EQ(ways["foot"]["points"].back(), road.back());
  EXPECT_LT(ways["mounted"]["days"], ways["foot"]["days"]);
  expect_refusal(ask("GET", "worlds/p/travel?from=Nowhere&to=0,0"), 400, "no pin is named");
  expect_refusal(ask("GET", "worlds/p/travel?from=0,0&to=9,9&audience=GM"), 400, "player or gm");
}

TEST_F(Routes, AreAllInTheManual) {
  const std::string manual = read_file(TERRANE_SOURCE_DIR "/docs/routes.md");
  const std::string plain = std::regex_replace(manual, std::regex("/[A-Z]+"), "/*");
  for (const auto list : {start_routes, edit_routes, map_routes, chart_routes, file_routes}) {
    for (const Route& route : list())
      EXPECT_THAT(plain, HasSubstr(fmt::format("`{} {}`", route.method, route.path)));
  }
}

}  // namespace
}  // namespace terrane
