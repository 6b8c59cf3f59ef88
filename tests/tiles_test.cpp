#include <cstring>

#include "gis/tile_plan.hpp"
#include "gis/tile_store.hpp"
#include "gis_support.hpp"

namespace terrane {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Tiles : public GisCli {
 protected:
  /// The four tiles of a level that meet at the world's centre, where four blocks meet too.
  static std::string middle(int zoom) {
    return fmt::format("--window=-{0},-{0},{0},{0} --width=512", kWebTilePx * web_pixel_m(zoom));
  }

  std::string tiles(const std::string& words) { return done("export w.terrane tiles " + words); }

  bool same(const std::string& one, const std::string& other) {
    return shell(fmt::format("diff -r {} {}", one, other)).status == 0;
  }

  /// Kills a run once a shell's test holds.
  void kill_when(const std::string& words, const std::string& test) {
    said(fmt::format(
        "'{}' export w.terrane tiles --threads=1 {} & run=$!; "
        "while kill -0 $run && ! {}; do sleep 0.01; done; kill -9 $run; wait $run; test $? = 137",
        TERRANE_PROGRAM, words, test));
  }
};

TEST_F(Tiles, JoinIntoThePictureThatRenderDraws) {
  make_world();
  apply(
      R"([{"op": "add", "kind": "label", "name": "The Long Marches", "font_size": 40, "points": [[0, 0]]},
            {"op": "add", "kind": "route", "name": "Salt Way", "dash": "dashed", "points": [[-60000, -50000], [60000, 20000]]},
            {"op": "add", "kind": "pin", "name": "Inn", "points": [[200, 40000]]}])");
  for (const std::string style : {"atlas", "print"}) {
    const std::string view = middle(9) + " --grid hex:20km --style " + style;
    EXPECT_THAT(tiles(view + " --min-zoom 9 --restart -o a.mbtiles"),
                HasSubstr("4 tiles of zoom levels 9 to 9"));
    done("render w.terrane -o a.png " + view);
    const std::string whole = pixels_of("a.png");
    const std::string joined = pixels_of("a.mbtiles", "-b 1 -b 2 -b 3");
    ASSERT_EQ(joined.size(), whole.size());
    int unlike = 0;
    for (std::size_t i = 0; i < whole.size(); ++i)
      unlike +=
          std::abs(static_cast<std::uint8_t>(whole[i]) - static_cast<std::uint8_t>(joined[i])) > 8
              ? 1
              : 0;
    EXPECT_LT(unlike, 50) << style;
  }
}

TEST_F(Tiles, HoldTheHeightsInEitherEncoding) {
  make_world();
  done("export w.terrane elevation -o a.tif " + middle(10));
  const std::string exact = pixels_of("a.tif", "-srcwin 256 0 256 256");
  for (const auto& [content, image, step_m, lowest_m] :
       {std::tuple("terrarium", "png", 1.0 / 256, -32768), {"terrain-rgb", "webp", 0.1, -10000}}) {
    tiles(fmt::format("{} --content {} --image {} --restart -o xyz", middle(10), content, image));
    const std::string coded = pixels_of(fmt::format("xyz/10/512/511.{}", image));
    ASSERT_EQ(coded.size() / 3, exact.size() / 4);
    double worst_m = 0;
    for (std::size_t i = 0; i < coded.size() / 3; ++i) {
      const auto byte = [&](int band) { return static_cast<std::uint8_t>(coded[3 * i + band]); };
      float height_m = 0;
      std::memcpy(&height_m, &exact[4 * i], 4);
      worst_m = std::max(worst_m, std::abs((65536 * byte(0) + 256 * byte(1) + byte(2)) * step_m +
                                           lowest_m - height_m));
    }
    EXPECT_LT(worst_m, step_m / 2 + 0.001) << content;
  }
  EXPECT_EQ(Json::parse(read_file(folder / "xyz/tiles.json"))["encoding"], "mapbox");
  EXPECT_EQ(said("find xyz -name '*.png'"), "");
}

