#include <fstream>
#include <nlohmann/json.hpp>

#include "cli_support.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

using testing::HasSubstr;
using testing::Not;

class Recipes : public Cli {
 protected:
  void apply(const std::string& world, const std::string& edits) {
    std::ofstream(folder / "edits.json") << edits;
    const Outcome outcome = run("apply " + world + " edits.json");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }

  std::string output_of(const std::string& words, const std::string& file) {
    const Outcome outcome = run(words + " -o " + file);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return read_file(folder / file);
  }

  void SetUp() override {
    Cli::SetUp();
    ASSERT_EQ(run("new a.terrane --seed ash --size 300x200km --mask random-shape --no-people --set "
                  "latitude.north=51.123456789")
                  .status,
              0);
    apply("a.terrane", R"([
      {"op": "add", "kind": "pin", "name": "Lair", "points": [[1000.125, 2000]]},
      {"op": "stroke", "brush": "roughen", "radius": 30000.1, "strength": 0.3, "points": [[0, 0], [0.1, 9e4]]},
      {"op": "add", "kind": "range", "width": 40000, "height": 2500, "points": [[0, 0], [90000, 50000]]},
      {"op": "add", "kind": "river", "name": "Anduar", "points": [[0, 0], [50000, -20000]]},
      {"op": "stroke", "brush": "hills", "radius": 900, "points": [[5000, 0]]},
      {"op": "add", "kind": "river", "points": [[6000, 900], [6400, 1200]]},
      {"op": "add", "kind": "layer", "name": "Plots", "audience": "gm"},
      {"op": "add", "kind": "pin", "name": "Inn", "points": [[-9000, 0]]},
      {"op": "add", "kind": "map", "name": "Lair's land", "window": [0, 0, 9000, 9000], "layers": ["Plots"]},
      {"op": "update", "id": 1, "layer": "Plots"}])");
  }
};

TEST_F(Recipes, ComeBackBitForBitAsOneStepThatCanBeUndone) {
  const Recipe before = load_world(folder / "w.terrane");
  const std::string text = output_of("export a.terrane recipe", "a.json");
  apply(
      "w.terrane",
      R"([{"op": "set", "key": "latitude.south", "value": 3}, {"op": "stroke", "brush": "raise", "points": [[0, 0]]}])");
  const Recipe edited = load_world(folder / "w.terrane");
  EXPECT_THAT(run("import w.terrane a.json").err, HasSubstr("Took 5 strokes and features"));
  EXPECT_EQ(output_of("export w.terrane recipe", "b.json"), text);
  for (const std::string view :
       {" --width=500", " --width=300 --window=0,-3000,9000,3000",
        " --width=300 --window=5900,800,6500,1300", " --width=300 --window=4500,-2500,5500,-1500"})
    EXPECT_TRUE(output_of("render w.terrane --audience gm" + view, "b.png") ==
                output_of("render a.terrane --audience gm" + view, "a.png"));
  run("undo w.terrane");
  EXPECT_TRUE(load_world(folder / "w.terrane") == edited);
  run("redo w.terrane");
  EXPECT_EQ(output_of("export w.terrane recipe", "b.json"), text);
  run("undo w.terrane");
  run("undo w.terrane");
  apply("w.terrane", R"([{"op": "add", "kind": "pin", "points": [[0, 0]]}])");
  apply("w.terrane", R"([{"op": "add", "kind": "pin", "points": [[9, 0]]}])");
  EXPECT_TRUE(load_world(folder / "w.terrane") == before);
}

TEST_F(Recipes, HoldAHeightmapAndMakeAWorldThatIsMissing) {
  output_of("export a.terrane elevation --width=150", "a.tif");
  ASSERT_EQ(run("new h.terrane --heightmap a.tif --no-people").status, 0);
  output_of("export h.terrane recipe", "h.json");
  ASSERT_EQ(run("import new.terrane h.json").status, 0);
  EXPECT_TRUE(load_world(folder / "new.terrane") == load_world(folder / "h.terrane"));
}

TEST_F(Recipes, ForPlayersHoldNoSecret) {
  apply("a.terrane", R"([{"op": "add", "kind": "culture", "name": "Lair folk"},
      {"op": "add", "kind": "layer", "name": "Drafts", "visible": false},
      {"op": "add", "kind": "pin", "name": "Lair two", "layer": "Drafts", "points": [[0, 0]],
       "children": [{"kind": "pin", "points": [[5, 5]]}]}])");
  EXPECT_THAT(output_of("export a.terrane recipe --audience player", "a.json"),
              testing::AllOf(HasSubstr("Inn"), Not(HasSubstr("Lair")), Not(HasSubstr("Plots"))));
  EXPECT_EQ(run("import w.terrane a.json").status, 0);
}

TEST_F(Recipes, ForPlayersStackLayersWithNoGapForASecretOne) {
  apply("a.terrane", R"([{"op": "add", "kind": "layer", "name": "Over"},
      {"op": "add", "kind": "layer", "name": "Under", "order": -7},
      {"op": "add", "kind": "pin", "layer": "Over", "points": [[0, 0]]},
      {"op": "add", "kind": "pin", "layer": "Under", "points": [[0, 0]]}])");
  const auto recipe =
      nlohmann::json::parse(output_of("export a.terrane recipe --audience player", "a.json"));
  std::map<std::string, double> orders;
  for (const auto& item : recipe["items"]) {
    if (item["kind"] == "layer") orders[item["name"]] = item["order"];
  }
  EXPECT_EQ(orders, (std::map<std::string, double>{{"Over", 1}, {"Under", -1}}));
}

TEST_F(Recipes, ThatAreDamagedChangeNothing) {
  output_of("export a.terrane recipe", "a.json");
  const std::string before = read_file(folder / "w.terrane");
  for (const auto& [damage, cause] :
       {std::pair("$d", "damaged"),
        {"s/roughen/polish/", "marks[0]: there is no tool"},
        {R"(s/"terrain_version": 1/"terrain_version": 9/)", "install a newer one"},
        {R"(s/"layer":2/"layer":77/)", "item 1: layer is 77"}}) {
    shell(fmt::format("sed '{}' a.json | tee bad.json", damage));
    expect_refusal("import w.terrane bad.json", cause);
    expect_refusal("import new.terrane bad.json", cause);
  }
  EXPECT_TRUE(read_file(folder / "w.terrane") == before);
}

}  // namespace
}  // namespace terrane
