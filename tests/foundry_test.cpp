#include <numbers>
#include <set>

#include "tabletop_support.hpp"

namespace terrane {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kOpen = R"(
  {"op": "add", "kind": "pin", "name": "Inn", "description": "Warm beds", "points": [[-9000, 4000]]},
  {"op": "add", "kind": "map", "name": "Vale", "window": [-20000, -20000, 20000, 10000],
   "grid": "hex:6mi", "width": 400})";

constexpr const char* kSecrets = R"(
  {"op": "add", "kind": "layer", "name": "Plots", "audience": "gm"},
  {"op": "add", "kind": "pin", "name": "Lair", "icon": "cave", "layer": "Plots", "points": [[12000, -9000]],
   "children": [{"kind": "pin", "name": "Hoard", "points": [[-12000, -9000]]}]},
  {"op": "add", "kind": "pin", "name": "Inn", "audience": "gm", "points": [[9000, 4000]]},
  {"op": "add", "kind": "pin", "name": "Unseen", "audience": "hidden", "points": [[0, 0]]},
  {"op": "add", "kind": "map", "name": "Plotted", "window": [0, -9000, 9000, 0], "width": 90, "layers": ["Plots"]})";

/// The names of an object's fields, and of the fields of those.
std::set<std::string> fields_in(const Json& document) {
  std::set<std::string> names;
  for (const auto& [name, value] : document.items()) {
    names.insert(name);
    for (auto inner = value.begin(); value.is_object() && inner != value.end(); ++inner)
      names.insert(name + "." + inner.key());
  }
  return names;
}

std::set<std::string> named(const std::string& list) {
  std::istringstream words(list);
  std::set<std::string> names;
  std::string owner;
  for (std::string word; words >> word;) {
    if (word[0] != '.') owner = word;
    names.insert(word[0] == '.' ? owner + word : word);
  }
  return names;
}

Json with_name(const Json& documents, const std::string& name) {
  for (const Json& document : documents) {
    if (document.at(document.contains("name") ? "name" : "text") == name) return document;
  }
  throw std::runtime_error("nothing is named " + name);
}

class Foundry : public Tabletop {
 protected:
  Json manifest;
  std::string told;

  /// Installs the module as a user would, and reads its pack with Foundry's own package.
  Json adventure(const std::string& words) {
    told = succeed("export w.terrane foundry -o m.zip " + words);
    EXPECT_EQ(shell("rm -rf modules read && unzip -q m.zip -d modules").status, 0);
    const std::filesystem::path module = *std::filesystem::directory_iterator(folder / "modules");
    manifest = Json::parse(read_file(module / "module.json"));
    EXPECT_EQ(manifest["id"], module.filename().string());
    const Outcome outcome = shell(fmt::format(
        R"(node -e 'import("{}/web/node_modules/@foundryvtt/foundryvtt-cli/index.mjs"))"
        R"(.then((cli) => cli.extractPack("{}", "read"))')",
        TERRANE_SOURCE_DIR, (module / manifest["packs"][0]["path"].get<std::string>()).string()));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(read_file(*std::filesystem::directory_iterator(folder / "read")));
  }

  std::filesystem::path file_of(const Json& address) { return folder / address.get<std::string>(); }

  void lay(const Json& tile, Decoded& under) {
    Decoded piece(file_of(tile["texture"]["src"]));
    ASSERT_EQ(tile["width"], piece.area.width);
    ASSERT_EQ(tile["height"], piece.area.height);
    const int left = tile["x"];
    const int top = tile["y"];
    for_each_pixel(piece.area, [&](int x, int y) {
      if (piece.at(x, y)[3] == 255) under.at(left + x, top + y) = piece.at(x, y);
    });
  }
};

