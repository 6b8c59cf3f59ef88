#include <fstream>
#include <nlohmann/json.hpp>

#include "cli_support.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

TEST_F(Cli, TheEditorPrintsItsAddressAndStopsWhenTold) {
  // The reader of the address sends the signal, to the process that has noted its own number.
  const Outcome outcome = run("edit w.terrane --no-browser --port 0 | (head -n 1; kill $(cat pid))",
                              R"(sh -c 'echo $$ > pid; exec "$0" "$@"')");
  EXPECT_THAT(outcome.out,
              testing::MatchesRegex("http://127.0.0.1:[0-9]+/.world=w&token=[0-9a-f]{32}\n"));
  expect_refusal("edit absent.terrane --no-browser", "no world file");
  expect_refusal("edit --folder absent --no-browser", "no folder");
  expect_refusal("render w.terrane -o map.png --look relief=9", "from 0 to 2");
}

TEST_F(Cli, AWorldKeepsItsRecipe) {
  ASSERT_EQ(run("new 'ö \"x\".terrane' --seed \"Tír'); DROP TABLE world;--\" --size 100X60Mi --set "
                "land.share=55.5 --set latitude.south=-5")
                .status,
            0);
  Recipe expected =
      recipe_of("Tír'); DROP TABLE world;--", {"land.share=55.5", "latitude.south=-5"});
  expected.width_m = 100 * 1609.344;
  expected.height_m = 60 * 1609.344;
  EXPECT_TRUE(load_world(folder / "ö \"x\".terrane") == expected);
}

TEST_F(Cli, NewOverwritesOnlyWithForce) {
  expect_refusal("new w.terrane --seed other", "--force");
  EXPECT_EQ(load_world(folder / "w.terrane").seed, "oak");
  EXPECT_EQ(run("new w.terrane --seed other --force --no-people").status, 0);
  EXPECT_EQ(load_world(folder / "w.terrane").seed, "other");
}

TEST_F(Cli, InfoAndQueryDescribeTheWorld) {
  const json info = json::parse(run("info w.terrane --json --threads=1").out);
  EXPECT_EQ(info["seed"], "oak");
  EXPECT_EQ(info["format_version"], 1);
  EXPECT_EQ(info["terrain_version"], 1);
  EXPECT_EQ(info["counts"]["strokes"], 0);
  EXPECT_EQ(info["conflicts"], json::array());
  const auto summit = info["landmarks"]["highest_range"].get<std::vector<int>>();
  const json high =
      json::parse(run(fmt::format("query w.terrane {},{} --json", summit[0], summit[1])).out);
  EXPECT_GT(high["elevation_m"].get<double>(), 2000);
  const json corner = json::parse(run("query w.terrane -2000000,-1200000 --json").out);
  EXPECT_EQ(corner["water"], "sea");
  EXPECT_EQ(corner["latitude"], 15);
  EXPECT_THAT(run("query w.terrane -.5,-7").out, HasSubstr("temperature_c"));
}

TEST_F(Cli, EditsAreAppliedListedAndUndone) {
  std::ofstream(folder / "e.json") << R"([{"op": "stroke", "brush": "raise", "points": [[0, 0]]},
      {"op": "add", "kind": "volcano", "name": "Orod", "points": [[9000, 0]]}])";
  expect_refusal("undo w.terrane", "nothing to undo");
  EXPECT_EQ(run("apply w.terrane e.json").out, "[1, 2]\n");
  const json counts = json::parse(run("info w.terrane --json").out)["counts"];
  EXPECT_EQ(counts["strokes"], 1);
  EXPECT_EQ(counts["features"], 1);
  EXPECT_THAT(run("marks w.terrane").out, HasSubstr("name=\"Orod\""));
  std::ofstream(folder / "e.json") << run("marks w.terrane --json").out;
  EXPECT_EQ(run("apply w.terrane - <e.json").out, "[3, 4]\n");
  expect_refusal("redo w.terrane", "nothing to redo");
  EXPECT_EQ(run("undo w.terrane").status, 0);
  EXPECT_EQ(json::parse(run("history w.terrane --json").out)[1],
            json({{"step", 2}, {"summary", "raise, volcano"}, {"undone", true}}));
  EXPECT_THAT(run("upgrade w.terrane --apply").out, HasSubstr("up to date"));
  EXPECT_EQ(run("redo w.terrane").status, 0);
  EXPECT_EQ(load_world(folder / "w.terrane").marks.size(), 4);
  EXPECT_EQ(json::parse(run("tools --json").out).size(), kTools.size() + kKindNames.size());
}

