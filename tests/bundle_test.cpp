#include "exchange/bundle.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <ctime>
#include <optional>

#include "core/error.hpp"
#include "support.hpp"

namespace terrane {
namespace {

void deliver(const std::filesystem::path& path, std::initializer_list<const char*> names) {
  const Bundle bundle(path);
  for (const char* name : names) bundle.write(name, name);
  bundle.commit();
}

TEST(Bundles, ReplaceTheirOwnFilesInAFolderAndLeaveTheUsers) {
  const Scratch folder;
  deliver(folder / "vault", {"index.md", "secrets/lair.md"});
  save_bytes(folder / "vault/mine.md", "notes");
  deliver(folder / "vault/", {"index.md"});
  EXPECT_FALSE(std::filesystem::exists(folder / "vault/secrets"));
  EXPECT_THROW(deliver(folder / "vault", {"mine.md"}), InputError);
  EXPECT_EQ(read_file(folder / "vault/mine.md"), "notes");
  EXPECT_EQ(read_file(folder / "vault/index.md"), "index.md");
  EXPECT_THROW(deliver(folder.path(), {"index.md"}), InputError);
  EXPECT_THAT(folder.names(), testing::ElementsAre("vault"));
}

TEST(Bundles, OfTheSameFilesAreTheSameZip) {
  const Scratch folder;
  deliver(folder / "a.zip", {"one", "deep/two"});
  deliver(folder / "b.zip", {"old"});
  deliver(folder / "b.zip", {"deep/two", "one"});
  EXPECT_EQ(read_file(folder / "a.zip"), read_file(folder / "b.zip"));
}

// NOLINTBEGIN(concurrency-mt-unsafe): no other thread reads the environment
TEST(Bundles, AreTheSameZipInEveryTimeZone) {
  const Scratch folder;
  std::optional<std::string> usual;
  if (const char* zone = std::getenv("TZ")) usual = zone;
  for (const std::string zone : {"UTC0", "JST-9"}) {
    setenv("TZ", zone.c_str(), 1);
    tzset();
    deliver(folder / (zone + ".zip"), {"one"});
  }
  usual ? setenv("TZ", usual->c_str(), 1) : unsetenv("TZ");
  tzset();
  EXPECT_EQ(read_file(folder / "UTC0.zip"), read_file(folder / "JST-9.zip"));
}
// NOLINTEND(concurrency-mt-unsafe)

TEST(Markup, HoldsNothingThatXmlForbids) {
  EXPECT_EQ(escaped_markup("<a\uFFFF>"), "&lt;a\uFFFD&gt;");
}

TEST(Bundles, NeverUseAUsersTextAsAPath) {
  EXPECT_EQ(safe_name("../Côte d'Ys: <Nord>/"), "cote-d-ys-nord");
  EXPECT_EQ(safe_name("..", "place"), "place");
}

}  // namespace
}  // namespace terrane
