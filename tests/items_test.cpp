#include <gmock/gmock.h>

#include "chart_support.hpp"
#include "core/error.hpp"
#include "exchange/item_reports.hpp"
#include "objects/item_json.hpp"
#include "objects/search.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr WorldRect kEverywhere{-1e7, -1e7, 1e7, 1e7};
constexpr const char* kFamily = R"([
  {"op": "add", "kind": "layer", "name": "Towns"},
  {"op": "add", "kind": "quick_style", "name": "Red", "colour": "#ff0000", "size": 30},
  {"op": "add", "kind": "region", "name": "Shire", "points": [[0, 0], [1000, 0], [1000, 1000], [0, 1000]],
   "children": [{"kind": "pin", "name": "Inn", "layer": "Towns", "quick_style": "Red", "size": 9,
                 "tags": {"Öl": "dark"}, "points": [[2000, 500]]}]}])";

Items after(const Items& items, const char* edits) { return edited(items, Json::parse(edits)); }

std::vector<ItemId> ids_of(const std::vector<const Item*>& items) {
  std::vector<ItemId> ids(items.size());
  std::ranges::transform(items, ids.begin(), &Item::id);
  std::ranges::sort(ids);
  return ids;
}

void expect_refusal(const Items& items, const std::string& edit, const std::string& cause) {
  EXPECT_THAT([&] { after(items, ("[" + edit + "]").c_str()); },
              ThrowsMessage<InputError>(HasSubstr(cause)))
      << edit;
}

TEST(Items, ZoomLevelsBeginWhereTheManualSays) {
  int level = 0;
  for (const double edge_m : {4000, 1000, 250, 30, 4, 1}) {
    EXPECT_EQ(zoom_level(edge_m), level);
    EXPECT_EQ(zoom_level(0.999 * edge_m), ++level);
  }
  EXPECT_EQ(zoom_level(kFinestPixelM), 7);
}

TEST(Items, TheIndexFindsWhatASearchOfAllWould) {
  std::vector<Json> edits = crowd(Seed(1), 2000, {}, 5e5);
  for (std::size_t i = 0; i < edits.size(); ++i) {
    edits[i].update(
        {{"min_zoom", i % 4}, {"max_zoom", 3 + i % 5}, {"audience", kAudienceNames.at(i % 3)}});
  }
  const Items items = items_of(edits);
  std::size_t total = 0;
  for (int i = 0; i < 60; ++i) {
    const WorldPoint at{Seed(2)[i].between(-5e5, 5e5, 0), Seed(2)[i].between(-5e5, 5e5, 1)};
    const WorldRect window = bounds_of({&at, 1}, 3000.0 * i);
    const Showing showing{i % 3 == 0 ? Audience::kAll : Audience::kGameMaster, i % kZoomLevels};
    std::vector<ItemId> wanted;
    for (const ItemPointer& item : items.all()) {
      if (item->bounds.meets(window) && item->audience <= showing.audience &&
          item->min_zoom <= showing.zoom && showing.zoom <= item->max_zoom)
        wanted.push_back(item->id);
    }
    EXPECT_EQ(ids_of(items.in(window, showing)), wanted);
    total += wanted.size();
  }
  EXPECT_GT(total, 500);
}

TEST(Items, SecrecyAndHidingPassDown) {
  const Items items = after({}, kFamily);
  const auto seen = [&](const char* edit, const Showing& showing = {}) {
    return ids_of(after(items, edit).in(kEverywhere, showing));
  };
  EXPECT_THAT(seen("[]"), ElementsAre(3, 4));
  EXPECT_THAT(seen(R"([{"op": "update", "id": 3, "audience": "gm"}])"), ElementsAre());
  EXPECT_THAT(seen(R"([{"op": "update", "id": 3, "audience": "gm"}])", {Audience::kGameMaster}),
              ElementsAre(3, 4));
  EXPECT_THAT(seen(R"([{"op": "update", "id": 1, "audience": "hidden"}])", {Audience::kGameMaster}),
              ElementsAre(3));
  EXPECT_THAT(seen(R"([{"op": "update", "id": 1, "visible": false}])"), ElementsAre(3));
  EXPECT_THAT(
      seen(R"([{"op": "update", "id": 1, "visible": false}])", {.layers = std::vector<ItemId>{1}}),
      ElementsAre(3, 4));
}