TEST_F(Cli, RefusesBadEdits) {
  const std::string before = read_file(folder / "w.terrane");
  std::ofstream(folder / "e.json") << R"([{"op": "stroke", "brush": "raise", "points": [[0, 0]]},
      {"op": "stroke", "brush": "raise", "strength": 2, "points": [[0, 0]]}])";
  expect_refusal("apply w.terrane e.json", "edit 1: strength is 2");
  expect_refusal("apply w.terrane missing.json", "cannot read missing.json");
  expect_refusal("apply w.terrane .", "cannot read .");
  expect_refusal("apply w.terrane /dev/zero", "64 MiB");
  expect_refusal("apply missing.terrane e.json", "no world file");
  expect_refusal("apply e.json w.terrane", "not a Terrane world");
  EXPECT_TRUE(read_file(folder / "w.terrane") == before);
}

TEST_F(Cli, EveryCommandHasHelpWithExamples) {
  for (const std::string command :
       {"", "new", "render", "export", "query", "info", "biomes", "settings", "apply", "undo",
        "redo", "history", "marks", "tools", "upgrade"}) {
    const Outcome help = run(command + " --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Examples:\n  terrane " + command));
    EXPECT_EQ(run("help " + command).out, help.out);
  }
}

TEST_F(Cli, TheManualListsTheSettingsAsTheyAre) {
  EXPECT_EQ(json::parse(run("settings --json").out).size(), kSettings.size());
  EXPECT_THAT(read_file(TERRANE_SOURCE_DIR "/docs/settings.md"),
              HasSubstr(run("settings --markdown").out));
}

TEST_F(Cli, RefusesBadRecipes) {
  expect_refusal("new x.terrane --set land.shore=3", "no setting 'land.shore'");
  expect_refusal("new x.terrane --set land.share=101",
                 "land.share is 101, but must be a number from 2 to 90");
  expect_refusal("new x.terrane --set land.share=4,5", "'4,5' is not a number");
  expect_refusal("new x.terrane --set land.share", "KEY=VALUE");
  expect_refusal("new x.terrane --set latitude.north=10", "more than latitude.south");
  expect_refusal("new x.terrane --size 4000x2400", "must end in km");
  expect_refusal("new x.terrane --size 1x1km", "from 10 to 50000 km");
  expect_refusal("new x.terrane --mode lava", "no mode 'lava'");
  expect_refusal("new x.png", "must end in .terrane");
  expect_refusal("new nowhere/x.terrane", "no folder nowhere");
  expect_refusal("frobnicate", "no command 'frobnicate'");
  expect_refusal("", "name a command");
}

TEST_F(Cli, RefusesBadViewsAndOutputs) {
  expect_refusal("render w.terrane -o m.png --window=5,0,5,10", "is empty");
  expect_refusal("render w.terrane -o m.png --window=0,0,10", "WEST,SOUTH,EAST,NORTH");
  expect_refusal("render w.terrane -o m.png --window=3e6,0,4e6,1e6", "outside the world");
  expect_refusal("render w.terrane -o m.png --window=-1e300,-1,1e300,1", "times as large");
  expect_refusal("render w.terrane -o m.png --window=0,0,10,10 --width=41",
                 "lower the width to 40");
  expect_refusal("render w.terrane -o m.png --width=0", "at least 1");
  expect_refusal("render w.terrane -o m.png --width=70000", "65500");
  expect_refusal("render w.terrane -o m.webp --width=17000", "16383");
  expect_refusal("render w.terrane -o m.gif", ".png or");
  expect_refusal("render w.terrane -o m.png --style oil", "no style 'oil'");
  expect_refusal("render w.terrane -o m.png --threads=0", "--threads");
  expect_refusal("export w.terrane gold -o m.tif", "elevation, water");
  expect_refusal("export w.terrane rivers -o m.tif", ".geojson");
  expect_refusal("export w.terrane rivers -o m.geojson --width=10000000", "limit");
  expect_refusal("query w.terrane 9e6,0", "outside the world");
  EXPECT_THAT(run("settings", "TERRANE_SIMD=abacus").err, HasSubstr("scalar"));
}

TEST_F(Cli, RefusesDamagedAndNewerWorlds) {
  expect_refusal("info missing.terrane", "no world file");
  const std::string whole = read_file(folder / "w.terrane");
  for (const std::string& bytes : {std::string(), std::string(5000, 'x'), whole.substr(0, 100),
                                   whole.substr(0, whole.size() - 900)}) {
    std::ofstream(folder / "bad.terrane", std::ios::binary) << bytes;
    expect_refusal("info bad.terrane", "not a Terrane world");
  }
  expect_refusal_after("PRAGMA user_version = 3", "wrongly says format version 3");
  expect_refusal_after("PRAGMA user_version = 3; UPDATE head SET format = 3",
                       "install a newer one");
  expect_refusal_after("UPDATE world SET value = 2 WHERE key = 'terrain_version'",
                       "fails its checksum");
  expect_refusal_after("DELETE FROM world WHERE key = 'seed'", "seed is missing");
  expect_refusal_after("DELETE FROM settings WHERE key = 'land.share'",
                       "parts of its step 0 are missing");
  expect_refusal_after("UPDATE settings SET value = 1e9 WHERE key = 'plates.count'",
                       "plates.count");
  expect_refusal_after("DROP TABLE settings", "damaged");
}

