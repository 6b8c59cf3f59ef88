// Pages as files, read back by other programs.
#include <png.h>

#include <fstream>

#include "chart_support.hpp"
#include "cli_support.hpp"

namespace terrane {
namespace {

using testing::HasSubstr;

Grid blurred_png(const std::filesystem::path& path) {
  png_image image{.version = PNG_IMAGE_VERSION};
  EXPECT_TRUE(png_image_begin_read_from_file(&image, path.c_str()));
  image.format = PNG_FORMAT_GRAY;
  std::vector<std::uint8_t> bytes(PNG_IMAGE_SIZE(image));
  png_image_finish_read(&image, nullptr, bytes.data(), 0, nullptr);
  Grid grey(static_cast<int>(image.width), static_cast<int>(image.height));
  for_each_pixel(grey.rect(), [&](int x, int y) { grey(x, y) = bytes[y * image.width + x]; });
  return blurred(grey, 4);
}

class Pages : public Cli {
 protected:
  void SetUp() override {
    Cli::SetUp();
    apply({added("pin", {{0, 0}},
                 {{"name", "<b>Bree</b> & Co"}, {"class", "town"}, {"tags", {{"inns", 2}}}}),
           added("label", {{-9e4, 4e4}, {0, 6e4}, {9e4, 4e4}}, {{"name", "Misty Downs"}}),
           added("route", {{-9e5, -3e4}, {9e5, -3e4}}, {{"name", "דרך המלך"}}),
           added("region", {{0, 0}, {0, 5e4}, {5e4, 0}}, {{"min_zoom", 3}}),
           added("map", {},
                 {{"name", "Downs"},
                  {"window", {-1e5, -6e4, 1e5, 8e4}},
                  {"width", 500},
                  {"style", "print"},
                  {"grid", "square:20km"}})});
  }

