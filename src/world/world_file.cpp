#include "world/world_file.hpp"

#include <fstream>

#include "core/error.hpp"
#include "core/output_file.hpp"
#include "world/backups.hpp"
#include "world/edits.hpp"
#include "world/mark_rules.hpp"

namespace terrane {
namespace {

using Access = Transaction::Access;

Moment now() { return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now()); }

bool is_world(Database& database) {
  return database.number("PRAGMA application_id") == kApplicationId;
}

void require_world_name(const std::filesystem::path& path) {
  if (extension_of(path) != ".terrane")
    throw InputError("a world's name must end in .terrane, but {} does not", path.string());
}

/// False for a world that `new` could make again. A rescued one has a summary for its step 0.
bool holds_work(Database& world) {
  return world.number(
             "SELECT (SELECT count(*) FROM steps WHERE step > 0 OR summary != '') + "
             "(SELECT count(*) FROM notes)") > 0;
}

/// A version that is too high may be damage, and is then no reason to install anything.
void check_format(Database& database) {
  const double version = database.number("PRAGMA user_version");
  if (version == kFormatVersion) return;
  bool is_ours = false;
  try {
    is_ours = database.run("SELECT format FROM head LIMIT 2") ==
              std::vector<Database::Row>{{double{kFormatVersion}}};
  } catch (const DatabaseError&) {
    is_ours = false;  // a later format may lack the table
  }
  if (is_ours)
    throw DatabaseError(fmt::format("its header wrongly says format version {}", version));
  known_version("format version", version, kFormatVersion);
}

/// What is wrong in a file is damage, though the same would be a slip in a user's input.
template <class Read>
auto from_file(const Read& read) {
  try {
    return read();
  } catch (const InputError& error) {
    throw DatabaseError(error.what());
  }
}

/// Replaces a world through SQLite, and so under its locks: renaming a file over one that is being
/// edited would pair it with the other's rollback journal. False if no writable world is there.
bool overwrite_world(const std::filesystem::path& path, const Database& content) {
  std::error_code unreadable;
  if (!std::filesystem::is_regular_file(path, unreadable)) return false;
  try {
    Database old = Database::open(path);
    if (old.is_read_only() || !is_world(old)) return false;
    // From here until it is closed, so that no edit falls between the backup and the replacement.
    old.run("PRAGMA locking_mode = EXCLUSIVE");
    Transaction(old, Access::kWrite).commit();
    if (keeps_backups() && holds_work(old)) back_up(path, old.bytes(), now(), true);
    old.copy_from(content);
    set_backups_aside(path);
    return true;
  } catch (const DatabaseError&) {
    return false;
  }
}

/// SQLite would play what a killed writer left of an older file into a new one of the same name.
void remove_rollback_journal(const std::filesystem::path& path) {
  std::error_code absent;
  std::filesystem::remove(rollback_journal_of(path), absent);
}

std::string remedy_for_lack(const std::filesystem::path& world) {
  const std::vector<Backup> backups = backups_of(world);
  return backups.empty() ? "`terrane new` makes one"
                         : "its newest backup is " + backups[0].path.string();
}

void write_world(const std::filesystem::path& path, const std::string& bytes, bool replace) {
  OutputFile file(path);
  file.write(bytes.data(), bytes.size());
  file.sync();
  std::error_code unreadable;
  if (replace || !std::filesystem::exists(path, unreadable)) remove_rollback_journal(path);
  if (!file.commit(replace ? OutputFile::Existing::kReplace : OutputFile::Existing::kKeep))
    throw NameTakenError("{} exists already; choose another name", path.string());
  set_backups_aside(path);
}

}  // namespace

void save_new_world(const std::filesystem::path& path, const Recipe& recipe, bool replace,
                    const std::function<std::string()>& item_edits) {
  recipe.check();
  MarkRules(recipe).check_all(recipe.marks);
  require_world_name(path);
  Recipe numbered = recipe;
  std::int64_t next_id = 1;
  for (Mark& mark : numbered.marks) {
    mark.id = std::max(mark.id, next_id);
    next_id = mark.id + 1;
  }
  Change change;
  // They take seconds, which a file that is about to be refused need not wait for.
  if (std::error_code unreadable;
      item_edits && (replace || !std::filesystem::exists(path, unreadable))) {
    change = change_of(item_edits(), numbered, next_id);
  }
  save_world(path, first_step(numbered, change.items, next_id + std::ssize(change.new_ids)),
             replace);
}