TEST_F(Cli, AHeightmapGivesSizeAndLatitudesUnlessTheUserDoes) {
  std::ofstream(folder / "a.asc")
      << "ncols 2\nnrows 2\nxllcorner 7\nyllcorner 59.99\ncellsize 0.01\n5 6\n7 8\n";
  ASSERT_EQ(run("new a.terrane --heightmap a.asc").status, 0);
  ASSERT_EQ(run("new b.terrane --heightmap a.asc --size 9x3km --set latitude.south=4").status, 0);
  expect_refusal("new c.terrane --heightmap a.asc --mode noise", "cannot go with");
  expect_refusal("new c.terrane --heightmap a.asc --size 9x9m", "--size");
  expect_refusal("new c.terrane --mode heightmap", "--heightmap FILE");
  expect_refusal("new c.terrane --encoding grey", "--heightmap");
  std::filesystem::remove(folder / "a.asc");
  const Recipe own = load_world(folder / "a.terrane");
  EXPECT_NEAR(own.width_m, 1112, 1);
  EXPECT_NEAR(own.settings["latitude.south"], 59.99, 1e-9);
  EXPECT_EQ((*own.heightmap.values)(0, 1), 7);
  const Recipe overruled = load_world(folder / "b.terrane");
  EXPECT_EQ(overruled.width_m, 9000);
  EXPECT_EQ(overruled.settings["latitude.south"], 4);

  std::filesystem::rename(folder / "a.terrane", folder / "w.terrane");
  expect_refusal_after("UPDATE heights SET bytes = substr(bytes, 1, length(bytes) - 2)",
                       "unreadable");
  expect_refusal_after("UPDATE heightmap SET value = 3 WHERE key = 'columns'", "unreadable");
  expect_refusal_after("UPDATE heightmap SET value = 1e12 WHERE key = 'rows'", "its heightmap");
  expect_refusal_after("DELETE FROM heights", "number of rows");
}

TEST_F(Cli, MasksGoOutAndComeBack) {
  expect_refusal("export w.terrane masks -o m.geojson", "only a guided world");
  expect_refusal("new x.terrane --mask subtract:random-shape", "no land");
  expect_refusal("new x.terrane --mask nothing.geojson", "no file");
  expect_refusal("new x.terrane --mask random-map --mode flat", "cannot go with");
  ASSERT_EQ(run("new w.terrane --seed s --force --no-people --mode guided").status, 0);
  ASSERT_EQ(run("export w.terrane masks -o m.geojson").status, 0);
  ASSERT_EQ(run("new b.terrane --seed s --no-people --mask m.geojson").status, 0);
  ASSERT_EQ(run("export w.terrane elevation -o w.tif --width=100").status, 0);
  ASSERT_EQ(run("export b.terrane elevation -o b.tif --width=100").status, 0);
  EXPECT_TRUE(read_file(folder / "w.tif") == read_file(folder / "b.tif"));
  ASSERT_EQ(run("new c.terrane --seed s --no-people --mask everywhere --mask subtract:random-shape")
                .status,
            0);
  EXPECT_TRUE(load_world(folder / "c.terrane").masks.at(1).subtracts);
  expect_refusal_after("UPDATE masks SET rings = substr(rings, 1, 30)", "unreadable");
  expect_refusal_after("UPDATE masks SET op = 'mix'", "unreadable");
}

TEST_F(Cli, BiomesGoOutAndComeBack) {
  json table = json::parse(run("biomes").out);
  EXPECT_EQ(json::parse(run("biomes w.terrane").out), table);
  table["biomes"].push_back(json::parse(R"({"name": "<i>Fen</i> & mire", "place": "land",
      "colour": "#112233", "cover": 1, "trees": 0, "rules": {"height_m": {"above": 0}}})"));
  std::ofstream(folder / "mine.json") << table;
  ASSERT_EQ(run("new mine.terrane --seed oak --no-people --biomes mine.json").status, 0);
  std::filesystem::remove(folder / "mine.json");
  EXPECT_EQ(json::parse(run("biomes mine.terrane").out), table);
  const Outcome drawn = run("render mine.terrane -o m.png --layer biome --width=400");
  EXPECT_EQ(drawn.status, 0);
  EXPECT_EQ(drawn.err, "");
}