// The lists are those of documents saved by Foundry 12.331 and 13.348.
TEST_F(Foundry, DocumentsHaveEveryFieldThatFoundrySaves) {
  apply(fmt::format(R"([{}, {}, {{"op": "add", "kind": "route", "class": "wall",
                                  "points": [[-9000, 4020], [-8950, 4020]]}}])",
                    kOpen, kSecrets));
  const std::string texture =
      " .src .anchorX .anchorY .offsetX .offsetY .fit .scaleX .scaleY .rotation .tint "
      ".alphaThreshold";
  const Json read = adventure("--map Vale --audience gm");
  const Json& scene = read["scenes"][0];
  EXPECT_EQ(
      fields_in(scene),
      named("_id name active navigation navOrder navName foreground foregroundElevation thumb "
            "width height padding initial .x .y .scale backgroundColor grid .size .type .style "
            ".thickness .color .alpha .distance .units tokenVision fog .exploration .overlay "
            ".colors environment .darknessLevel .darknessLock .globalLight .cycle .base .dark "
            "drawings tokens lights notes sounds regions templates tiles walls playlist "
            "playlistSound journal journalEntryPage weather folder sort ownership .default flags "
            "_stats .compendiumSource .duplicateSource .coreVersion .systemId .systemVersion "
            ".createdTime .modifiedTime .lastModifiedBy background" +
            texture));
  EXPECT_EQ(fields_in(scene["notes"][0]),
            named("_id elevation entryId flags fontFamily fontSize global iconSize pageId sort "
                  "text textAnchor textColor x y texture" +
                  texture));
  EXPECT_EQ(fields_in(scene["tiles"][0]),
            named("_id alpha elevation flags height hidden locked occlusion .alpha .mode "
                  "restrictions .light .weather rotation sort video .autoplay .loop .volume width "
                  "x y texture" +
                  texture));
  for (const Json& stamped : {read, scene, read["journal"][0], read["journal"][0]["pages"][0]}) {
    EXPECT_EQ(stamped["_stats"]["coreVersion"], "12.331");
    EXPECT_THAT(stamped["_id"].get<std::string>(), testing::MatchesRegex("[A-Za-z0-9]{16}"));
  }
  for (const Json& address :
       {read["img"], scene["background"]["src"], scene["notes"][0]["texture"]["src"]})
    EXPECT_TRUE(std::filesystem::is_regular_file(file_of(address))) << address;
  EXPECT_EQ(manifest["packs"][0]["type"], "Adventure");

  const Json close = adventure("--window=-9100,3900,-8900,4100 --width=200 --walls")["scenes"][0];
  EXPECT_EQ(fields_in(close["walls"][0]),
            named("_id c dir door ds flags light move sight sound threshold .attenuation .light "
                  ".sight .sound"));
  EXPECT_EQ(close["walls"][0]["c"], Json({100, 80, 150, 80}));
  EXPECT_EQ(close["grid"]["type"], 0);
  EXPECT_EQ(close["grid"]["distance"], close["grid"]["size"]);
  EXPECT_EQ(close["grid"]["units"], "m");
}

TEST_F(Foundry, EveryGridFallsOnTheOneDrawn) {
  constexpr double kSize = 53;
  constexpr double kRadius = kSize / std::numbers::sqrt3;
  const std::array grids{"square", "hex-odd-rows", "hex-even-rows", "hex-odd-columns",
                         "hex-even-columns"};
  for (int type = 1; type <= 5; ++type) {
    const Json scene = adventure(fmt::format("{} --picture png --cell 53 --grid {}:6mi", kBlank,
                                             grids.at(type - 1)))["scenes"][0];
    EXPECT_EQ(scene["grid"]["type"], type);
    EXPECT_EQ(scene["grid"]["size"], kSize);
    EXPECT_EQ(scene["grid"]["distance"], 6);
    EXPECT_EQ(scene["grid"]["units"], "mi");
    Decoded picture(file_of(scene["background"]["src"]));
    EXPECT_EQ(scene["width"], picture.area.width);
    EXPECT_EQ(scene["height"], picture.area.height);
    const auto foundry_centre = [&](int row, int column) {
      const auto shift = [&](int line) { return line % 2 == type % 2 ? 0 : 0.5; };
      if (type == 1) return Point{column + 0.5, row + 0.5} * kSize;
      return type <= 3 ? Point{kSize * (column + shift(row)), kRadius * (1 + 1.5 * row)}
                       : Point{kRadius * (1 + 1.5 * column), kSize * (row + shift(column))};
    };
    EXPECT_LT(picture.misfit(foundry_centre), 0.1) << grids.at(type - 1);
  }
}