TEST_F(Tiles, OfASavedMapAreClearBeyondItAndReachZoomZero) {
  make_world();
  apply(
      R"([{"op": "add", "kind": "map", "name": "../Vale", "window": [0, 0, 100000, 90000], "width": 150}])");
  tiles("--map ../Vale --min-zoom 0 -o a.zip");
  said("unzip -q a.zip -d xyz && test -s xyz/0/0/0.png && test ! -e a.zip.part");
  const Json keys = Json::parse(read_file(folder / "xyz/tiles.json"));
  EXPECT_EQ(keys["name"], "../Vale");
  EXPECT_EQ(keys["maxzoom"], 8);
  EXPECT_NEAR(keys["bounds"][2].get<double>(), 0.898315, 1e-6);
  EXPECT_THAT(said("gdallocationinfo -valonly xyz/8/128/127.png 163 250"),
              testing::EndsWith("\n255\n"));
  EXPECT_EQ(said("gdallocationinfo -valonly xyz/8/128/127.png 164 250"), "0\n0\n0\n0\n");
}

TEST_F(Tiles, FromShardsUnderGnuParallelMergeToExactlyTheSingleRun) {
  make_world(kPeople);
  const std::string view = middle(10) + " --style political --min-zoom 9";
  tiles(view + " -o single.mbtiles");
  said(
      fmt::format("parallel --will-cite -j2 '{}' export w.terrane tiles {} --threads={{1}} --shard "
                  "{{1}}/3 -o {{2}}"
                  " ::: 1 2 3 :::+ a.mbtiles b.mbtiles c",
                  TERRANE_PROGRAM, view));
  done("merge c a.mbtiles b.mbtiles -o merged.mbtiles");
  EXPECT_TRUE(same("single.mbtiles", "merged.mbtiles"));
  done("merge a.mbtiles b.mbtiles c -o merged");
  done("merge a.mbtiles b.mbtiles c -o merged.zip");
  said("unzip -q merged.zip -d unzipped");
  EXPECT_TRUE(same("merged", "unzipped"));
}

TEST_F(Tiles, AreNotMergedFromMissingOrMismatchedShards) {
  make_world();
  const std::string view = "--min-zoom 4 --max-zoom 4 ";
  tiles(view + "--shard 1/2 -o a.mbtiles");
  tiles(view + "--shard 2/2 -o b");
  tiles(view + "--shard 2/2 --audience gm -o gm");
  tiles(view + "--shard 2/4 -o quarter");
  expect_refusal("merge quarter -o m", "of 4 shards, these are missing: 1,3,4");
  expect_refusal("merge a.mbtiles gm -o m", "differ in: audience");
  expect_refusal("merge a.mbtiles quarter -o m", "the number of shards");
  expect_refusal("merge a.mbtiles b b -o m", "are both shard 2");
  expect_refusal("merge a.mbtiles c -o m", "there is no shard c");
  expect_refusal("merge a.mbtiles w.terrane -o m", "something other than");
  expect_refusal("merge a.mbtiles b/tiles.json -o m", "no MBTiles file");
  expect_refusal("merge a.mbtiles b -o b/ --restart", "is the output");
  expect_refusal("merge a.mbtiles b -o m.png", "must end in");
  said("touch c.zip");
  expect_refusal("merge c.zip -o m", "unzip it");
  said("rm b/4/8/8.png");
  expect_refusal("merge a.mbtiles b -o m", "b, which is shard 2, is unfinished");
  said("sed -i 's|\"png\"|\"/../x\"|' b/.terrane-tiles");
  expect_refusal("merge a.mbtiles b -o m", "damaged");
}

