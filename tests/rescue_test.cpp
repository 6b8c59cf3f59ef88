// Backups, damage, and what a rescue brings back.
#include "world/rescue.hpp"

#include <fmt/format.h>

#include <fstream>
#include <random>

#include "cli_support.hpp"
#include "world/backups.hpp"
#include "world/world_file.hpp"

namespace terrane {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::ThrowsMessage;

constexpr Moment kNoon = std::chrono::sys_days(std::chrono::year(2020) / 12 / 20) + 12h;

std::vector<std::string> texts_of(const Items& items) {
  std::vector<std::string> texts;
  for (const ItemPointer& item : items.all())
    texts.push_back(fmt::format("{} {}", item->id, item->text));
  return texts;
}

class Damage : public testing::Test {
 protected:
  static constexpr int kSteps = 30;
  Scratch folder;
  fs::path path = folder / "w.terrane";
  std::string sound;
  Recipe recipe;
  std::vector<std::string> items;

  void SetUp() override {
    save_new_world(path, recipe_of("oak"), false);
    WorldFile file(path);
    file.apply(R"([{"op": "add", "kind": "layer", "name": "Plots", "audience": "gm"}])");
    for (int step = 2; step <= kSteps + 1; ++step) {
      // Some rows fit a page, and some overflow onto several.
      file.apply(fmt::format(
          R"([{{"op": "stroke", "brush": "raise", "points": [[{0}, -0.0]]}},
              {{"op": "set", "key": "latitude.south", "value": -{0}}},
              {{"op": "add", "kind": "pin", "name": "Lair {0}", "layer": "Plots",
                "description": "{1}", "points": [[{0}, 0]]}}])",
          step, std::string(std::size_t{300} * step, 'x')));
    }
    file.undo();
    file.set_note("reference", "a picture");
    recipe = file.recipe();
    items = texts_of(file.items());
    sound = read_file(path);
    fs::remove_all(folder / "w.terrane-backups");
  }

  void write(const std::string& bytes) const { std::ofstream(path, std::ios::binary) << bytes; }
  void spoil(const std::string& text) const {
    std::string bytes = sound;
    bytes.at(bytes.find(text)) ^= 1;
    write(bytes);
  }

  /// It must open as a sound world.
  WorldFile opened(const std::optional<Rescue>& rescued) {
    fs::remove(folder / "rescued.terrane");
    save_world(folder / "rescued.terrane",
               rescued.value().world);  // NOLINT(bugprone-unchecked-optional-access)
    WorldFile file(folder / "rescued.terrane");
    file.check_all();
    return file;
  }

  void expect_all_back() {
    WorldFile file = opened(rescue(path));
    EXPECT_EQ(file.recipe(), recipe);
    EXPECT_EQ(texts_of(file.items()), items);
    EXPECT_EQ(file.head().step, kSteps);
    EXPECT_EQ(file.head().last_step, kSteps + 1);
    EXPECT_EQ(file.note("reference"), "a picture");
  }

  [[nodiscard]] std::vector<std::string> losses() const {
    const std::optional<Rescue> rescued = rescue(path);
    return rescued ? rescued->losses : std::vector<std::string>{"all"};
  }
};