TEST_F(Cli, RefusesBadBiomes) {
  std::ofstream(folder / "empty.json") << "";
  std::ofstream(folder / "red.json") << R"([{"name": "taiga", "colour": "red"}])";
  expect_refusal("new x.terrane --biomes absent.json", "cannot open absent.json");
  expect_refusal("new x.terrane --biomes .", "cannot be read");
  expect_refusal("new x.terrane --biomes empty.json", "empty.json is empty");
  expect_refusal("new x.terrane --biomes red.json", "red.json: biome 'taiga': the colour");
  expect_refusal("biomes absent.terrane", "no world file");
  expect_refusal_after("UPDATE world SET value = '[{' WHERE key = 'biomes'", "is damaged");
}

TEST_F(Cli, DrawsLayersAtAnySize) {
  expect_refusal("render w.terrane -o m.png --layer wind", "choose from elevation");
  expect_refusal("render w.terrane -o m.tif --layer biome", ".png");
  expect_refusal("render w.terrane -o m.png --layer biome --style atlas", "excludes");
  const Outcome tiny = run("render w.terrane -o m.png --layer elevation --width=1");
  EXPECT_EQ(tiny.status, 0);
  EXPECT_THAT(tiny.err, HasSubstr("has no legend"));
  for (const char* words : {"koppen --width=20 --no-legend", "temperature --window=0,0,100,100",
                            "elevation --width=400 --window=1999990,0,3000000,900000"}) {
    const Outcome outcome = run(fmt::format("render w.terrane -o m.jpg --layer {}", words));
    EXPECT_EQ(outcome.status, 0) << words;
    EXPECT_EQ(outcome.err, "") << words;
  }
}

TEST_F(Cli, EveryCommandWorksWithoutACoast) {
  for (const std::string start :
       {"--mode flat --set flat.height=-200", "--mode flat", "--mask everywhere"}) {
    ASSERT_EQ(run("new w.terrane --seed s --force --no-people " + start).status, 0);
    for (const char* words :
         {"info w.terrane", "query w.terrane 0,0", "render w.terrane -o m.png --width=100",
          "export w.terrane rivers -o m.geojson --width=100"}) {
      const Outcome outcome = run(words);
      EXPECT_EQ(outcome.status, 0) << start << ": " << words << ": " << outcome.err;
      EXPECT_THAT(outcome.out, testing::Not(HasSubstr("null"))) << start;
    }
  }
}

TEST_F(Cli, AnInterruptLeavesNoHalfWrittenFile) {
  // A tall picture takes long, but each of its strips does not. A second signal, as `timeout`
  // sends, must not cut the clearing up short.
  const Outcome outcome = shell(
      fmt::format("{{ '{}' render w.terrane -o m.png --window=-2e4,-1e6,2e4,1e6 --width=1200 & "
                  "while kill -0 $! && ! ls .terrane-*.part 2>/dev/null; do sleep 0.02; done; "
                  "kill $!; kill $!; wait $!; }}",
                  TERRANE_PROGRAM));
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("interrupted"));
  EXPECT_THAT(folder.names(), ElementsAre("w.terrane"));
}

TEST_F(Cli, WritesThroughALinkAndDropsStaleStatistics) {
  std::ofstream(folder / "real.tif") << "old";
  std::ofstream(folder / "link.tif.aux.xml") << "old";
  std::filesystem::create_symlink("real.tif", folder / "link.tif");
  ASSERT_EQ(run("export w.terrane water -o link.tif --width=50").status, 0);
  EXPECT_THAT(folder.names(), ElementsAre("link.tif", "real.tif", "w.terrane"));
  EXPECT_THAT(read_file(folder / "real.tif"), HasSubstr("CLASS_01"));
}

TEST_F(Cli, AFullDiskLeavesNoHalfWrittenFile) {
  // A limit on file size makes writes fail midway, as a full disk does.
  for (const char* words :
       {"new w.terrane --force --no-people", "render w.terrane -o m.png --width=400",
        "render w.terrane -o m.jpg --width=400", "render w.terrane -o m.webp --width=400",
        "export w.terrane elevation -o m.tif --width=400",
        "export w.terrane rivers -o m.geojson --width=400"}) {
    const Outcome outcome = run(words, "ulimit -f 4 &&");
    EXPECT_EQ(outcome.status, 1) << words;
    EXPECT_THAT(outcome.err, testing::ContainsRegex("cannot write .*: File too large")) << words;
    EXPECT_THAT(folder.names(), ElementsAre("w.terrane")) << words;
  }
  EXPECT_EQ(load_world(folder / "w.terrane").seed, "oak");
}

}  // namespace
}  // namespace terrane