TEST(Items, AFamilyMovesAndGoesTogether) {
  const Items items = after({}, kFamily);
  EXPECT_EQ(items.family_of(*items.find(3)).bounds.east, 2000);
  const Items moved = after(
      items,
      R"([{"op": "transform", "ids": [3], "scale": 2, "rotate": 90, "about": [0, 0], "move": [10, 0]}])");
  EXPECT_EQ(moved.find(4)->core, (WorldPoint{1010, -4000}));
  const Items back = after(
      moved,
      R"([{"op": "transform", "ids": [3, 4], "scale": 0.5, "rotate": -90, "about": [10, 0], "move": [-10, 0]}])");
  EXPECT_EQ(edit_of(*back.find(3)), edit_of(*items.find(3)));
  EXPECT_EQ(after(items, R"([{"op": "delete", "id": 3}])").all().size(), 2);
  const Items unnested =
      after(items, R"([{"op": "update", "id": 4, "parent": null}, {"op": "delete", "id": 3}])");
  EXPECT_THAT(ids_of(unnested.in(kEverywhere, {})), ElementsAre(4));
}

TEST(Items, ADeletedQuickStyleLeavesItsLook) {
  const Items items = after(after({}, kFamily), R"([{"op": "delete", "id": 2}])");
  const auto look = Appearances(items, named_style({}, "atlas")).of(*items.find(4));
  EXPECT_EQ(look->colour, (Ink{255, 0, 0, 1}));
  EXPECT_EQ(look->size, 9);
}

TEST(Items, AnObjectsOwnTrueWidthCanNarrowIt) {
  const Items items =
      items_of({added("route", {{0, 0}, {900, 0}}, {{"class", "road"}, {"true_width", 2}})});
  const auto look = Appearances(items, named_style({}, "parchment"), 1).of(*items.find(1));
  EXPECT_EQ(look->line_width, 2);
  EXPECT_EQ(look->dash, "dashed");
}

TEST(Items, AClaimTakesNothingFromTheRegionsAboveIt) {
  const Items items = after({}, R"([
    {"op": "add", "kind": "region", "points": [[0, 0], [900, 0], [0, 900]],
     "children": [{"kind": "region", "points": [[0, 0], [90, 0], [0, 90]]}]},
    {"op": "claim", "id": 2, "points": [[0, 0], [2000, 0], [0, 2000]]}])");
  ASSERT_EQ(items.all().size(), 2);
  for (const ItemPointer& region : items.all()) EXPECT_EQ(region->bounds.east, 2000);
}

TEST(Items, AClaimOfAWholeRegionKeepsItsPinsAndTheirSecrets) {
  const Items items = after({}, R"([
    {"op": "add", "kind": "region", "points": [[-90, 0], [0, 0], [0, 90]]},
    {"op": "add", "kind": "region", "points": [[0, 0], [900, 0], [0, 900]],
     "children": [{"kind": "region", "audience": "gm", "points": [[0, 0], [90, 0], [0, 90]],
       "children": [{"kind": "pin", "name": "Lair", "points": [[9, 9]]}]}]},
    {"op": "claim", "id": 1, "points": [[0, 0], [2000, 0], [0, 2000]]}])");
  ASSERT_EQ(items.all().size(), 2);
  EXPECT_EQ(items.find(4)->parent, 1);
  EXPECT_EQ(items.audience_of(*items.find(4)), Audience::kGameMaster);
}

TEST(Items, AClaimGrowsEveryAncestorAtItsRivalsCost) {
  const Items items = after({}, R"([
    {"op": "add", "kind": "region", "class": "realm", "points": [[0, 0], [900, 0], [0, 900]],
     "children": [{"kind": "region", "class": "province", "points": [[0, 0], [90, 0], [0, 90]],
       "children": [{"kind": "region", "class": "shire", "points": [[0, 0], [9, 0], [0, 9]]}]}]},
    {"op": "add", "kind": "region", "class": "realm", "points": [[1000, 0], [3000, 0], [3000, 900]]},
    {"op": "claim", "id": 3, "points": [[0, 0], [2000, 0], [2000, 900], [0, 900]]}])");
  for (const ItemId id : {1, 2, 3}) EXPECT_EQ(items.find(id)->bounds.east, 2000) << id;
  EXPECT_EQ(items.find(4)->bounds.west, 2000);
}

TEST(Items, ALockedObjectChangesOnlyAsItIsUnlocked) {
  const Items items =
      after({}, R"([{"op": "add", "kind": "pin", "locked": true, "points": [[0, 0]]}])");
  expect_refusal(items, R"({"op": "update", "id": 1, "name": "Inn"})", "is locked");
  expect_refusal(items, R"({"op": "update", "id": 1, "name": "Inn", "locked": true})", "is locked");
  EXPECT_TRUE(after(items, R"([{"op": "update", "id": 1, "locked": true}])").find(1)->is_locked);
  const Items open = after(items, R"([{"op": "update", "id": 1, "name": "Inn", "locked": false}])");
  EXPECT_EQ(open.find(1)->name, "Inn");
}