TEST_F(Damage, NeverPassesForAnotherWorld) {
  std::mt19937 random(1);
  int refused = 0;
  for (int round = 0; round < 150; ++round) {
    std::string bytes = sound;
    for (int i = 0; i < 1 + round % 4; ++i)
      bytes[random() % bytes.size()] = static_cast<char>(random());
    write(bytes);
    try {
      const WorldFile file(path);
      EXPECT_EQ(file.recipe(), recipe) << round;
      EXPECT_EQ(texts_of(file.items()), items) << round;
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 75);
}

TEST_F(Damage, ToTheHeaderAndIndexesCostsNothing) {
  std::string bytes = sound;
  for (std::size_t page = 0; page < bytes.size(); page += kPageBytes) {
    constexpr std::string_view kOtherTrees = "S\x02\x05\x0a";
    if (kOtherTrees.find(bytes[page]) != std::string::npos)
      bytes.replace(page, kPageBytes, kPageBytes, 0);
  }
  write(bytes);
  EXPECT_THROW(load_world(path), DamagedFileError);
  EXPECT_THAT(losses(), IsEmpty());
  expect_all_back();
}

TEST_F(Damage, ToTheWriteVersionIsNotTakenForAReadOnlyFile) {
  std::string bytes = sound;
  bytes[18] = 3;
  write(bytes);
  EXPECT_THAT([&] { load_world(path); },
              ThrowsMessage<DamagedFileError>(HasSubstr("forbids writing")));
  EXPECT_THAT(losses(), IsEmpty());
  expect_all_back();
}

TEST_F(Damage, IsFilledFromABackup) {
  back_up(path, sound, kNoon);
  for (const std::string text : {"Lair 7", "oak", "Plots", "a picture"}) {
    spoil(text);
    EXPECT_THROW(load_world(path), DamagedFileError);
    EXPECT_THAT(losses(), IsEmpty());
    expect_all_back();
  }
  write("");
  EXPECT_EQ(opened(rescue(path)).head().last_step, kSteps + 1);
}

TEST_F(Damage, IsNotFilledFromStepsThatWereOverwritten) {
  back_up(path, sound, kNoon);
  WorldFile file(path);
  file.go_to(10);
  file.apply(R"([{"op": "add", "kind": "pin", "name": "Second thoughts", "points": [[0, 0]]}])");
  sound = read_file(path);
  for (const Backup& backup : backups_of(path)) {
    if (backup.made != kNoon) fs::remove(backup.path);
  }
  Database::open(path).run("DELETE FROM items WHERE step = 11");
  Database::open(path).run("DELETE FROM steps WHERE step = 11");
  EXPECT_THAT(losses(), ElementsAre(HasSubstr("steps are lost: 11.")));
  EXPECT_EQ(opened(rescue(path)).items().all().size(), 10);
}

TEST_F(Damage, WithoutABackupCostsOnlyTheRowThatItHit) {
  spoil("Lair 7");
  EXPECT_THAT(losses(), ElementsAre(HasSubstr("steps are lost: 7.")));
  const WorldFile file = opened(rescue(path));
  EXPECT_EQ(file.recipe(), recipe);
  std::erase_if(items,
                [](const std::string& text) { return text.find("Lair 7") != std::string::npos; });
  EXPECT_EQ(texts_of(file.items()), items);
}

TEST_F(Damage, ToWhatIsUndoneOrNotedIsNamed) {
  for (const char* table : {"steps", "changes", "marks", "items"})
    Database::open(path).run(fmt::format("DELETE FROM {} WHERE step = {}", table, kSteps + 1));
  EXPECT_THROW(load_world(path), DamagedFileError);
  EXPECT_THAT(losses(), ElementsAre(HasSubstr("steps are lost: 31.")));
  spoil("a picture");
  EXPECT_THAT(losses(), ElementsAre(HasSubstr("picture to trace over")));
}

TEST_F(Damage, ToOneKeyOfTheRecipeSparesTheHeights) {
  fs::copy_file(TERRANE_SOURCE_DIR "/tests/frozen/1/heightmap.terrane", path,
                fs::copy_options::overwrite_existing);
  recipe = load_world(path);
  Database::open(path).run("DELETE FROM world WHERE key IN ('mode', 'terrain_version')");
  const Recipe rescued = opened(rescue(path)).recipe();
  EXPECT_EQ(rescued.mode, "heightmap");
  EXPECT_EQ(count_differences(*rescued.heightmap.values, *recipe.heightmap.values), 0);
  EXPECT_EQ(rescued.marks, recipe.marks);
}

TEST_F(Damage, ToANewWorldIsNotFilledFromItsNamesake) {
  back_up(path, sound, kNoon);
  fs::remove(path);
  save_new_world(path, recipe_of("elm"), false);
  write("");
  EXPECT_THAT(losses(), ElementsAre("all"));
  EXPECT_TRUE(backups_of(path).at(0).is_of_replaced);
}

TEST_F(Damage, IsBackedUpBeforeItIsReplaced) {
  write(sound.substr(100));
  save_new_world(path, recipe_of("elm"), true);
  EXPECT_EQ(read_file(backups_of(path).at(0).path), sound.substr(100));
}

TEST_F(Damage, ByOverwritingUndoneStepsComesAfterTheBackupThatIsDue) {
  WorldFile(path).apply(R"([{"op": "set", "key": "land.share", "value": 9}])");
  EXPECT_EQ(WorldFile(backups_of(path).at(0).path).recipe(), recipe);
}

TEST_F(Damage, ToASecretLayerGivesNoSecretAway) {
  spoil(R"("kind":"layer")");
  EXPECT_THAT(losses(), Contains(HasSubstr("kept from players")));
  const WorldFile file = opened(rescue(path));
  EXPECT_EQ(file.items().all().size(), items.size() - 1);
  EXPECT_THAT(file.items().in({-99, -99, 99, 99}, {}), IsEmpty());
}

TEST_F(Damage, OfAnyKindLeavesAWorldThatOpensAndNamesItsLosses) {
  std::mt19937 random(2);
  for (int round = 0; round < 60; ++round) {
    std::string bytes = sound;
    for (int blow = 0; blow <= round / 3; ++blow) {
      const std::size_t page = random() % (bytes.size() / kPageBytes) * kPageBytes;
      for (int i = 0; i < 8; ++i)
        bytes[page + random() % (round % 2 == 0 ? 32 : kPageBytes)] = static_cast<char>(random());
    }
    if (round % 5 == 0) bytes.resize(bytes.size() / 2 + random() % (bytes.size() / 2));
    write(bytes);
    const WorldFile file = opened(rescue(path));
    if (!losses().empty()) continue;
    EXPECT_EQ(file.recipe(), recipe) << round;
    EXPECT_EQ(texts_of(file.items()), items) << round;
  }
}

TEST_F(Damage, AStrangersSqlIsRefusedUnrun) {
  for (const char* sql :
       {"CREATE TABLE more (a, b AS (zeroblob(999999999)))", "CREATE VIEW more AS SELECT 1",
        "CREATE TRIGGER more AFTER INSERT ON steps BEGIN DELETE FROM marks; END",
        "CREATE INDEX more ON marks (hex(points))", "ALTER TABLE head ADD COLUMN more"}) {
    write(sound);
    Database::open(path).run(sql);
    EXPECT_THAT([&] { load_world(path); },
                ThrowsMessage<InputError>(HasSubstr("something foreign")))
        << sql;
    expect_all_back();
  }
}

TEST_F(Damage, TidyingWithSqliteIsNone) {
  for (const char* sql : {"VACUUM", "ANALYZE", "REINDEX"}) Database::open(path).run(sql);
  EXPECT_EQ(load_world(path), recipe);
}

TEST_F(Damage, AStrangersRollbackJournalCannotNameAnotherFile) {
  std::ofstream(folder / "w.terrane-journal") << "diary.txt\xd9\xd5\x05\xf9\x20\xa1\x63\xd7";
  EXPECT_THAT([&] { load_world(path); },
              ThrowsMessage<InputError>(HasSubstr("not written by Terrane")));
}

TEST(Backups, ComeEveryTenMinutesAndThinOutWithAge) {
  const Scratch folder;
  const fs::path world = folder / "w.terrane";
  std::ofstream(world) << "a world";
  EXPECT_TRUE(is_backup_due(world, kNoon));
  for (int days = 200; days > 0; days -= days > 6 ? 20 : 1)
    back_up(world, "old", kNoon - 24h * days);
  for (int days = 6; days > 0; --days) back_up(world, "old", kNoon - 24h * days);
  std::ofstream(folder / "w.terrane-backups/mine.terrane") << "the owner's";
  for (auto after = 0min; after < 100min; ++after) {
    if (is_backup_due(world, kNoon + after)) back_up(world, "new", kNoon + after);
  }
  std::vector<std::string> names;
  for (const Backup& backup : backups_of(world)) names.push_back(backup.path.stem());
  EXPECT_THAT(names, ElementsAre("2020-12-20T133000Z", "2020-12-20T132000Z", "2020-12-20T131000Z",
                                 "2020-12-20T130000Z", "2020-12-20T125000Z", "2020-12-19T120000Z",
                                 "2020-12-18T120000Z", "2020-12-17T120000Z", "2020-12-16T120000Z",
                                 "2020-11-30T120000Z", "2020-10-21T120000Z", "2020-09-11T120000Z",
                                 "2020-08-22T120000Z"));
  EXPECT_TRUE(fs::exists(folder / "w.terrane-backups/mine.terrane"));
}

constexpr const char* kAddPin =
    R"(echo '[{"op": "add", "kind": "pin", "name": "Lair", "points": [[0, 0]]}]' |)";

TEST_F(Cli, ReplacingAWorldKeepsTheWorkInIt) {
  run("apply w.terrane -", kAddPin + std::string("TERRANE_BACKUPS=off"));
  EXPECT_THAT(backups_of(folder / "w.terrane"), IsEmpty());
  for (int i = 0; i < 2; ++i) ASSERT_EQ(run("new w.terrane --force --no-people").status, 0);
  const std::vector<Backup> backups = backups_of(folder / "w.terrane");
  ASSERT_EQ(backups.size(), 1);
  EXPECT_EQ(WorldFile(backups[0].path).items().all().size(), 1);
}

TEST_F(Cli, ReplacingAWorldWithBackupsOffStillSetsItsOldOnesAside) {
  run("apply w.terrane -", kAddPin);
  ASSERT_EQ(run("new w.terrane --force --no-people", "TERRANE_BACKUPS=off").status, 0);
  EXPECT_TRUE(backups_of(folder / "w.terrane").at(0).is_of_replaced);
}

TEST_F(Cli, AnEditStandsWithoutItsBackupAndSaysSo) {
  std::ofstream(folder / "w.terrane-backups") << "in the way";
  const Outcome outcome = run("apply w.terrane -", kAddPin);
  EXPECT_EQ(outcome.out, "[1]\n");
  EXPECT_THAT(outcome.err, HasSubstr("cannot keep a backup"));
  std::ofstream(folder / "places.csv") << "name,x,y\nInn,9000,9000\n";
  EXPECT_THAT(run("import w.terrane places.csv").err, HasSubstr("cannot keep a backup"));
}

TEST(Versions, ASoundWorldOfALaterGeneratorOrBrushAsksForANewerProgram) {
  const Scratch folder;
  Mark dab = usual_mark(Tool::kRaise, 1000, {{0, 0}});
  dab.id = 1;
  dab.revision = 99;
  for (const auto& [recipe, cause] : std::vector<std::pair<Recipe, std::string>>{
           {{.seed = "oak", .terrain_version = 99}, "terrain version 99, but this Terrane knows"},
           {{.seed = "oak", .marks = {dab}}, "brush revision 99, but this Terrane knows"}}) {
    save_world(folder / "w.terrane", first_step(recipe, {}, 2), true);
    EXPECT_THAT([&] { load_world(folder / "w.terrane"); },
                ThrowsMessage<InputError>(HasSubstr(cause)));
  }
}

TEST_F(Cli, AStrangersTextCannotCommandTheTerminal) {
  WorldFile(folder / "w.terrane").store([](std::int64_t) { return Change{.summary = "\x1b[2J"}; });
  EXPECT_THAT(run("history w.terrane").out, HasSubstr("?[2J"));
  EXPECT_THAT(run("undo w.terrane").err, HasSubstr("?[2J"));
}

TEST_F(Cli, CheckTellsOfDamageAndRescuesToANewFile) {
  run("apply w.terrane -", kAddPin);
  const Outcome sound = run("check w.terrane");
  EXPECT_EQ(sound.status, 0);
  EXPECT_THAT(sound.out, HasSubstr("is sound.\nIts backups:\n"));
  EXPECT_THAT(run("check w.terrane --rescue copy.png").err, HasSubstr("must end in .terrane"));
  fs::resize_file(folder / "w.terrane", 20000);
  expect_refusal("info w.terrane", "`terrane check`");
  const Outcome damaged = run("check w.terrane --json");
  EXPECT_EQ(damaged.status, 2);
  EXPECT_THAT(damaged.out, HasSubstr(R"("losses": [])"));
  EXPECT_EQ(run("check w.terrane --rescue w.terrane").status, 2);
  EXPECT_EQ(run("check w.terrane --rescue new.terrane").status, 0);
  EXPECT_THAT(run("items new.terrane").out, HasSubstr("Lair"));
  EXPECT_EQ(fs::file_size(folder / "w.terrane"), 20000);
  expect_refusal("check w.terrane --rescue new.terrane", "choose another name\n");
  fs::remove(folder / "w.terrane");
  expect_refusal("check w.terrane", "its newest backup is");
  std::string bytes = read_file(folder / "new.terrane");
  bytes[bytes.find("Lair")] = 'H';
  std::ofstream(folder / "alone.terrane", std::ios::binary) << bytes;
  EXPECT_THAT(run("check alone.terrane").out, HasSubstr("is left: 0 marks, and 0 objects"));
  std::ofstream(folder / "letter.terrane") << "Dear reader";
  EXPECT_THAT(run("check letter.terrane").err, HasSubstr("nothing of a world is left"));
}

}  // namespace
}  // namespace terrane
