#include <fstream>
#include <nlohmann/json.hpp>

#include "cli_support.hpp"

namespace terrane {
namespace {

using nlohmann::json;

class PeopleCli : public Cli {
 protected:
  void SetUp() override {
    ASSERT_EQ(run("new w.terrane --seed people --size 500x350km --set people.nations=3 --set "
                  "people.spacing=60 --set people.towns=3 --set land.continents=1")
                  .status,
              0);
  }

  json features_of(const std::string& layer) {
    EXPECT_EQ(run("export w.terrane " + layer + " -o layer.geojson").status, 0);
    return json::parse(read_file(folder / "layer.geojson"))["features"];
  }
};

TEST_F(PeopleCli, ANameListFromNotepadIsUsedAndCanBeUndone) {
  const json before = features_of("settlements");
  shell(R"(printf '\357\273\277Crieff\r\nDunkeld\r\n' | tee names.txt)");
  ASSERT_EQ(run("populate w.terrane --names names.txt").status, 0);
  EXPECT_THAT(features_of("settlements").dump(), testing::HasSubstr(R"("name":"Crieff")"));
  ASSERT_EQ(run("undo w.terrane").status, 0);
  EXPECT_EQ(features_of("settlements"), before);
  expect_refusal("populate w.terrane --names /dev/null", "holds no names");
}

TEST_F(PeopleCli, WhatIsChangedWhilePopulateRunsIsKept) {
  const json items = json::parse(run("items w.terrane --json").out);
  const auto capital =
      std::ranges::find(items, "capital", [](const json& item) { return item.value("class", ""); });
  std::ofstream(folder / "mine.json")
      << json::array({{{"op", "update"}, {"id", (*capital)["id"]}, {"name", "Mine"}}});
  // It has read the world by the time that it opens the pipe, and waits there for its names.
  shell(
      fmt::format("mkfifo names && {{ '{0}' populate w.terrane --seed two --names names & "
                  "{{ '{0}' apply w.terrane mine.json >/dev/null; echo Crieff; }} >names; wait; }}",
                  TERRANE_PROGRAM));
  EXPECT_THAT(features_of("settlements").dump(),
              testing::AllOf(testing::HasSubstr("Mine"), testing::HasSubstr("Crieff")));
}

TEST_F(PeopleCli, NoUndoIsOfferedWhereNothingIsMade) {
  EXPECT_THAT(run("populate w.terrane --window=-250000,174000,-249000,175000").err,
              testing::HasSubstr("nothing to make"));
}

TEST_F(PeopleCli, TheFixThatInfoPrintsCanBeApplied) {
  const json town = features_of("settlements")[0]["geometry"]["coordinates"];
  std::ofstream(folder / "flood.json") << json::array(
      {{{"op", "stroke"}, {"brush", "sea"}, {"radius", 5000}, {"points", json::array({town})}}});
  run("apply w.terrane flood.json");
  const std::string info = run("info w.terrane").out;
  const std::size_t fix = info.find("[{");
  std::ofstream(folder / "fix.json") << info.substr(fix, info.find('\n', fix) - fix);
  EXPECT_EQ(run("apply w.terrane fix.json").status, 0);
}

TEST_F(PeopleCli, AJourneyAlongARoadIsNoShorterThanTheCrowFlies) {
  const json routes = features_of("routes");
  const auto road =
      std::ranges::find(routes, "road", [](const json& one) { return one["properties"]["kind"]; });
  ASSERT_NE(road, routes.end());
  const auto from = (*road)["geometry"]["coordinates"].front().get<std::array<double, 2>>();
  const auto to = (*road)["geometry"]["coordinates"].back().get<std::array<double, 2>>();
  const json report = json::parse(
      run(fmt::format("travel w.terrane --json {},{} {},{}", from[0], from[1], to[0], to[1])).out);
  EXPECT_GE(report["foot"]["km"].get<double>() + 0.1,
            std::hypot(to[0] - from[0], to[1] - from[1]) / 1000);
  expect_refusal("travel w.terrane Nowhere 0,0", "no pin is named 'Nowhere'");
}

}  // namespace
}  // namespace terrane
