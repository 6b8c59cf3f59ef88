// The world file: a recipe and its journal of edits, in SQLite. docs/world-file.md describes it.
#pragma once

#include <filesystem>

#include "world/journal.hpp"

namespace terrane {

constexpr int kFormatVersion = 1;

/// Throws InputError if a file is in the way, unless `replace` is set. Marks whose ids do not rise
/// get new ones.
void save_new_world(const std::filesystem::path& path, const Recipe& recipe, bool replace);

/// The recipe as of the current step. Throws InputError for a file that is missing, damaged, not a
/// world, or from a newer release.
Recipe load_world(const std::filesystem::path& path);

/// A world file held open for editing, by one thread at a time. It holds no lock between calls, and
/// each call first takes in what other programs have written. A call that throws stores nothing.
class WorldFile {
 public:
  /// Throws as `load_world` does.
  explicit WorldFile(std::filesystem::path path, Releases releases = known_releases());

  /// As of the last call.
  [[nodiscard]] const Recipe& recipe() const& { return recipe_; }
  [[nodiscard]] Recipe recipe() && { return std::move(recipe_); }
  [[nodiscard]] const JournalHead& head() const { return head_; }

  /// Stores a batch of edits as one step, which is on the disk when this returns.
  Change apply(std::string_view edits);
  /// These return the step, or none where there is nothing to do.
  std::optional<JournalStep> undo() { return move_head(-1); }
  std::optional<JournalStep> redo() { return move_head(1); }

  std::vector<JournalStep> history();
  /// True if another program had changed the file.
  bool refresh();

 private:
  /// Runs `work` in a transaction, with all members up to date. True if they were not before.
  bool transact(Transaction::Access access, const std::function<void()>& work);
  void read_all();
  std::optional<JournalStep> move_head(int by);

  std::filesystem::path path_;
  Releases releases_;
  std::optional<Database> database_;
  std::optional<double> data_version_;  // SQLite's count of others' commits, when last read
  Recipe start_;
  Recipe recipe_;
  JournalHead head_;
};

}  // namespace terrane