void save_world(const std::filesystem::path& path, const Database& content, bool replace) {
  require_world_name(path);
  if (replace && overwrite_world(path, content)) return;
  if (std::error_code absent;
      replace && keeps_backups() && std::filesystem::is_regular_file(path, absent)) {
    // It may be a damaged world that could yet be rescued.
    std::ifstream old(path, std::ios::binary);
    const std::string bytes(std::istreambuf_iterator<char>(old), {});
    if (!bytes.empty()) back_up(path, bytes, now(), true);
  }
  write_world(path, content.bytes(), replace);
}

Recipe load_world(const std::filesystem::path& path) { return WorldFile(path).recipe(); }

WorldFile::WorldFile(std::filesystem::path path, Releases releases)
    : path_(std::move(path)), releases_(std::move(releases)) {
  refresh();
}

bool WorldFile::refresh() {
  return transact(Access::kRead, [] {});
}

Change WorldFile::apply(std::string_view edits, const std::string& tag) {
  return store(
      [&](std::int64_t next_id) { return change_of(edits, recipe_, next_id, releases_, items_); },
      tag);
}

Change WorldFile::store(const std::function<Change(std::int64_t)>& make, const std::string& tag) {
  if (head_.step < head_.last_step) back_up_if_due();  // while it still holds the undone steps
  Change change;
  JournalHead head;
  Items items;
  transact(Access::kWrite, [&] {
    head = head_;
    items = items_;
    if (const std::optional<std::int64_t> step = tagged_step(*database_, tag)) {
      for (const MarkChange& stored : read_mark_changes(*database_, *step, releases_)) {
        if (!stored.before) change.new_ids.push_back(stored.id);
      }
      for (const ItemChange& stored : read_item_changes(*database_, *step)) {
        if (!stored.before) change.new_ids.push_back(stored.id);
      }
      std::ranges::sort(change.new_ids);
      return;
    }
    change = make(head_.next_id);
    if (start_ && start_->step > head_.step) start_.reset();
    items = items_.with(change.items);
    if (!change.summary.empty()) head = append_step(*database_, head_, change, tag);
  });
  head_ = head;
  items_ = items;
  change.apply_to(recipe_);
  if (!change.summary.empty()) back_up_if_due();
  return change;
}

void WorldFile::back_up_if_due() try {
  if (!keeps_backups() || !is_backup_due(path_, now())) return;
  std::string bytes;
  {
    const Transaction reading(*database_, Access::kRead);
    check_rows(*database_);  // or damage would in time push out every sound copy
    bytes = database_->bytes();
  }
  back_up(path_, bytes, now());
  backup_trouble_.clear();
} catch (const DatabaseError& error) {
  backup_trouble_ = error.what();
  data_version_.reset();  // so that the next call reads it all again, and names the damage
} catch (const std::exception& error) {
  backup_trouble_ = error.what();
}

void WorldFile::check_all() {
  transact(Access::kRead, [&] {
    if (database_->run("PRAGMA integrity_check(1)").at(0).at(0) != Database::Value("ok"))
      throw DatabaseError("SQLite's own check of it fails");
    JournalHead last = head_;
    last.step = last.last_step;
    from_file([&] { return read_recipe(last); });
    from_file([&] { return read_items(*database_, last.step, last.next_id, items_); });
  });
}

std::optional<JournalStep> WorldFile::move_head(int by) {
  std::optional<JournalStep> passed;
  set_head([&](JournalHead head) {
    head.step += by;
    if (head.step < 0 || head.step > head.last_step) return head_.step;
    passed = read_step(*database_, head, std::max(head.step, head_.step));
    return head.step;
  });
  return passed;
}

void WorldFile::go_to(std::int64_t step) {
  set_head([&](const JournalHead& head) {
    if (step < 0 || step > head.last_step)
      throw InputError("step is {}, but must be from 0 to {}", step, head.last_step);
    return step;
  });
}

void WorldFile::set_head(const std::function<std::int64_t(const JournalHead&)>& choose) {
  JournalHead head;
  std::optional<Recipe> recipe;
  Items items;
  transact(Access::kWrite, [&] {
    head = head_;
    head.step = choose(head_);
    if (head.step == head_.step) return;
    recipe = from_file([&] { return read_recipe(head); });
    items = from_file([&] { return read_items(*database_, head.step, head.next_id, items_); });
    write_head(*database_, head);
  });
  head_ = head;
  if (!recipe) return;
  recipe_ = std::move(*recipe);
  items_ = items;
}

