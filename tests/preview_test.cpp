// Pen pressure, previews and looks.
#include <gmock/gmock.h>

#include "core/error.hpp"
#include "render/atlas.hpp"
#include "render/layer_map.hpp"
#include "render/preview.hpp"
#include "support.hpp"
#include "terrain/replay.hpp"
#include "world/mark_json.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

const World& flat_world(const char* height) {
  static std::map<std::string, World> worlds;
  Recipe recipe = recipe_of("elm", {height});
  recipe.mode = "flat";
  return worlds.try_emplace(height, recipe).first->second;
}

Mark pressed(Tool tool) {
  Mark mark = usual_mark(tool, 2000, {{-8000, 0}, {-4000, 0}, {0, 0}, {4000, 0}, {8000, 0}});
  mark.id = 1;
  mark.pressure = {1, 1, 0.5F, 0, 0};
  return mark;
}

/// Patches laid on each other, as the editor lays them.
struct Sheet {
  static constexpr int kSide = 240;
  std::string bytes;

  void take(const PreviewPatch& patch) {
    if (patch.is_whole) bytes.clear();
    while (bytes.size() < std::size_t{4} * kSide * kSide) bytes.append("\x80\xff\0\0", 4);
    const auto [left, top, width, height] = patch.area;
    for (int y = 0; y < height; ++y)
      bytes.replace(4 * (kSide * (top + y) + left), 4 * width, patch.bytes, 4 * width * y,
                    4 * width);
  }
  [[nodiscard]] int at(int x, int y, int channel) const {
    return static_cast<std::uint8_t>(bytes[4 * (kSide * y + x) + channel]);
  }
};

TEST(Pressure, MakesAStrokeWeakerAndNarrower) {
  const World& world = flat_world("flat.height=100");
  const Clay before = clay_of(world, view_around(world, {}, 100, 240));
  Clay clay = before;
  const Mark mark = pressed(Tool::kRaise);
  Replay(clay).add(mark, mark.points, nullptr);
  const auto rise_m = [&](WorldPoint at) { return clay.height_at(at) - before.height_at(at); };
  EXPECT_NEAR(rise_m({-6000, 0}), 200, 1);
  EXPECT_NEAR(rise_m({0, 0}), 100, 8);
  EXPECT_GT(rise_m({-6000, 1300}), 40);
  EXPECT_EQ(rise_m({0, 1300}), 0);
  EXPECT_EQ(rise_m({6000, 0}), 0);
}

TEST(Pressure, PaintsLiveAsItReplays) {
  const World& world = flat_world("flat.height=100");
  const Clay before = clay_of(world, view_around(world, {}, 100, 240));
  for (const Tool tool :
       {Tool::kRaise, Tool::kSmooth, Tool::kSlopeUp, Tool::kMountains, Tool::kLake}) {
    const Mark mark = pressed(tool);
    Clay whole = before;
    Replay(whole).add(mark, mark.points, [&] { return anchor_on(before, mark); });
    Clay live = before;
    LiveStroke stroke(live, mark);
    for (std::size_t i = 0; i < mark.points.size(); ++i)
      stroke.move_to(mark.points[i], mark.pressure[i]);
    EXPECT_EQ(stroke.mark(), mark);
    EXPECT_EQ(count_differences(live.ground_m, whole.ground_m), 0) << info_of(tool).name;
  }
}

TEST(Pressure, IsStoredAndChecked) {
  const Scratch folder;
  save_new_world(folder / "w.terrane", recipe_of("elm"), false);
  WorldFile file(folder / "w.terrane");
  file.apply("[" + edit_of(pressed(Tool::kHills)) + "]");
  EXPECT_EQ(load_world(folder / "w.terrane").marks.at(0).pressure, pressed(Tool::kHills).pressure);
  for (const char* wrong : {"[1]", "[1, 1, 1, 1, 1.5]", "[1, 1, 1, 1, -1]", "0.5", R"(["a"])"}) {
    EXPECT_THAT(
        [&] { file.apply(fmt::format(R"([{{"op": "update", "id": 1, "pressure": {}}}])", wrong)); },
        testing::ThrowsMessage<InputError>(testing::HasSubstr("pressure")));
  }
}

