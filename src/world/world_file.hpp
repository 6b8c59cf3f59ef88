// The world file: a recipe and its journal of edits, in SQLite. docs/world-file.md describes it.
#pragma once

#include <filesystem>

#include "core/error.hpp"
#include "world/item_journal.hpp"
#include "world/journal.hpp"
#include "world/start_tables.hpp"

namespace terrane {

class NameTakenError : public InputError {
  using InputError::InputError;
};

/// Throws NameTakenError if a file is in the way, unless `replace` is set. Marks whose ids do not
/// rise get new ones. `item_edits` make the items that it starts with, which cannot be undone.
void save_new_world(const std::filesystem::path& path, const Recipe& recipe, bool replace,
                    const std::function<std::string()>& item_edits = {});

/// Stores a world that is in memory. Throws NameTakenError if a file is in the way.
void save_world(const std::filesystem::path& path, const Database& content, bool replace = false);

/// The file is a world no longer, if it ever was one.
class DamagedFileError : public InputError {
 public:
  DamagedFileError(const std::filesystem::path& path, const std::string& cause)
      : InputError(
            "{} is damaged or not a Terrane world: {}; `terrane check` tells what can be rescued",
            path.string(), cause),
        cause_(cause) {}

  [[nodiscard]] const char* cause() const { return cause_.what(); }

 private:
  std::runtime_error cause_;  // which, unlike a string, copies without throwing
};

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
  [[nodiscard]] const Items& items() const { return items_; }
  [[nodiscard]] const JournalHead& head() const { return head_; }

  /// Stores a batch of edits as one step, which is on the disk when this returns. A batch with the
  /// tag of a stored step is not stored again, so a sender that lost the answer can safely repeat
  /// it.
  Change apply(std::string_view edits, const std::string& tag = "");
  /// The same for any change. `make` is given the next id, and may read the recipe and items.
  Change store(const std::function<Change(std::int64_t)>& make, const std::string& tag = "");
  /// These return the step, or none where there is nothing to do.
  std::optional<JournalStep> undo() { return move_head(-1); }
  std::optional<JournalStep> redo() { return move_head(1); }
  /// Undoes or redoes all steps up to this one. Throws InputError if there is none.
  void go_to(std::int64_t step);

  std::vector<JournalStep> history();
  std::vector<MarkChange> changes_of(std::int64_t step);
  std::vector<ItemChange> item_changes_of(std::int64_t step);

  /// Notes are what an editor keeps with a world. They are no part of the recipe, and not undone.
  /// One that is missing is empty.
  std::string note(const std::string& key);
  void set_note(const std::string& key, std::string_view bytes);

  /// With its history and notes. Throws InputError if a file is in the way.
  void save_copy(const std::filesystem::path& path);

  /// Checks what opening does not: all of SQLite's indexes, and the steps that are undone.
  void check_all();

  /// Why the last backup that was due could not be made, or else empty. The edit stands.
  [[nodiscard]] const std::string& backup_trouble() const { return backup_trouble_; }

  /// Rises whenever the file is read again because another program has changed it.
  [[nodiscard]] int readings() const { return readings_; }
  /// True if another program had changed the file.
  bool refresh();

 private:
  /// Runs `work` in a transaction, with all members up to date. True if they were not before.
  bool transact(Transaction::Access access, const std::function<void()>& work);
  void read_all();

  void back_up_if_due();
  /// As of a step.
  Recipe read_recipe(const JournalHead& head);
  std::optional<JournalStep> move_head(int by);
  /// `choose` is given the head once the file is locked, and returns the step to go to.
  void set_head(const std::function<std::int64_t(const JournalHead&)>& choose);

  std::filesystem::path path_;
  Releases releases_;
  std::optional<Database> database_;
  std::optional<double> data_version_;  // SQLite's count of others' commits, when last read
  std::optional<Start> start_;          // the one last read
  Recipe recipe_;
  Items items_;
  JournalHead head_;
  int readings_ = 0;
  std::string backup_trouble_;
};

}  // namespace terrane