std::vector<MarkChange> WorldFile::changes_of(std::int64_t step) {
  std::vector<MarkChange> changes;
  transact(Access::kRead, [&] { changes = read_mark_changes(*database_, step, releases_); });
  return changes;
}

std::vector<ItemChange> WorldFile::item_changes_of(std::int64_t step) {
  std::vector<ItemChange> changes;
  transact(Access::kRead, [&] { changes = read_item_changes(*database_, step); });
  return changes;
}

std::string WorldFile::note(const std::string& key) {
  std::string bytes;
  transact(Access::kRead, [&] {
    for (const Database::Row& row :
         database_->run("SELECT value FROM notes WHERE key = ?", {key})) {
      const auto& blob = as<Database::Blob>(row[0], "note");
      bytes.assign(blob.begin(), blob.end());
    }
  });
  return bytes;
}

void WorldFile::set_note(const std::string& key, std::string_view bytes) {
  JournalHead head;
  transact(Access::kWrite, [&] {
    database_->run("DELETE FROM notes WHERE key = ?", {key});
    if (!bytes.empty())
      insert_row(*database_, "notes", {key, Database::Blob(bytes.begin(), bytes.end())});
    head = head_;
    head.notes_digest = digest_of_notes(*database_);
    write_head(*database_, head);
  });
  head_ = head;
}

void WorldFile::save_copy(const std::filesystem::path& path) {
  require_world_name(path);
  std::string bytes;
  transact(Access::kRead, [&] { bytes = database_->bytes(); });
  write_world(path, bytes, false);
}

std::vector<JournalStep> WorldFile::history() {
  std::vector<JournalStep> steps;
  transact(Access::kRead, [&] { steps = read_steps(*database_, head_); });
  return steps;
}

bool WorldFile::transact(Access access, const std::function<void()>& work) {
  try {
    if (!database_ || database_->has_moved()) {
      std::error_code unreadable;
      if (!std::filesystem::is_regular_file(path_, unreadable))
        throw InputError("there is no world file {}; {}", path_.string(), remedy_for_lack(path_));
      database_ = Database::open(path_);
      data_version_.reset();
    }
    Transaction transaction(*database_, access);
    // The first read takes the lock, which the transaction then keeps.
    if (!is_world(*database_)) throw DatabaseError("it lacks Terrane's signature");
    const double data_version = database_->number("PRAGMA data_version");
    const bool outdated = data_version != data_version_;
    if (outdated) from_file([&] { read_all(); });
    data_version_ = data_version;
    work();
    transaction.commit();
    return outdated;
  } catch (const NewerFileError& error) {
    throw InputError("{} has {}; install a newer one", path_.string(), error.what());
  } catch (const DatabaseError& error) {
    throw DamagedFileError(path_, error.what());
  }
}

Recipe WorldFile::read_recipe(const JournalHead& head) {
  const std::int64_t step = last_start(*database_, head.step);
  if (!start_ || start_->step != step) start_ = {step, read_start(*database_, step, releases_)};
  return replay(*database_, head, *start_, releases_);
}

void WorldFile::read_all() {
  Database& database = *database_;
  check_format(database);
  // SQLite reads zeros for the missing end of a page, which could pass for a mark's points.
  const auto page_bytes = static_cast<std::uintmax_t>(database.number("PRAGMA page_size"));
  if (std::filesystem::file_size(path_) % page_bytes != 0) throw DatabaseError("it is cut short");
  // SQLite's own checks pass this, and it then takes the file for a read-only one.
  if (!database.has_known_write_version()) throw DatabaseError("its header forbids writing");
  check_tables(database);
  if (database.run("PRAGMA quick_check(1)").at(0).at(0) != Database::Value("ok")) {
    throw DatabaseError("SQLite's own check of it fails");
  }
  start_.reset();
  head_ = read_head(database);
  try {
    recipe_ = read_recipe(head_);
  } catch (const NewerFileError&) {
    check_rows(database);
    throw;
  }
  items_ = read_items(database, head_.step, head_.next_id, items_);
  check_rows(database);  // last, as the others can better tell what is wrong
  ++readings_;
}

}  // namespace terrane