TEST(Preview, OfAGrowingStrokeEqualsThatOfTheWhole) {
  const World& world = flat_world("flat.height=100");
  const View view = view_around(world, {}, 100, Sheet::kSide);
  for (const Tool tool : {Tool::kRaise, Tool::kLevel, Tool::kHills, Tool::kSea}) {
    const Mark mark = pressed(tool);
    Preview preview(world, world, view);
    Sheet grown;
    for (std::size_t count = 1; count <= mark.points.size(); ++count) {
      Mark part = mark;
      part.points.resize(count);
      part.pressure.resize(count > 2 ? count : 0);
      const PreviewPatch patch = preview.show(part, count - 1);
      EXPECT_EQ(patch.is_whole, count == 1);
      grown.take(patch);
    }
    Sheet whole;
    whole.take(preview.show(mark, 0));
    EXPECT_TRUE(grown.bytes == whole.bytes) << info_of(tool).name;
  }
}

TEST(Preview, LightsAnIslandFromTheNorthWestAndGivesItAShore) {
  const World& world = flat_world("flat.height=-50");
  Sheet sheet;
  sheet.take(Preview(world, world, view_around(world, {}, 100, Sheet::kSide))
                 .show(usual_mark(Tool::kCone, 5000, {{0, 0}}), 0));
  EXPECT_GT(sheet.at(100, 100, 0), 140);
  EXPECT_LT(sheet.at(140, 140, 0), 115);
  EXPECT_GT(sheet.at(120, 110, 1), 128);
  EXPECT_EQ(sheet.at(120, 110, 2), 255);
  EXPECT_EQ(sheet.at(5, 5, 0), 128);
  EXPECT_EQ(sheet.at(5, 5, 2), 0);
}

TEST(Preview, OfAMovedFeatureTakesItFromWhereItWas) {
  const World& beneath = flat_world("flat.height=-50");
  Recipe recipe = beneath.recipe();
  recipe.marks = {usual_mark(Tool::kVolcano, 4000, {{-6000, 0}})};
  Sheet sheet;
  sheet.take(Preview(World(recipe, beneath), beneath, view_around(beneath, {}, 100, Sheet::kSide))
                 .show(usual_mark(Tool::kVolcano, 4000, {{6000, 0}}), 0));
  EXPECT_LT(sheet.at(55, 115, 1), 128);
  EXPECT_GT(sheet.at(175, 115, 1), 128);
  EXPECT_EQ(sheet.at(175, 115, 2), 255);
}

TEST(LayerMap, ListsItsClassesWhetherOrNotItIsFitted) {
  const World& world = flat_world("flat.height=100");
  const auto picture = [&](bool is_fitted) {
    std::vector<std::uint8_t> bytes;
    EXPECT_TRUE(stream_layer_map(
        world, whole_view(world, 400), theme_of("biome", world), {.fitted = is_fitted},
        [&](auto rows) { bytes.insert(bytes.end(), rows.begin(), rows.end()); }));
    return bytes;
  };
  EXPECT_TRUE(picture(false) == picture(true));
}

TEST(Look, EveryDialChangesThePicture) {
  const World world(recipe_of("elm"));
  const auto picture = [&](const Look& look) {
    std::vector<std::uint8_t> bytes;
    stream_raster(world, whole_view(world, 300), atlas(look),
                  [&](auto rows) { bytes.insert(bytes.end(), rows.begin(), rows.end()); });
    return bytes;
  };
  const Look usual{.contours = 0.5F};
  for (const LookField& field : kLookFields) {
    Look look = usual;
    look.assign(fmt::format("{}={}", field.key, 0.8 * field.most));
    EXPECT_NE(picture(look), picture(usual)) << field.key;
  }
  for (const char* wrong : {"relief", "relief=3", "relief=much", "shade=1"})
    EXPECT_THROW(Look().assign(wrong), InputError) << wrong;
}

}  // namespace
}  // namespace terrane