  void apply(const std::vector<Json>& edits) {
    std::ofstream(streams / "edits.json") << Json(edits);
    const Outcome outcome = run("apply w.terrane " + (streams / "edits.json").string());
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  std::string written(const std::string& name, const std::string& options,
                      const std::string& command = "render w.terrane") {
    const Outcome outcome = run(fmt::format("{} -o {} {}", command, name, options));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return read_file(folder / name);
  }
};

TEST_F(Pages, ASavedMapIsItsOptionsAndIsLive) {
  const std::string saved = written("a.png", "--map Downs");
  EXPECT_TRUE(
      written("b.png", "--window=-1e5,-6e4,1e5,8e4 --width 500 --style print --grid square:20km") ==
      saved);
  EXPECT_FALSE(written("b.png", "--map Downs --grid none") == saved);
  apply({added("pin", {{5e4, 5e4}})});
  EXPECT_FALSE(written("b.png", "--map Downs") == saved);
  run("undo w.terrane");
  EXPECT_TRUE(written("b.png", "--map Downs") == saved);
}

TEST_F(Pages, ALayerIsDrawnTooSmallForItsMapsGrid) {
  EXPECT_EQ(run("render w.terrane -o a.png --map Downs --layer biome --width 20").status, 0);
}

TEST_F(Pages, ACopyOfAStyleDrawsTheSameUntilItIsChanged) {
  Json style = Json::parse(run("styles print").out);
  std::ofstream(folder / "mine.json") << "\xef\xbb\xbf" << style << "\r\n";
  const std::string usual = written("a.png", "--map Downs");
  EXPECT_TRUE(written("b.png", "--map Downs --style mine.json") == usual);
  apply({added("style", {},
               {{"name", "Sepia"},
                {"definition", {{"base", "print"}, {"grey", false}, {"paper", "#eedd99"}}}})});
  EXPECT_FALSE(written("b.png", "--map Downs --style Sepia") == usual);
  style["objects"]["pin"]["size"] = "big";
  std::ofstream(folder / "mine.json") << style;
  expect_refusal("render w.terrane -o c.png --style mine.json",
                 R"(the style mine.json: objects: "pin": size is "big")");
}

TEST_F(Pages, APdfHasItsPaperVectorLinesAndTextThatCanBeFound) {
  written("a.pdf", "--map Downs --paper A5 --with all");
  EXPECT_THAT(shell("pdfinfo a.pdf").out, HasSubstr("595.276 x 419.528 pts"));
  EXPECT_THAT(shell("pdfinfo a.pdf").out, testing::Not(HasSubstr("Date")));
  const std::string text = shell("pdftotext a.pdf -").out;
  for (const char* name : {"<b>Bree</b> & Co", "Misty Downs", "דרך המלך", "Downs", "kilometres"})
    EXPECT_THAT(text, HasSubstr(name));
  // Drawn by another program, it is the picture that we draw.
  written("a.pdf", "--map Downs --style parchment");
  written("a.png", "--map Downs --style parchment");
  shell("pdftoppm -r 96 -png -singlefile a.pdf theirs");
  const Grid ours = blurred_png(folder / "a.png");
  const Grid theirs = blurred_png(folder / "theirs.png");
  EXPECT_LT(mean_over(ours.rect(),
                      [&](int x, int y) { return std::abs(ours(x, y) - theirs.clamped(x, y)); }),
            5);
}

TEST_F(Pages, APosterIsSplitOverSheets) {
  written("a.pdf", "--map Downs --paper 4x3in --pages 2x3 --style atlas --dpi 96");
  EXPECT_THAT(shell("pdfinfo a.pdf").out, testing::ContainsRegex("Pages: +6\n"));
  EXPECT_THAT(shell("pdftotext -f 4 -l 4 a.pdf -").out, HasSubstr("Row 2, column 2"));
  expect_refusal("render w.terrane -o a.png --paper A4 --pages 2x2", "must be a PDF");
}

TEST_F(Pages, AnSvgKeepsNamesAsTextAndLinesAsPaths) {
  const std::string svg = written("a.svg", "--map Downs --title '</title><script>'");
  EXPECT_EQ(shell("xmllint --huge --xpath 'count(//*[local-name()=\"script\" or "
                  "local-name()=\"b\"])' a.svg")
                .out,
            "0\n");
  const std::string text = shell("xmllint --huge --xpath 'string(/*)' a.svg").out;
  for (const char* name : {"<b>Bree</b> & Co", "Misty Downs", "דרך המלך", "@font-face"})
    EXPECT_THAT(text, HasSubstr(name));
  EXPECT_THAT(svg, HasSubstr("stroke-width"));
}

TEST_F(Pages, PaperAndDpiSetAPicturesPixels) {
  const std::string png = written("a.png", "--map Downs --paper 120x120mm --dpi 254");
  EXPECT_EQ(png.substr(16, 8), std::string("\0\0\3\xe8\0\0\2\xbc", 8))
      << "100 mm within the margins: 1000 by 700";
  EXPECT_THAT(png.substr(0, 60), HasSubstr(std::string("pHYs\0\0\x27\x10", 8)))
      << "10,000 to the metre";
}

TEST_F(Pages, ObjectsAreExportedAsTheirScaleShowsThem) {
  const auto features = [&](const char* options) {
    return Json::parse(written("a.geojson", options, "export w.terrane objects"))["features"];
  };
  const Json afar = features("--map Downs");
  ASSERT_EQ(afar.size(), 3);
  EXPECT_EQ(features("").size(), 4) << "with no scale given, there are all of them";
  EXPECT_EQ(afar[0]["geometry"]["coordinates"],
            Json::parse("[[-100000, -30000], [100000, -30000]]"));
  EXPECT_EQ(
      afar[1]["properties"],
      Json::parse(
          R"({"kind": "pin", "class": "town", "name": "<b>Bree</b> & Co", "tags": {"inns": 2}})"));
  const Json close = features("--map Downs --width 100000 --audience gm");
  EXPECT_EQ(close.at(0)["geometry"]["coordinates"],
            Json::parse("[[[0, 0], [50000, 0], [0, 50000], [0, 0]]]"));
  EXPECT_EQ(close.at(0)["properties"]["id"], 4);
}

TEST_F(Pages, NoByteOfAPlayersFileChangesWithASecret) {
  const auto files = [&](const std::string& audience) {
    const std::string options = "--map Downs --with legend --audience " + audience;
    written("a.pdf", options);
    return std::array{written("a.svg", options), shell("pdftotext a.pdf -").out,
                      written("a.geojson", "--audience " + audience, "export w.terrane objects")};
  };
  const auto plain = files("player");
  apply({added("layer", {}, {{"name", "Xyzzy"}, {"audience", "gm"}}),
         added("pin", {{9000, 0}},
               {{"name", "Xyzzy"}, {"layer", "Xyzzy"}, {"class", "ruin"}, {"parent", 1}})});
  EXPECT_TRUE(files("player") == plain);
  for (const std::string& text : files("gm")) EXPECT_THAT(text, HasSubstr("Xyzzy"));
}

TEST_F(Pages, WrongOptionsAndDamagedItemsAreRefused) {
  const std::string render = "render w.terrane -o a.png ";
  expect_refusal(render + "--map Ups", "no map 'Ups'");
  expect_refusal(render + "--paper A9", "A0 to A6");
  expect_refusal(render + "--paper A4 --width 9", "both given");
  expect_refusal(render + "--grid hex:1mi", "cells would be 0.8 pixels");
  expect_refusal(render + "--with titel", "a list from title, scale");
  expect_refusal(render + "--unit furlong", "days=30km");
  expect_refusal(render + "--show Towns", "no layer");
  expect_refusal(render + "--layer biome --grid hex:6mi", "excludes");
  expect_refusal("render w.terrane -o a.pdf --width 3000000 --with all", "over the limit");
  expect_refusal("render w.terrane -o a.pdf --paper A4 --window=0,-1e6,100,1e6", "too narrow");
  expect_refusal("render w.terrane -o a.svg --width 60000", "over the limit");
  expect_refusal_after("UPDATE items SET body = '{' WHERE id = 1", "damaged");
  expect_refusal_after("UPDATE items SET body = json_set(body, '$.parent', 1) WHERE id = 1",
                       "lies within it");
  expect_refusal_after("UPDATE items SET body = json_set(body, '$.image', 2) WHERE id = 1",
                       "no image");
}

}  // namespace
}  // namespace terrane