TEST(Items, APinPullsARouteOfItsOwnBatchHoweverLongThatIs) {
  std::vector<Json> edits(1200, added("pin", {{0, 0}}));
  edits.push_back(added("route", {{-0.5, 0}, {9000, 0}}, {{"follow", "towns"}}));
  const Json move{{"op", "transform"}, {"ids", {1}}, {"move", {0, 100}}};
  edits.insert(edits.end(), 2, move);
  EXPECT_EQ(items_of(edits).find(1201)->shapes[0].lines[0].front(), (WorldPoint{0, 200}));
}

TEST(Items, AClaimKeepsARegionsFurtherPoints) {
  const Items items = after({}, R"([
    {"op": "add", "kind": "region", "points": [[0, 0], [900, 0], [0, 900]],
     "shapes": [{"type": "points", "points": [[5, 5]]}]},
    {"op": "claim", "id": 1, "points": [[0, 0], [2000, 0], [0, 900]]}])");
  EXPECT_EQ(items.find(1)->bounds.east, 2000);
  EXPECT_EQ(icon_points(*items.find(1)).size(), 1);
}

TEST(Items, WrongEditsNameTheirCause) {
  const Items items = after({}, kFamily);
  const std::string pin = R"({"op": "add", "kind": "pin", "points": [[0, 0]], )";
  expect_refusal(items, pin + R"("colur": "#fff"})", "\"colur\" is not a field of a pin");
  expect_refusal(items, pin + R"("colour": "red"})", "must be #rrggbb");
  expect_refusal(items, pin + R"("icon": "castel"})", "terrane icons");
  expect_refusal(items, pin + R"("layer": "Red"})", "no such layer");
  expect_refusal(items, pin + R"("parent": 1})", "no such object");
  expect_refusal(items, pin + R"("min_zoom": 5, "max_zoom": 2})", "min_zoom is 5");
  expect_refusal(items, pin + R"("tags": {"a": []}})", "a tag is a list");
  expect_refusal(items, pin + R"("name": "a\u0000b"})", "name is");
  expect_refusal(items, pin + R"("shapes": [3]})", "shapes: type");
  expect_refusal(items, R"({"op": "add", "kind": "pin"})", "points is missing");
  expect_refusal(items, R"({"op": "add", "kind": "pin", "points": [[9e6, 0]]})",
                 "beyond the world's edge");
  expect_refusal(items, R"({"op": "add", "kind": "route", "points": [[1, 1], [1, 1]]})",
                 "needs 2 or more");
  expect_refusal(items, R"({"op": "add", "kind": "layer", "name": "Towns"})", "another layer");
  expect_refusal(items, R"({"op": "add", "kind": "image", "name": "x", "data": "AAAA"})",
                 "neither PNG nor SVG");
  expect_refusal(
      items,
      R"({"op": "add", "kind": "image", "name": "x", "data": "iVBORw0KGgoAAAANSUhEUgABAAAAAQAA"})",
      "the limit is 4096");
  expect_refusal(items,
                 R"({"op": "add", "kind": "style", "name": "x", "definition": {"papre": 1}})",
                 "not a key of a style");
  expect_refusal(
      items,
      R"({"op": "add", "kind": "map", "name": "x", "window": [0, 0, 9, 9], "grid": "hex:6"})",
      "must end in m, km");
  expect_refusal(items, R"({"op": "update", "id": 3, "parent": 4})", "lies within it");
  expect_refusal(items, R"({"op": "delete", "id": 1})", "object 4 still uses that layer");
  const Items locked = after(items, R"([{"op": "update", "id": 1, "locked": true}])");
  for (const char* edit :
       {R"({"op": "update", "id": 4, "layer": null})", R"({"op": "delete", "id": 3})",
        R"({"op": "transform", "ids": [3], "scale": 2})"})
    expect_refusal(locked, edit, "is locked");
}

TEST(Items, SearchIgnoresCaseAndReadsTags) {
  const Items items = after({}, kFamily);
  EXPECT_THAT(ids_of(search(items.all(), "sHIR")), ElementsAre(3));
  EXPECT_THAT(ids_of(search(items.all(), "öl=DARK")), ElementsAre(4));
  EXPECT_THAT(search(items.all(), "points"), ElementsAre());
}

TEST(Items, TheirListingMakesThemAgainInAnotherWorld) {
  const Items items = after(after({}, kFamily),
                            R"([{"op": "add", "kind": "pin", "name": "Realm", "points": [[5, 5]]},
    {"op": "update", "id": 3, "parent": 5}, {"op": "update", "id": 1, "locked": true}])");
  const Items copy =
      after(items_of(crowd(Seed(), 7, {}, 100)), items_report(items, "", true).c_str());
  const Item& inn = *search(copy.all(), "Inn").at(0);
  EXPECT_EQ(copy.find(inn.layer)->name, "Towns");
  EXPECT_EQ(copy.find(copy.find(inn.parent)->parent)->name, "Realm");
}