TEST_F(Tiles, CarryOnAfterAKill) {
  make_world();
  const std::string view = "--content terrarium --min-zoom 7 --max-zoom 10 -o ";
  tiles(view + "whole");
  const auto resumed =
      AllOf(HasSubstr("were there already"), Not(HasSubstr("208 were")), HasSubstr("208 tiles"));

  kill_when(view + "xyz", "test -e xyz/8");
  const auto made = std::filesystem::last_write_time(folder / "xyz/7/63/63.png");
  EXPECT_THAT(tiles(view + "xyz"), resumed);
  EXPECT_EQ(std::filesystem::last_write_time(folder / "xyz/7/63/63.png"), made);
  EXPECT_TRUE(same("whole", "xyz"));

  // A zip's tiles gather in an MBTiles file.
  kill_when(view + "a.zip", "find a.zip.part -size +400k | grep -q .");
  EXPECT_FALSE(std::filesystem::exists(folder / "a.zip"));
  EXPECT_THAT(tiles(view + "a.zip"), resumed);
  said("unzip -q a.zip -d unzipped");
  EXPECT_TRUE(same("whole", "unzipped"));
}

TEST_F(Tiles, AreNotMixedWithThoseOfAnotherStepOrOptions) {
  make_world();
  const std::string words = "export w.terrane tiles --max-zoom 4 -o xyz";
  done(words);
  said("cp -r xyz before");
  expect_refusal(words + " --style print", "differ in: style or grid.");
  expect_refusal(words + " --min-zoom 3", "differ in: zoom levels.");
  expect_refusal(words + " --window=0,0,9000,9000", "differ in: window.");
  expect_refusal(words + " --shard 1/2", "differ in: shard.");
  for (const auto& [edit, cause] :
       {std::pair(R"([{"op": "stroke", "brush": "raise", "points": [[0, 0]]}])",
                  "in: world or its edits."),
        {R"([{"op": "add", "kind": "pin", "points": [[0, 0]]}])", "in: objects shown."}}) {
    apply(edit);
    expect_refusal(words, cause);
    done("undo w.terrane");
  }
  EXPECT_THAT(done(words), HasSubstr("4 were there already"));
  EXPECT_TRUE(same("before", "xyz"));
  const auto other_run = open_tile_folder(folder / "xyz", TileStore::Access::kWrite);
  expect_refusal(words, "another run is writing");
}

TEST_F(Tiles, ForPlayersKeepNoByteOfTheGameMasters) {
  make_world();
  said("mkdir open && cp w.terrane open");
  const std::string inn = R"([{"op": "add", "kind": "layer", "name": "Inns"},
    {"op": "add", "kind": "pin", "name": "Inn", "layer": "Inns", "points": [[9500, 9000]]}])";
  apply(kSecrets);
  apply(inn);
  apply(inn, "open/w.terrane");
  for (const std::string place : {"xyz", "a.mbtiles"}) {
    const std::string view = "--window=0,0,30000,30000 --min-zoom 9 --max-zoom 9 -o ";
    done(fmt::format("export open/w.terrane tiles {}open/{}", view, place));
    tiles(view + place + " --audience gm");
    expect_refusal(fmt::format("export w.terrane tiles {}{}", view, place),
                   "differ in: audience; objects shown.");
    tiles(view + place + " --restart");
    // The first 100 bytes of an SQLite file count its changes.
    if (place != "xyz") said("cmp -i 100 a.mbtiles open/a.mbtiles");
  }
  EXPECT_TRUE(same("xyz", "open/xyz"));
}

TEST_F(Tiles, RefuseWrongRequestsAndLeaveOtherFilesAlone) {
  make_world();
  said("mkdir mine && touch mine/notes.txt && cp w.terrane other.mbtiles");
  for (const auto& [words, cause] :
       {std::pair("-o mine --restart", "holds other files"),
        {"-o other.mbtiles --restart", "something other than"},
        {"-o xyz --shard 0/4", "I from 1 to N"},
        {"-o a.zip --shard 1/4", "must be a .mbtiles file or a folder"},
        {"-o xyz --max-zoom 19", "the limit for one run"},
        {"-o a.zip --max-zoom 16", "the limit for a .zip"},
        {"-o xyz --min-zoom 9 --max-zoom 8", "at most max-zoom"}})
    expect_refusal(fmt::format("export w.terrane tiles {}", words), cause);
  EXPECT_TRUE(same("w.terrane", "other.mbtiles"));
}

}  // namespace
}  // namespace terrane
