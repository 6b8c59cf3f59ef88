// Tables and GeoJSON as other programs really save them.
#include <gmock/gmock.h>

#include "cli_support.hpp"
#include "core/error.hpp"
#include "exchange/bundle.hpp"
#include "imports/importing.hpp"

namespace terrane {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

Imported read(const std::string& bytes, const ImportOptions& options = {}) {
  return read_import("places.txt", bytes, options, Recipe{.seed = "any"}, {});
}

std::string refusal_of(const std::string& bytes) {
  try {
    read(bytes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "it was taken";
}

TEST(Tables, GiveTheSamePinsHoweverTheyWereSaved) {
  const Json clean =
      read("name,x,y,population\nÅby,1500.5,-2000,1200\n\"Ford, Old\",120000,0.25,90\n").edits;
  ASSERT_EQ(clean.size(), 3);
  EXPECT_EQ(
      clean[1],
      Json::parse(R"({"op": "add", "kind": "pin", "name": "Åby", "class": "town", "layer": "places",
    "points": [[1500.5, -2000]], "tags": {"population": 1200}})"));
  for (const char* saved :
       {"\uFEFFName,X,Y,Population\r\nÅby,1500.5,-2000,1200\r\n\"Ford, Old\",120000,0.25,90",
        "sep=;\nNAME;X;Y;POP\nÅby;1.500,5;-2.000;1.200\nFord, Old;120.000;0,25;90\n;;;\n",
        "The \"best\" places, 5\" map\n\n,,\n Name \t x (m)\ty_m\tpop\t\r Åby \t1 "
        "500,5\t\u22122000\t1 200\t\r\rFord, Old\t1,2E+05\t,25\t90\r",
        "y,x,Town,population\n\"-2,000\",\"1,500.50\",Åby,\"1,200\"\n.25,\"120,000\",\"Ford, "
        "Old\",90\n",
        "name|X [km]|Y [km]|pop\nÅby|1.5005|-2|1200\nFord, Old|120|0.00025|90\n"})
    EXPECT_EQ(read(saved).edits, clean) << saved;
}

TEST(Tables, AreReadInTheEncodingThatIsNamedOrMarked) {
  const std::string legacy = "name,x,y\n\n\xC5s,1,2\n";
  EXPECT_THAT(refusal_of(legacy), HasSubstr("line 3 is not text in UTF-8"));
  const Json edits = read(legacy, {.encoding = "windows-1252"}).edits;
  EXPECT_EQ(edits[1]["name"], "Ås");
  std::string wide = "\xFF\xFE";
  for (const char letter : legacy) wide += {letter, '\0'};
  EXPECT_EQ(read(wide).edits, edits);
}

TEST(Tables, PlaceDegreesAsTheWorldsOwnAndReportWhatIsLeft) {
  const Imported imported =
      read("Name;Lat;Lon;Secret\nA;52,5° N;10,125 W;Yes\nB;-40;0;\nTotal;;;\n");
  EXPECT_EQ(imported.edits[1]["points"], Json::parse("[[-486000, 600000]]"));
  EXPECT_EQ(imported.edits[1]["audience"], "gm");
  EXPECT_THAT(imported.left, testing::ElementsAre("1 outside the world, at line 3",
                                                  "1 without a position, at line 4"));
}

TEST(Tables, KeepASecretWhateverElseTheySay) {
  const Json pin = read("Name,x,y,kind,Secret,audience\nLair,1,2,pin,yes,all\n").edits[1];
  EXPECT_EQ(pin["name"], "Lair");
  EXPECT_EQ(pin["audience"], "gm");
  for (const std::string ending : {"Secret?\nA,1,2,yes", "GM only\nA,1,2,x", "Visible\nA,1,2,No"})
    EXPECT_EQ(read("X,Y\nname,x,y," + ending).edits[1]["audience"], "gm") << ending;
  Json inn = read("name,x,y,GM notes\nInn,1,2,vampire\n").edits[1];
  EXPECT_EQ(inn["children"][0]["description"], "GM notes: vampire");
  EXPECT_EQ(inn["children"][0]["audience"], "gm");
  inn.erase("children");
  EXPECT_THAT(inn.dump(), testing::Not(HasSubstr("vampire")));
}

TEST(Imports, KnowAFlagOfSecrecyHoweverItIsWritten) {
  const auto audience = [](const char* key, bool value) {
    Json feature = Json::parse(R"({"type": "Point", "coordinates": [0, 40]})");
    feature["properties"][key] = value;
    return read(feature.dump()).edits[1].value("audience", "unset");
  };
  for (const char* key : {"isSecret", "is_secret", "gmOnly", "GM only", "isDMOnly", "IsHidden"}) {
    EXPECT_EQ(audience(key, true), "gm") << key;
    EXPECT_EQ(audience(key, false), "all") << key;
  }
  EXPECT_EQ(audience("isVisible", false), "gm");
  EXPECT_EQ(audience("island", true), "unset");
}

TEST(Imports, KnowAGameMastersPropertyHoweverItIsWritten) {
  for (const char* key :
       {"GM’s notes", "DM's notes", "GM/DM", "gmNotes", "Secret name", "secretNotes", "gmInfo"}) {
    Json feature = Json::parse(R"({"type": "Point", "coordinates": [0, 40]})");
    feature["properties"][key] = "vampire";
    Json pin = read(feature.dump()).edits[1];
    EXPECT_THAT(pin["children"].dump(), HasSubstr("vampire")) << key;
    pin.erase("children");
    EXPECT_THAT(pin.dump(), testing::Not(HasSubstr("vampire"))) << key;
  }
}

TEST(Tables, KeepWhatLooksLikeAnEscapeOfJson) {
  EXPECT_EQ(read("name,x,y\nC:\\udata,1,2\n").edits[1]["name"], "C:\\udata");
}

TEST(Imports, OfARecipeRefuseAMaskThatNeitherAddsNorSubtracts) {
  EXPECT_THAT(
      refusal_of(R"({"terrane_recipe": 1, "terrain_version": 1, "seed": "a", "mode": "guided",
    "width_m": 9e4, "height_m": 6e4, "settings": {}, "marks": [], "items": [],
    "masks": [{"op": "cut", "rings": [[[0, 0], [9000, 0], [0, 9000]]]}]})"),
      HasSubstr("must be subtract or add"));
}

TEST(Imports, ThatAreAmbiguousOrDamagedNameThePlaceAndCause) {
  for (
      const auto& [bytes, cause] : std::vector<std::pair<std::string, std::string>>{
          {"name;x;y\nA;1,500;7\n", "line 2: \"1,500\" could be 1500 or 1.5"},
          {"name,x,y\nA,1,5,2,5\n", "line 2: it has 5 cells"},
          {"name,x,y\n\"A\nB\",1,2\nC,3,north\n", "line 4: y is \"north\""},
          {"name,x,y\nA,1\n", "line 2: y is empty"},
          {"name,x,y\nA,1,2\n\"B,3,4\nC,5,6\n", "line 3: a quotation mark is never closed"},
          {"name,x,y,X\n", "columns 2 and 4"},
          {"name,x,y,lat,lon\n", "--coordinates"},
          {"what,x,y\n", "no column is headed name"},
          {"name,x (km),y\n", "different units"},
          {"name,lat,lon\nA,120,40\n", "line 2: no place has latitude 120"},
          {"name,lat,lon\nA,-20,40\n", "latitudes 15 to 65"},
          {"name,x,y,audience\nA,1,2,thieves\n", "line 2: audience is"},
          {"name,x,y\n", "holds no places"},
          {"n\0a\0m\0e\0"s, "line 1 is not text"},
          {"PK\3\4", "save it as CSV"},
          {"\x1F\x8B\x08", "cut short"},
          {"", "empty"},
          {R"({"type": "Point", "coordinates": [5000, 7000]})", "--coordinates metres"},
          {R"({"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": null}, {"type": "Feature", "geometry": {"type": "LineString", "coordinates": [[0, "a"]]}}]})",
           "feature 2: coordinates holds"},
          {"{\n\"type\": ", "line 2"},
          {"{\"a\":" + std::string(100'000, '[') + std::string(100'000, ']') + "}", "nested"}})
    EXPECT_THAT(refusal_of(bytes), HasSubstr(cause)) << bytes.substr(0, 99);
}

TEST(GeoJson, KeepsHolesAndPartsAndProperties) {
  const Json edit =
      read(
          R"({"type": "Feature", "properties": {"NAME": "Isles", "iso": "IS", "list": [1], "none": null},
    "geometry": {"type": "MultiPolygon", "coordinates": [
      [[[0, 40], [0, 50], [10, 40], [0, 40]], [[1, 41], [2, 41], [1, 42], [1, 41]]],
      [[[20, 40, 7], [21, 40, 7], [20, 41, 7], [20, 40, 7]]], [[[170, 0], [171, 0], [170, 1], [170, 0]]]]}})")
          .edits[1];
  EXPECT_EQ(edit["points"], Json::parse("[[0, 0], [0, 480000], [480000, 0]]"));
  EXPECT_EQ(edit["holes"].size(), 1);
  EXPECT_EQ(edit["shapes"].size(), 1);
  EXPECT_EQ(edit["name"], "Isles");
  EXPECT_EQ(edit["tags"], Json::parse(R"({"iso": "IS", "list": "[1]"})"));
}

TEST(GeoJson, ThatWasExportedKeepsPropertiesAddedSince) {
  const Imported imported = read(R"({"type": "Point", "coordinates": [0, 40],
    "properties": {"kind": "pin", "owner": "Ann", "tags": {"port": true}}})");
  EXPECT_EQ(imported.edits[1]["tags"], Json::parse(R"({"owner": "Ann", "port": true})"));
}

TEST(GeoJson, InAWebMapsDegreesComesToItsMetres) {
  const Json at = read(R"({"type": "Point", "coordinates": [17.966305682, 8.946573850]})",
                       {.coordinates = "web"})
                      .edits[1]["points"][0];
  EXPECT_NEAR(at[0].get<double>(), 2e6, 0.01);
  EXPECT_NEAR(at[1].get<double>(), 1e6, 0.01);
}

TEST_F(Cli, ATableGzippedInPartsIsImportedWhole) {
  save_bytes(folder / "first", "name,x,y\nA,1,2\n");
  save_bytes(folder / "second", "B,3,4\n");
  shell("gzip first second");
  const std::string bytes = read_file(folder / "first.gz") + read_file(folder / "second.gz");
  EXPECT_EQ(read(bytes).edits.size(), 3);
  EXPECT_THAT(refusal_of(bytes.substr(0, bytes.size() - 1)), HasSubstr("cut short"));
}

TEST_F(Cli, ExportedObjectsComeBackGzippedOrNotAsOneStepAndSecretsStaySo) {
  save_bytes(folder / "edits.json", R"([
    {"op": "add", "kind": "pin", "name": "Lair", "audience": "gm", "icon": "star", "points": [[1000, 2000]]},
    {"op": "add", "kind": "route", "name": "Way", "class": "trail", "points": [[0, 0], [900, 50]]}])");
  run("apply w.terrane edits.json");
  run("export w.terrane objects -o all.geojson --audience gm");
  run("undo w.terrane");
  shell("gzip all.geojson");
  EXPECT_THAT(run("import w.terrane all.geojson.gz").err, HasSubstr("Took 1 route"));
  const Json items = Json::parse(run("items w.terrane --json").out);
  ASSERT_EQ(items.size(), 3);
  EXPECT_EQ(items[1]["class"], "trail");
  EXPECT_EQ(items[2]["audience"], "gm");
  EXPECT_EQ(items[2]["icon"], "star");
  run("undo w.terrane");
  EXPECT_EQ(Json::parse(run("items w.terrane --json").out).size(), 0);
}

}  // namespace
}  // namespace terrane
