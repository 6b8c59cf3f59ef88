// What keeps names, numbers and icons readable where they meet the land and each other.
#include <gtest/gtest.h>

#include "chart/furniture.hpp"
#include "chart_support.hpp"

namespace terrane {
namespace {

/// Land west of x = 0, and sea east of it.
World coast() {
  Recipe recipe{.seed = "coast", .mode = "flat"};
  change_of(R"([{"op": "add", "kind": "mask", "fill": "sea", "exact": true,
                 "points": [[0, -1.5e6], [2.5e6, -1.5e6], [2.5e6, 1.5e6], [0, 1.5e6]]}])",
            recipe, 1)
      .apply_to(recipe);
  return World(recipe);
}

template <class Content>
std::vector<Box> boxes_of(const Drawing& drawing) {
  std::vector<Box> boxes;
  for (const auto& figure : drawing.figures) {
    if (const auto* words = std::get_if<Words>(&figure->content);
        words != nullptr && std::is_same_v<Content, Words>) {
      boxes.push_back(Box::of(words->baseline).grown(1));
    } else if (std::holds_alternative<Content>(figure->content)) {
      boxes.push_back(figure->bounds);
    }
  }
  return boxes;
}

TEST(Legibility, ARealmsNameKeepsToTheLandAndASeasToTheWater) {
  const World world = coast();
  for (const auto& [subclass, side] : {std::pair("realm", -1), std::pair("sea", 1)}) {
    const Json region =
        added("region", {{-3e5, -1e5}, {3e5, -1e5}, {3e5, 1e5}, {-3e5, 1e5}},
              {{"name", "Eastmarch"}, {"class", subclass}, {"core", {side * 1e5, 0}}});
    Chart chart(world, items_of({region}), chart_spec("atlas", 1000), nullptr);
    const Box name = chart.labels_in({-400, -200, 400, 200}).at(0)->bounds;
    EXPECT_GT(side * name.left, 0) << subclass;
    EXPECT_GT(side * name.right, 0) << subclass;
    EXPECT_GT(name.width(), 150) << subclass;
  }
}

TEST(Legibility, ARiversNameEndsAtItsMouth) {
  Recipe recipe = coast().recipe();
  change_of(R"([{"op": "add", "kind": "river", "name": "Anduar", "discharge": 900,
                 "points": [[-2e5, 0], [-1e5, 1e4], [2e4, 0]]}])",
            recipe, 2)
      .apply_to(recipe);
  const World world(recipe);
  Chart chart(world, {}, chart_spec("atlas", 8), nullptr);
  const std::vector<const Label*> names = chart.labels_in({-2500, -500, 1500, 500});
  ASSERT_FALSE(names.empty());
  for (const Label* name : names) EXPECT_LT(name->bounds.centre().x, 0);
}

TEST(Legibility, FurnitureCoversASeasNameBeforeTheLand) {
  const World world = coast();
  std::vector<Json> seas;
  for (const double y : {-2e5, -1e5, 0.0, 1e5, 2e5}) {
    seas.push_back(added("region", {{0, y - 5e4}, {4e5, y - 5e4}, {4e5, y + 5e4}, {0, y + 5e4}},
                         {{"name", "Great Eastern Sea"}, {"class", "sea"}, {"generated", true}}));
  }
  const Page page(
      world.frame(),
      page_spec_of(
          {{"window", {-4e5, -2.5e5, 4e5, 2.5e5}}, {"width", 800}, {"furniture", {"scale"}}}),
      named_style({}, "parchment"), Audience::kAll);
  Chart chart(world, items_of(seas), page.chart, nullptr);
  const std::vector<Box> cards = boxes_of<Paint>(furnish(page, chart));
  ASSERT_FALSE(cards.empty());
  for (const Box& card : cards) EXPECT_GT(card.left, 0);
}

TEST(Legibility, YourTownIsNamedBeforeAGeneratedCity) {
  const World world({.seed = "plain", .mode = "flat"});
  const Items items = items_of(
      {added("pin", {{0, 0}}, {{"name", "Mine"}, {"class", "town"}}),
       added("pin", {{0, 0}}, {{"name", "Made"}, {"class", "city"}, {"generated", true}})});
  Chart chart(world, items, chart_spec("atlas", 100), nullptr);
  EXPECT_EQ(chart.labels_in({-99, -99, 99, 99}).back()->subject, 1);
}

TEST(Legibility, NoResourceLiesUnderAnIcon) {
  const World world(recipe_of("oak"));
  const ChartSpec spec = chart_spec("resources", 4000);
  const Box box{-200, -200, 200, 200};
  const std::vector<Box> deposits =
      boxes_of<Stamp>(Chart(world, {}, spec, nullptr).figures_in(box).land);
  ASSERT_GT(deposits.size(), 10);
  const Point town = deposits[deposits.size() / 2].centre();
  Chart chart(world, items_of({added("pin", {spec.scale.in_world(town)})}), spec, nullptr);
  const std::vector<Box> left = boxes_of<Stamp>(chart.figures_in(box).land);
  EXPECT_GT(left.size(), deposits.size() / 2);
  for (const Box& deposit : left) EXPECT_FALSE(deposit.meets(Box::around(town, 9, 9)));
}

TEST(Legibility, ContourFiguresKeepClearOfAGridsNumbers) {
  const World world(recipe_of("oak"));
  ChartSpec spec = chart_spec("topographic", 200);
  spec.grid = parse_grid("hex:8km:numbered");
  const auto scenery = std::make_shared<Scenery>(world, spec.style, spec.scale);
  const Box box = Box::around(spec.scale(landmark(world, "highest_range")), 250, 250);
  const std::vector<Box> texts =
      boxes_of<Words>(Chart(world, {}, spec, scenery).figures_in(box).land);
  ASSERT_GT(texts.size(), 100);
  for (const Box& one : texts)
    EXPECT_EQ(std::ranges::count_if(texts, [&](const Box& other) { return one.meets(other); }), 1);
}

TEST(Legibility, ADashedRoadGainsTwoEdgesOnceItIsWideEnough) {
  const Items items = items_of({added("route", {{0, 0}, {900, 0}}, {{"class", "road"}})});
  const Style style = named_style({}, "parchment");
  EXPECT_EQ(Appearances(items, style, 10).of(*items.all()[0])->dash, "dashed");
  const auto near = Appearances(items, style, 1).of(*items.all()[0]);
  EXPECT_EQ(near->dash, "solid");
  EXPECT_TRUE(near->fill.shows());
}

}  // namespace
}  // namespace terrane
