#include "world/world_file.hpp"

#include "core/error.hpp"
#include "core/output_file.hpp"
#include "world/edits.hpp"
#include "world/mark_rules.hpp"
#include "world/start_tables.hpp"

namespace terrane {
namespace {

using Access = Transaction::Access;

constexpr int kApplicationId = 0x54524e45;  // "TRNE"

bool is_world(Database& database) {
  return database.number("PRAGMA application_id") == kApplicationId;
}

void start_journal(Database& database, const std::vector<Mark>& marks) {
  database.run(fmt::format("PRAGMA user_version = {}", kFormatVersion));
  create_journal(database, marks);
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
    old.copy_from(content);
    return true;
  } catch (const DatabaseError&) {
    return false;
  }
}

/// SQLite would play what a killed writer left of an older file into a new one of the same name.
void remove_rollback_journal(const std::filesystem::path& path) {
  std::error_code absent;
  std::filesystem::remove(std::filesystem::weakly_canonical(path, absent) += "-journal", absent);
}

}  // namespace

void save_new_world(const std::filesystem::path& path, const Recipe& recipe, bool replace) {
  recipe.check();
  MarkRules(recipe).check_all(recipe.marks);
  if (extension_of(path) != ".terrane") {
    throw InputError("a world's name must end in .terrane, but {} does not", path.string());
  }
  Database database = Database::in_memory();
  database.run(fmt::format("PRAGMA application_id = {}", kApplicationId));
  write_start(database, recipe);
  start_journal(database, recipe.marks);
  if (replace && overwrite_world(path, database)) return;

  OutputFile file(path);
  const std::string bytes = database.bytes();
  file.write(bytes.data(), bytes.size());
  file.sync();
  std::error_code unreadable;
  if (replace || !std::filesystem::exists(path, unreadable)) remove_rollback_journal(path);
  if (!file.commit(replace ? OutputFile::Existing::kReplace : OutputFile::Existing::kKeep)) {
    throw InputError("{} exists already; choose another name, or add --force to replace it",
                     path.string());
  }
}

Recipe load_world(const std::filesystem::path& path) { return WorldFile(path).recipe(); }

WorldFile::WorldFile(std::filesystem::path path, Releases releases)
    : path_(std::move(path)), releases_(std::move(releases)) {
  refresh();
}

bool WorldFile::refresh() {
  return transact(Access::kRead, [] {});
}

Change WorldFile::apply(std::string_view edits) {
  Change change;
  JournalHead head;
  transact(Access::kWrite, [&] {
    change = change_of(edits, recipe_, head_.next_id, releases_);
    head = head_;
    if (change.summary.empty()) return;
    head = append_step(*database_, head_, change);
  });
  head_ = head;
  change.apply_to(recipe_);
  return change;
}

std::optional<JournalStep> WorldFile::move_head(int by) {
  std::optional<JournalStep> passed;
  JournalHead head;
  Recipe recipe;
  transact(Access::kWrite, [&] {
    head = head_;
    head.step += by;
    if (head.step < 0 || head.step > head.last_step) return;
    passed = read_step(*database_, head, std::max(head.step, head_.step));
    recipe = from_file([&] { return replay(*database_, head, start_, releases_); });
    write_head(*database_, head);
  });
  if (!passed) return {};
  head_ = head;
  recipe_ = std::move(recipe);
  return passed;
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
        throw InputError("there is no world file {}; `terrane new` makes one", path_.string());
      database_ = Database::open(path_);
      data_version_.reset();
    }
    Transaction transaction(*database_, access);
    // The first read takes the lock, which the transaction then keeps.
    if (!is_world(*database_)) throw InputError("{} is not a Terrane world", path_.string());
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
    throw InputError("{} is damaged or not a Terrane world: {}", path_.string(), error.what());
  }
}

void WorldFile::read_all() {
  Database& database = *database_;
  known_version("format version", database.number("PRAGMA user_version"), kFormatVersion);
  // SQLite reads zeros for the missing end of a page, which could pass for a mark's points.
  const auto page_bytes = static_cast<std::uintmax_t>(database.number("PRAGMA page_size"));
  if (std::filesystem::file_size(path_) % page_bytes != 0) throw DatabaseError("it is cut short");
  if (database.run("PRAGMA quick_check(1)").at(0).at(0) != Database::Value("ok")) {
    throw DatabaseError("SQLite's own check of it fails");
  }
  start_ = read_start(database, releases_);
  head_ = read_head(database);
  recipe_ = replay(database, head_, start_, releases_);
}

}  // namespace terrane