TEST_F(Foundry, PinsStandInPlaceAndOpenPagesOfPlainText) {
  apply(R"([{"op": "add", "kind": "pin", "name": "../<b>Inn", "points": [[-9000, 4000]],
             "description": "<img src=x> [[/r d6]] @UUID[Actor.a]\nBeds", "tags": {"<i>": 4}},
            {"op": "add", "kind": "pin", "points": [[0, 0]]},
            {"op": "add", "kind": "route", "name": "Far", "description": "It passes by",
             "points": [[-90000, 0], [0, 90000]]},
            {"op": "add", "kind": "pin", "name": "Far", "points": [[90000, 0]]}])");
  const Json read = adventure(
      "--window=-19000,-10000,10000,9000 --grid square:10km --cell 50 --scene '../<b>' "
      "--distance-unit m");
  const Json& scene = read["scenes"][0];
  EXPECT_EQ(scene["grid"]["distance"], 10000);
  EXPECT_EQ(scene["notes"].size(), 2);
  const Json note = with_name(scene["notes"], "../<b>Inn");
  EXPECT_EQ(note["x"], 55);
  EXPECT_EQ(note["y"], 30);
  const Json& entry = read["journal"][0];
  const Json page = with_name(entry["pages"], "../<b>Inn");
  EXPECT_EQ(note["entryId"], entry["_id"]);
  EXPECT_EQ(note["pageId"], page["_id"]);
  EXPECT_EQ(entry["ownership"]["default"], 2);
  EXPECT_THAT(page["text"]["content"].get<std::string>(),
              AllOf(HasSubstr("&lt;img src=x&gt;"), HasSubstr("<br>Beds"), HasSubstr("&lt;i&gt;"),
                    Not(HasSubstr("[[")), Not(HasSubstr("@UUID["))));
  EXPECT_THAT(entry["pages"][0]["text"]["content"].get<std::string>(),
              AllOf(HasSubstr("<td>pins</td><td>2</td>"), HasSubstr("<td>seed</td><td>oak</td>"),
                    HasSubstr("<td>flat.height</td><td>-500 m</td>")));
  EXPECT_THAT(read.dump(), Not(HasSubstr("Far")));
  EXPECT_THAT(manifest["id"].get<std::string>(), testing::MatchesRegex("[a-z0-9-]+"));
}

TEST_F(Foundry, APlayersModuleIsTheSameWithSecretsAsWithout) {
  const std::string words = "export w.terrane foundry --map Vale --all-maps -o ";
  apply(fmt::format("[{}]", kOpen));
  succeed(words + "without.zip");
  make_world("w.terrane", "--set flat.height=-500");
  apply(fmt::format("[{}, {}]", kSecrets, kOpen));
  EXPECT_THAT(succeed(words + "with.zip"), HasSubstr("left out"));
  EXPECT_TRUE(read_file(folder / "with.zip") == read_file(folder / "without.zip"));
}

TEST_F(Foundry, TheGameMastersOverlayTurnsThePlayersMapIntoTheirs) {
  apply(fmt::format("[{}, {}]", kSecrets, kOpen));
  const std::string view = " --window=-20000,-20000,20000,10000 --width=400 ";
  const Json read = adventure(view + "--audience gm --picture png --all-maps");
  const Json& scene = read["scenes"][0];
  succeed("render w.terrane -o player.png" + view);
  succeed("render w.terrane -o gm.png --audience gm" + view);
  Decoded picture(file_of(scene["background"]["src"]));
  EXPECT_TRUE(picture.pixels == Decoded(folder / "player.png").pixels);
  ASSERT_EQ(scene["tiles"].size(), 1);
  EXPECT_EQ(scene["tiles"][0]["hidden"], true);
  lay(scene["tiles"][0], picture);
  EXPECT_TRUE(picture.pixels == Decoded(folder / "gm.png").pixels);

  const Json& secrets = read["journal"][1];
  EXPECT_EQ(secrets["ownership"]["default"], 0);
  for (const char* name : {"Lair", "Hoard"}) {
    EXPECT_EQ(with_name(scene["notes"], name)["entryId"], secrets["_id"]);
    EXPECT_EQ(with_name(scene["notes"], name)["pageId"], with_name(secrets["pages"], name)["_id"]);
  }
  EXPECT_EQ(read["scenes"].size(), 3);
  for (const Json& entry : read["journal"]) {
    if (entry["ownership"]["default"] == 0) continue;
    EXPECT_THAT(entry.dump(), Not(testing::ContainsRegex("Lair|Hoard|Plot")));
  }
  EXPECT_THAT(read.dump(), Not(HasSubstr("Unseen")));
}

