#include <gmock/gmock.h>

#include "chart_support.hpp"
#include "exchange/people_layers.hpp"
#include "objects/outline.hpp"
#include "people/lots.hpp"
#include "people/network.hpp"
#include "people/populate.hpp"
#include "people/register.hpp"
#include "people/river_names.hpp"
#include "people/stand_ins.hpp"
#include "people/town_plan.hpp"
#include "people/travel.hpp"
#include "people/troubles.hpp"
#include "sculpting_support.hpp"

namespace terrane {
namespace {

Grid ground_of(const std::function<float(float, float)>& value) {
  return tabulate(121, 121, [&](int x, int y) {
    return value(static_cast<float>(x - 60), static_cast<float>(y - 60));
  });
}

void expect_one_near(const std::vector<StrategicPoint>& points, int x, int y, double reach) {
  ASSERT_EQ(points.size(), 1);
  EXPECT_LE(std::hypot(points[0].x - 60 - x, points[0].y - 60 - y), reach);
  EXPECT_THAT(points[0].score, testing::AllOf(testing::Gt(0), testing::Le(10)));
}

TEST(Strategic, ANotchInARidgeIsItsOnePass) {
  const auto ridge = [](float notch_m) {
    return ground_of(
        [=](float x, float y) { return bump(y / 40) * (3000 - notch_m * bump((x - 7) / 14)); });
  };
  expect_one_near(find_passes(ridge(1200), 10, 100), 7, 0, 1);
  EXPECT_TRUE(find_passes(ridge(0), 10, 100).empty());
}

TEST(Strategic, FirmBanksOnAMarshyRiverAreItsOneCrossing) {
  const Grid river = ground_of([](float /*x*/, float y) { return y == 0 ? 500.F : 0; });
  const Grid height =
      ground_of([](float x, float y) { return y == 0 ? 0 : 0.5F + 40 * bump((x + 20) / 4); });
  expect_one_near(find_crossings(height, river, 14, 60), -20, 0, 3);
}

TEST(Strategic, TwoCapesMakeOneStrait) {
  const Grid shore = ground_of([](float x, float y) {
    return std::max(50 - std::hypot(x, y - 53), 50 - std::hypot(x, y + 53));
  });
  expect_one_near(find_straits(shore, 10), 0, 0, 12);
}

TEST(Strategic, ACoveIsOneHarbourAndItsMirrorOnePeninsula) {
  const auto cove = [](float x, float y) {
    return std::min({12 - y, std::hypot(x, y) - 6, std::max(std::abs(x) - 2, -y)});
  };
  expect_one_near(find_harbours(ground_of(cove), 8), 0, 0, 6);
  expect_one_near(find_peninsulas(ground_of([&](float x, float y) { return -cove(x, y); }), 8), 0,
                  0, 6);
  EXPECT_TRUE(find_harbours(ground_of([](float /*x*/, float y) { return -y; }), 8).empty());
}

TEST(Resources, GoldComesBeforeIronAndIronBeforeTheBiomesOwn) {
  Prospect place{"mountain", 0, kDryLand, 2500, 0, 1, 0, 1, true};
  const auto all = [](Resource) { return true; };
  EXPECT_EQ(resource_at(place, all), kGold);
  place.is_near_river = false;
  EXPECT_EQ(resource_at(place, all), kIron);
  EXPECT_EQ(resource_at(place, [](Resource one) { return one != kIron; }), kStone);
}

TEST(Names, AreVariedAndDecentAndFollowAUsersList) {
  EXPECT_FALSE(is_decent("Scünthorpe"));
  for (int number = 0; number < 12; ++number) {
    const Language language("seed/" + std::to_string(number));
    std::set<std::string> names;
    for (int i = 0; i < 200; ++i) names.insert(language.name(Seed()[i], "ford").text);
    EXPECT_GT(names.size(), 90) << number;
    EXPECT_TRUE(std::ranges::all_of(names, is_decent));
  }
  EXPECT_THAT(Language("any", "Бор\n\nБелгород\n Белово ").name(Seed()).text,
              testing::StartsWith("Б"));
}

TEST(Claims, MoveGroundFromOneRealmToAnother) {
  const Json realm{{"class", "realm"}};
  const Items before = items_of({added("region", {{0, 0}, {10, 0}, {10, 10}, {0, 10}}, realm),
                                 added("region", {{10, 0}, {20, 0}, {20, 10}, {10, 10}}, realm)});
  const Items after = edited(
      before,
      Json::parse(R"([{"op": "claim", "id": 1, "points": [[5, 0], [14, 0], [14, 10], [5, 10]]}])"));
  EXPECT_EQ(after.find(1)->bounds.east, 14);
  EXPECT_EQ(after.find(2)->bounds.west, 14);
}

TEST(Claims, LeaveNoRealmsNameOnGroundThatItLost) {
  const Items before =
      items_of({added("region", {{0, 0}, {10, 0}, {10, 10}, {0, 10}}, {{"core", {2, 2}}}),
                added("region", {{10, 0}, {20, 0}, {20, 10}, {10, 10}}, {{"core", {12, 2}}})});
  const Items after = edited(
      before,
      Json::parse(R"([{"op": "claim", "id": 1, "points": [[5, 0], [14, 0], [14, 10], [5, 10]]}])"));
  EXPECT_EQ(after.find(1)->core, (WorldPoint{2, 2}));
  EXPECT_GT(after.find(2)->core.x, 14);
}

TEST(Roads, GoRoundAnInletThatIsNarrowerThanACell) {
  Recipe recipe = recipe_of("inlet", {"flat.height=30", "flat.texture=0"});
  recipe.mode = "flat";
  const World plain(recipe);
  const Frame& frame = plain.frame();
  // Between two columns of cells, whose centres stay dry.
  const auto at = [&](double column, double row) {
    return frame.to_world(column * frame.cell_m(), row * frame.cell_m());
  };
  const World world =
      with(plain, {mark_of(Tool::kSea, 0.3 * frame.cell_m(), {at(20, -1), at(20, 16)})});
  const Country country(world);
  std::vector<Settlement> towns;
  for (const WorldPoint site : {at(16.5, 10.5), at(23.5, 10.5)})
    towns.push_back({"town", country.cell_at(site), site});
  ASSERT_NE(query(world, at(20, 10.5), 100).water, kDryLand);
  const std::vector<Way> roads = lay_roads(country, towns, {});
  ASSERT_EQ(roads.size(), 1);
  EXPECT_LT(bounds_of(roads[0].points, 0).south, at(20, 16).y);
  const Journey walk =
      journeys_between(country, {}, Audience::kAll, towns[0].at, towns[1].at).at(0);
  EXPECT_LT(bounds_of(walk.way, 0).south, at(20, 16).y);
}

TEST(Towns, AFarBankGetsOneBridgeAcrossWaterTooWideForAStreet) {
  Recipe recipe = recipe_of("sound", {"flat.height=10", "flat.texture=0"});
  recipe.mode = "flat";
  const World world = with(World(recipe), {mark_of(Tool::kSea, 330, {{450, -4000}, {450, 4000}})});
  const TownPlan plan = plan_town(world, {"city", {0, 0}, 50'000, Seed()}, {}, Language("any"));
  const auto spans_it = [&](const Path& bridge) {
    return length_m(bridge) > 100 && (bridge.front().x < 450) != (bridge.back().x < 450);
  };
  EXPECT_EQ(std::ranges::count_if(plan.bridges, spans_it), 1);
}

TEST(Towns, HousesKeepClearOfWaterThatOnlyACloseViewShows) {
  const World world(recipe_of("meadows", {"climate.wetness=2", "latitude.south=40"}));
  // Brooks on level ground, which wind and leave oxbows on levels finer than a town's own.
  const Locality plain(world, level_with(world.frame(), 80),
                       square_about(landmark(world, "largest_mouth"), 15'000));
  int towns = 0;
  for (const Reach& brook : plain.streams) {
    if (brook.ease < 0.9F || brook.width_m < 1.5F || brook.width_m > 6 || brook.from_level_m < 1)
      continue;
    if (++towns > 6) break;
    const Town town{"town", plain.to_world(brook.line.from), 6000, Seed(brook.id)};
    const View view = view_around(world, town.at, 0.8, 1200);
    const Grid water = layer_of(world, view, "water");
    const TownPlan plan = plan_town(world, town, {}, Language("any"));
    EXPECT_GT(plan.houses.size(), 200);
    for (const Path& house : plan.houses) {
      const auto is_wet = [&](int step) {
        const WorldPoint at = partway(house[step / 8], house[(step / 8 + 1) % 4], step % 8 / 8.0);
        const PixelRect under{floor_to_int((at.x - view.window().west) / view.pixel_m()),
                              floor_to_int((view.window().north - at.y) / view.pixel_m()), 1, 1};
        return overlap(water.rect(), under) && kind_at(water, under.left, under.top) != kDryLand;
      };
      EXPECT_TRUE(std::ranges::none_of(std::views::iota(0, 32), is_wet))
          << house[0].x << ", " << house[0].y;
    }
  }
  EXPECT_GT(towns, 3);
}

class People : public testing::Test {
 protected:
  static Recipe small() {
    Recipe recipe = recipe_of(
        "people", {"people.nations=3", "people.spacing=60", "people.towns=3", "land.continents=1"});
    recipe.set_size("500x350km");
    return recipe;
  }

  World world{small()};
  Items items = populated({}, {});

  Items populated(const Items& before, const Peopling& wanted) {
    return edited(before, Json::parse(people_edits(world, before, wanted)));
  }

  static std::vector<const Item*> all_of(const Items& some, std::string_view subclass) {
    std::vector<const Item*> found;
    for (const ItemPointer& item : some.all()) {
      if (item->subclass == subclass) found.push_back(item.get());
    }
    return found;
  }
};

TEST_F(People, EachRealmHasACapitalOnDryLandAndNamesDiffer) {
  const Country country(world);
  const std::vector<const Item*> capitals = all_of(items, "capital");
  ASSERT_EQ(capitals.size(), 3);
  for (const Item* realm : all_of(items, "realm")) {
    std::set<int> cells;
    for (const Geometry& shape : realm->shapes)
      std::ranges::copy(cells_within(country, shape.lines), std::inserter(cells, cells.end()));
    EXPECT_EQ(std::ranges::count_if(capitals,
                                    [&](const Item* capital) {
                                      return cells.contains(country.cell_at(capital->core));
                                    }),
              1);
    EXPECT_GE(items.family_of(*realm).descendants, 1);
  }
  std::set<std::string> names;
  for (const ItemPointer& item : items.all())
    EXPECT_TRUE(item->name.empty() || names.insert(item->name).second) << item->name;
  EXPECT_TRUE(troubles_of(world, items).empty());
  const Item& road = *all_of(items, "road").at(0);
  const Path& way = road.shapes[0].lines[0];
  const std::vector<Journey> journeys =
      journeys_between(country, items, Audience::kAll, way.front(), way.back());
  EXPECT_GE(journeys.at(0).days, gap_m(way.front(), way.back()) / 30'000);
  EXPECT_LT(journeys.at(1).days, journeys[0].days);
}

TEST_F(People, WhatTheUserTouchedIsKeptAndRoadsFollowAMovedTown) {
  const Item& moved = *all_of(items, "capital").at(0);
  const Item& razed = *all_of(items, "capital").at(1);
  const auto roads_at = [](const Items& some, WorldPoint at) {
    return std::ranges::count_if(all_of(some, "road"), [&](const Item* road) {
      return std::min(gap_m(road->shapes[0].lines[0].front(), at),
                      gap_m(road->shapes[0].lines[0].back(), at)) < 1;
    });
  };
  const Items touched =
      edited(items, {{{"op", "transform"}, {"ids", {moved.id}}, {"move", {300, 0}}},
                     {{"op", "delete"}, {"id", razed.id}}});
  EXPECT_GT(roads_at(items, moved.core), 0);
  EXPECT_EQ(roads_at(touched, touched.find(moved.id)->core), roads_at(items, moved.core));
  const Items again = populated(touched, {});
  EXPECT_EQ(again.find(moved.id), touched.find(moved.id));
  EXPECT_EQ(all_of(again, "capital").size(), 3);
  for (const Item* capital : all_of(again, "capital"))
    EXPECT_GT(gap_m(capital->core, razed.core), 5000);
}

TEST_F(People, ARenamedRealmKeepsItsCapitalAndTheRestTheirNumber) {
  const Items again = populated(
      edited(items,
             {{{"op", "update"}, {"id", all_of(items, "realm").at(1)->id}, {"name", "Mine"}}}),
      {});
  EXPECT_EQ(all_of(again, "realm").size(), 3);
  EXPECT_EQ(all_of(again, "capital").size(), 3);
  EXPECT_EQ(std::ranges::count_if(all_of(items, "capital"),
                                  [&](const Item* old) { return again.find(old->id) != nullptr; }),
            1);
}

TEST_F(People, ARenamedSecretLayerStaysSecretAndALockedOneAsItWas) {
  const ItemId towns = items.named(Kind::kLayer, "Settlements")->id;
  const ItemId routes = items.named(Kind::kLayer, "Routes")->id;
  const Items again = populated(
      edited(items, {{{"op", "update"}, {"id", towns}, {"name", "Towns"}, {"audience", "gm"}},
                     {{"op", "update"}, {"id", routes}, {"locked", true}}}),
      {.variation = "again"});
  for (const Item* shown : again.in(world.frame().bounds(), {Audience::kAll, std::nullopt}))
    EXPECT_FALSE(is_settlement(*shown));
  EXPECT_FALSE(all_of(again, "capital").empty());
  EXPECT_EQ(all_of(again, "road"), all_of(items, "road"));
}

TEST_F(People, NoRoadFollowsASecretTownAndNoLockedOneAnyTown) {
  const ItemId town = all_of(items, "capital").at(0)->id;
  const Json move{{"op", "transform"}, {"ids", {town}}, {"move", {9000, 0}}};
  for (const Json& first :
       {Json{{"op", "update"}, {"id", town}, {"audience", "gm"}},
        Json{{"op", "update"}, {"id", items.named(Kind::kLayer, "Routes")->id}, {"locked", true}}})
    EXPECT_EQ(all_of(edited(items, {first, move}), "road"), all_of(items, "road"));
}

TEST_F(People, ARenamedCultureKeepsItsTowns) {
  const Item& town = *all_of(items, "capital").at(0);
  const ItemId culture =
      items.named(Kind::kCulture, tag_of(town, "culture").get<std::string>())->id;
  const Items after = edited(items, {{{"op", "update"}, {"id", culture}, {"name", "Greek"}}});
  EXPECT_EQ(tag_of(*after.find(town.id), "culture"), "Greek");
}

TEST(Ocean, HasNoSettlements) {
  Recipe recipe = recipe_of("deep", {"flat.height=-100"});
  recipe.mode = "flat";
  EXPECT_THAT(people_edits(World(recipe), {}, {}), testing::Not(testing::HasSubstr("capital")));
}

TEST_F(People, ADrownedTownIsAConflictThatItsFixEnds) {
  const Item& town = *all_of(items, "capital").at(0);
  Recipe recipe = small();
  const Json pit{
      {"op", "stroke"}, {"brush", "sea"}, {"radius", 5000}, {"points", points_json({town.core})}};
  change_of(Json::array({pit}).dump(), recipe, 100'000).apply_to(recipe);
  const World flooded(recipe, world);
  const std::vector<Trouble> troubles = troubles_of(flooded, items);
  const auto trouble = std::ranges::find(troubles, town.id, &Trouble::object);
  ASSERT_NE(trouble, troubles.end());
  EXPECT_EQ(std::ranges::count(troubles_of(flooded, edited(items, Json::parse(trouble->fix))),
                               town.id, &Trouble::object),
            0);
}

TEST_F(People, PopulatingAWindowLeavesTheRestAndTakesTheUsersNames) {
  const WorldRect window = square_about(all_of(items, "capital").at(0)->core, 70'000);
  const Items after = populated(items, {.window = window, .variation = "again"});
  for (const ItemPointer& item : items.all()) {
    if (is_object(item->kind) && !item->bounds.meets(window)) {
      EXPECT_EQ(after.find(item->id), item) << item->name;
    }
  }
  EXPECT_EQ(all_of(after, "capital").size(), 3);
  const Items named = populated({}, {.name_lists = {"Aberfeldy\nBallater\nCrieff\nDunkeld"}});
  EXPECT_TRUE(std::ranges::any_of(named.all(), [](const ItemPointer& item) {
    return is_settlement(*item) && item->name == "Crieff";
  }));
}

TEST_F(People, TheNationLayerGivesEachCapitalItsOwnRealm) {
  std::set<int> ids;
  for (const Item* capital : all_of(items, "capital")) {
    const View view = view_around(world, capital->core, 100, 1);
    const RasterLayer layer = nation_layer(world, items, view, {});
    EXPECT_EQ(layer.classes.size(), 4);
    stream_raster(world, view, layer.raster, [&](auto rows) { ids.insert(rows[0]); });
  }
  EXPECT_THAT(ids, testing::ElementsAre(1, 2, 3));
}

TEST_F(People, ARiversNameIsOnItsWater) {
  std::set<std::string> stored;
  for (const Item* river : all_of(items, "river")) stored.insert(river->name);
  const River largest = named_rivers(world, items, Audience::kAll, whole_view(world, 1000)).at(0);
  EXPECT_THAT(stored, testing::Contains(largest.name));
  int named = 0;
  for (int tenth = 3; tenth < 10; ++tenth) {
    const WorldPoint at = largest.points[largest.points.size() * tenth / 10].at;
    const Spot spot = named_spot(world, items, Audience::kAll, at, 500);
    EXPECT_EQ(spot.river_name, spot.water == kLakeWater ? "" : largest.name);
    named += spot.river_name.empty() ? 0 : 1;
  }
  EXPECT_GT(named, 0);
}

TEST_F(People, EachRealmAndProvinceIsNamedOnItsOwnDryLand) {
  const Country country(world);
  for (const ItemPointer& region : items.all()) {
    if (region->subclass != "realm" && region->subclass != "province") continue;
    EXPECT_TRUE(country.cells[country.cell_at(region->core)].is_land()) << region->name;
    EXPECT_TRUE(std::ranges::any_of(region->shapes, [&](const Geometry& shape) {
      return holds(shape.lines, region->core);
    })) << region->name;
  }
}

TEST_F(People, RealmsAgreeOnTheirBorderCloseUp) {
  std::map<std::pair<double, double>, std::vector<const Item*>> owners;
  for (const Item* province : all_of(items, "province")) {
    for (const auto [x, y] : province->shapes[0].lines[0]) owners[{x, y}].push_back(province);
  }
  int compared = 0;
  for (const auto& [at, sides] : owners) {
    const WorldPoint centre{at.first, at.second};
    if (sides.size() != 2 || query(world, centre, 1000).water != kDryLand || ++compared > 3)
      continue;
    const auto points_near = [&](const Item* side) {
      Populace populace(world, items, {}, 30);
      std::set<std::pair<double, double>> points;
      for (const Geometry& shape : populace.shapes_of(*side, square_about(centre, 3000))) {
        for (const WorldPoint point : shape.lines[0])
          if (gap_m(point, centre) < 600) points.emplace(point.x, point.y);
      }
      return points;
    };
    EXPECT_THAT(points_near(sides[0]),
                testing::AllOf(testing::Not(testing::IsEmpty()), points_near(sides[1])));
  }
  EXPECT_GT(compared, 0);
}

TEST_F(People, AStoredVillageTakesThePlaceOfTheDerivedOneAndKeepsItsHouses) {
  const WorldRect window = square_about(all_of(items, "capital").at(0)->core, 20'000);
  Populace afar(world, items, {}, 100);
  const std::vector<const Item*> villages = afar.places_in(window);
  const Item& village = *villages.at(0);
  Json edit = Json::parse(village.text);
  edit.update({{"op", "add"},
               {"kind", "pin"},
               {"name", "Renamed"},
               {"points", points_json({village.core})}});
  const Items stored = edited(items, Json::array({edit}));
  EXPECT_EQ(Populace(world, stored, {}, 100).places_in(window).size(), villages.size() - 1);
  const auto houses_in = [&](const Items& some) {
    Populace close(world, some, {}, 2);
    const auto works = close.works_in(square_about(village.core, 30));
    return (*std::ranges::find(works[1], "building", &Item::subclass))->shapes.size();
  };
  EXPECT_EQ(houses_in(stored), houses_in(items));
}

TEST_F(People, ATownsGroundCanBeReplaced) {
  const WorldPoint centre = all_of(items, "capital").at(0)->core;
  const auto keys_in = [&](const Items& some) {
    Populace populace(world, some, {}, 50);
    const auto works = populace.works_in(square_about(centre, 50));
    std::vector<std::string> keys;
    for (const Item* work : works[0])
      keys.push_back(key_of(work->subclass, work->shapes[0].lines[0]));
    return keys;
  };
  const std::string key = keys_in(items).at(0);
  const Json pin{
      {"op", "add"}, {"kind", "pin"}, {"points", points_json({centre})}, {"replaces", key}};
  EXPECT_THAT(keys_in(edited(items, Json::array({pin}))), testing::Not(testing::Contains(key)));
}

TEST_F(People, ATownIsTheSameOnEveryVisitAndItsHousesStandApart) {
  const WorldPoint centre = all_of(items, "capital").at(0)->core;
  const auto houses_at = [&](double unit_m, const WorldRect& window) {
    Populace populace(world, items, {}, unit_m);
    const auto works = populace.works_in(window);
    std::vector<Path> houses;
    for (const Item* work : works[1]) {
      if (work->subclass != "building" || !work->bounds.holds(centre)) continue;
      for (const Geometry& shape : work->shapes) houses.push_back(shape.lines[0]);
    }
    return houses;
  };
  const std::vector<Path> houses = houses_at(1, square_about(centre, 50));
  ASSERT_GT(houses.size(), 200);
  EXPECT_TRUE(houses_at(6, square_about({centre.x + 900, centre.y}, 1500)) == houses);
  Lots lots(2000);
  for (const Path& house : houses) {
    const auto at = [&](int i) { return Point{house[i].x - centre.x, house[i].y - centre.y}; };
    const Lot lot{between(at(0), at(2), 0.5), direction(at(1) - at(0)), length(at(1) - at(0)),
                  length(at(2) - at(1))};
    ASSERT_TRUE(lots.is_free(lot));
    lots.take(lot);
  }
}

}  // namespace
}  // namespace terrane