TEST(Items, CopyingNeverBaresASecret) {
  const Items mixed = after({}, R"([{"op": "add", "id": 2, "kind": "pin", "points": [[0, 0]]},
    {"op": "add", "kind": "pin", "audience": "gm", "points": [[0, 0]], "children": [{"kind": "pin", "points": [[0, 0]]}]}])");
  EXPECT_THAT(ids_of(mixed.in(kEverywhere, {})), ElementsAre(1));
  const Items secret = after(after({}, kFamily),
                             R"([{"op": "update", "id": 1, "name": "Secrets", "audience": "gm"}])");
  const Items copy = after(after({}, R"([{"op": "add", "kind": "layer", "name": "Open"}])"),
                           items_report(secret, "inn", true).c_str());
  EXPECT_EQ(copy.audience_of(*search(copy.all(), "Inn").at(0)), Audience::kGameMaster);
}

TEST(Items, AreStoredAndUndoneWithTheGroundsEdits) {
  const Scratch folder;
  save_new_world(folder / "w.terrane", {.seed = "oak"}, false);
  WorldFile file(folder / "w.terrane");
  const auto stored = [&] {
    return items_report(WorldFile(folder / "w.terrane").items(), "", true);
  };
  EXPECT_THAT(file.apply(kFamily, "once").new_ids, ElementsAre(1, 2, 3, 4));
  EXPECT_THAT(file.apply(kFamily, "once").new_ids, ElementsAre(1, 2, 3, 4));
  const std::string first = stored();
  file.apply(R"([{"op": "stroke", "brush": "raise", "points": [[0, 0]]}, {"op": "delete", "id": 4},
                 {"op": "transform", "ids": [3], "move": [0.1, 1e-3]}])");
  const std::string second = stored();
  EXPECT_NE(second, first);
  EXPECT_EQ(second, items_report(file.items(), "", true));
  EXPECT_THROW(file.apply(R"([{"op": "delete", "id": 3}, {"op": "delete", "id": 3}])"), InputError);
  file.undo();
  EXPECT_EQ(stored(), first);
  file.redo();
  EXPECT_EQ(stored(), second);
  file.go_to(0);
  file.apply(R"([{"op": "add", "kind": "pin", "points": [[0, 0]]}])");
  EXPECT_EQ(WorldFile(folder / "w.terrane").items().all().size(), 1);
}

TEST(Items, AMapSnapsToItsParentsGridAndOutlivesIt) {
  const Items items = after({}, R"([
    {"op": "add", "kind": "map", "name": "A", "grid": "square:10km", "window": [-4000, 6000, 96000, 54000]},
    {"op": "add", "kind": "map", "name": "B", "parent": "A", "grid": "square:1km", "window": [12300, 18000, 13000, 41000]},
    {"op": "add", "kind": "map", "name": "C", "parent": "B", "window": [12300, 21400, 13600, 23000]},
    {"op": "add", "kind": "map", "name": "D", "parent": "B", "snap": false, "window": [1, 2, 30, 40]}])");
  const auto window = [&](ItemId id) { return items.find(id)->fields->at("window"); };
  EXPECT_EQ(window(1), Json({0, 10000, 100000, 50000}));
  EXPECT_EQ(window(2), Json({10000, 20000, 20000, 40000}));
  EXPECT_EQ(window(3), Json({12000, 21000, 14000, 23000}));
  EXPECT_EQ(window(4), Json({1, 2, 30, 40}));
  const Items later =
      after(items, R"([{"op": "delete", "id": 2}, {"op": "update", "id": 3, "name": "E"}])");
  EXPECT_EQ(later.find(3)->parent, 1);
  EXPECT_EQ(later.find(3)->fields->at("window"), window(3));
}

}  // namespace
}  // namespace terrane