TEST_F(Foundry, PlayersCannotReadTheJournalOfASecretMap) {
  apply(fmt::format("[{}]", kSecrets));
  const Json entries = adventure("--map Plotted --audience gm")["journal"];
  ASSERT_EQ(entries.size(), 2);
  for (const Json& entry : entries) EXPECT_EQ(entry["ownership"]["default"], 0);
}

TEST_F(Foundry, IdsOutlastEditsAndAudiences) {
  apply(fmt::format("[{}]", kOpen));
  const Json before = adventure("--map Vale");
  const Json module = manifest["id"];
  apply(fmt::format(R"([{}, {{"op": "update", "id": 1, "points": [[0, 3000]]}},
      {{"op": "add", "kind": "pin", "name": "Abbey", "points": [[5000, 0]]}}])",
                    kSecrets));
  const Json after = adventure("--map Vale --audience gm --cell 60");
  EXPECT_EQ(manifest["id"], module);
  for (const char* path : {"/_id", "/scenes/0/_id", "/journal/0/_id", "/folders/0/_id"})
    EXPECT_EQ(after[Json::json_pointer(path)], before[Json::json_pointer(path)]);
  for (const char* key : {"_id", "pageId"})
    EXPECT_EQ(with_name(after["scenes"][0]["notes"], "Inn")[key],
              before["scenes"][0]["notes"][0][key]);
  const Json all = adventure("--all-maps --width=200");
  EXPECT_NE(all["scenes"][0]["_id"], before["scenes"][0]["_id"]);
  EXPECT_EQ(all["scenes"][1]["_id"], before["scenes"][0]["_id"]);
}

TEST_F(Foundry, TilesKeepWithinTheLimitAndMakeUpTheWhole) {
  make_world("w.terrane");
  const Json scene = adventure("--width=771 --picture png --texture-limit 257")["scenes"][0];
  succeed("render w.terrane -o whole.png --width=771");
  const Decoded whole(folder / "whole.png");
  Decoded laid = whole;
  laid.pixels.assign(laid.pixels.size(), {});
  EXPECT_TRUE(scene["background"]["src"].is_null());
  EXPECT_EQ(scene["tiles"].size(), 12);
  for (const Json& tile : scene["tiles"]) {
    EXPECT_LE(std::max(tile["width"], tile["height"]), 257);
    lay(tile, laid);
  }
  EXPECT_TRUE(laid.pixels == whole.pixels);
  succeed("export w.terrane foundry -o webp.zip --width=771 --texture-limit 257");
}

TEST_F(Foundry, TheUsersOwnPinsComeFirst) {
  Json edits = Json::array();
  for (int i = 0; i <= 2000; ++i)
    edits.push_back(
        {{"op", "add"}, {"kind", "pin"}, {"generated", i < 2000}, {"points", {{i, 0}}}});
  edits.back()["name"] = "Zenith";
  apply(edits.dump());
  const Json notes = adventure("--width=100")["scenes"][0]["notes"];
  EXPECT_THAT(told, HasSubstr("2001 places"));
  EXPECT_EQ(notes.size(), 2000);
  EXPECT_EQ(notes.back()["text"], "Zenith");
  EXPECT_THAT(succeed("export w.terrane foundry -o m.zip --width=100 --pins own"),
              HasSubstr("pins: 1,"));
}

TEST_F(Foundry, DistrictsGetPinsOnlyOnRequest) {
  make_world("w.terrane");
  apply(R"([{"op": "add", "kind": "culture", "name": "Vale"},
            {"op": "add", "kind": "pin", "class": "city", "name": "Lorne", "points": [[0, 0]]}])");
  const std::string view = "--window=-200,-200,200,200 --width=200";
  EXPECT_THAT(succeed("export w.terrane foundry -o m.zip " + view), HasSubstr("pins: 1,"));
  const Json read = adventure(view + " --pins all");
  EXPECT_EQ(with_name(read["scenes"][0]["notes"], "Market")["pageId"],
            with_name(read["journal"][0]["pages"], "Market")["_id"]);
}

TEST_F(Foundry, RefusesAPictureThatIsTooLarge) {
  expect_refusal("export w.terrane foundry -o m.zip --grid hex:1km --cell 100", "the limit is 400");
  expect_refusal("export w.terrane foundry -o m.zip --cell 19", "from 20 to");
}

}  // namespace
}  // namespace terrane
