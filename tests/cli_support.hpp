// Drives the program as a user would.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sqlite3.h>
#include <sys/wait.h>

#include <sstream>

#include "support.hpp"

namespace terrane {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

class Cli : public testing::Test {
 protected:
  Scratch folder;
  Scratch streams;

  void SetUp() override { ASSERT_EQ(run("new w.terrane --seed oak --no-people").status, 0); }

  /// `before` is shell text that comes before the program's name.
  Outcome run(const std::string& words, const std::string& before = "") {
    return shell(fmt::format("{} '{}' {}", before, TERRANE_PROGRAM, words));
  }

  Outcome shell(const std::string& command) {
    const std::string line =
        fmt::format("cd '{}' && {} >'{}' 2>'{}'", folder.path().string(), command,
                    (streams / "out").string(), (streams / "err").string());
    // Tests use a shell as a user would, and run one at a time.
    // NOLINTNEXTLINE(concurrency-mt-unsafe,bugprone-command-processor)
    const int status = std::system(line.c_str());
    // Progress is printed only after a second, and no test may depend on the machine's speed.
    std::string complaints;
    std::istringstream lines(read_file(streams / "err"));
    for (std::string said; std::getline(lines, said);) {
      if (!testing::Value(said, testing::MatchesRegex("[A-Z].*: [0-9]+%")))
        complaints += said + '\n';
    }
    return {WEXITSTATUS(status), read_file(streams / "out"), complaints};
  }

  void expect_refusal(const std::string& words, const std::string& cause) {
    const std::vector<std::string> before = folder.names();
    const Outcome outcome = run(words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_THAT(outcome.err, testing::HasSubstr(cause)) << words;
    EXPECT_EQ(outcome.out, "");
    EXPECT_EQ(folder.names(), before) << words;
  }

  void expect_refusal_after(const std::string& sql, const std::string& cause) {
    std::filesystem::copy_file(folder / "w.terrane", folder / "bad.terrane",
                               std::filesystem::copy_options::overwrite_existing);
    sqlite3* database = nullptr;
    sqlite3_open((folder / "bad.terrane").c_str(), &database);
    EXPECT_EQ(sqlite3_exec(database, sql.c_str(), nullptr, nullptr, nullptr), SQLITE_OK);
    sqlite3_close(database);
    expect_refusal("render bad.terrane -o map.png", cause);
  }
};

}  // namespace terrane
