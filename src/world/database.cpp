#include "world/database.hpp"

#include <sqlite3.h>

#include <fstream>
#include <system_error>

#include "core/error.hpp"

namespace terrane {
namespace {

constexpr int kLongestWaitS = 60;

Database::Value column_of(sqlite3_stmt* statement, int column) {
  switch (sqlite3_column_type(statement, column)) {
    case SQLITE_INTEGER:
    case SQLITE_FLOAT:
      return sqlite3_column_double(statement, column);
    case SQLITE_TEXT: {
      const auto* text = reinterpret_cast<const char*>(sqlite3_column_text(statement, column));
      return std::string(text, sqlite3_column_bytes(statement, column));
    }
    case SQLITE_BLOB: {
      const auto* bytes = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement, column));
      return Database::Blob(bytes, bytes + sqlite3_column_bytes(statement, column));
    }
    default:
      return {};
  }
}

int bind_value(sqlite3_stmt* statement, int place, const Database::Value& value) {
  if (const auto* number = std::get_if<double>(&value))
    return sqlite3_bind_double(statement, place, *number);
  if (const auto* text = std::get_if<std::string>(&value))
    return sqlite3_bind_text64(statement, place, text->data(), text->size(), nullptr, SQLITE_UTF8);
  if (const auto* blob = std::get_if<Database::Blob>(&value)) {
    if (blob->empty()) return sqlite3_bind_zeroblob(statement, place, 0);  // no bytes would be null
    return sqlite3_bind_blob64(statement, place, blob->data(), blob->size(), nullptr);
  }
  return sqlite3_bind_null(statement, place);
}

/// A rollback journal can end in the name of a "super-journal", which SQLite would read and remove.
/// Ours never do. https://sqlite.org/fileformat2.html#the_rollback_journal
void refuse_foreign_journal(const std::filesystem::path& path) {
  constexpr std::string_view kMagic = "\xd9\xd5\x05\xf9\x20\xa1\x63\xd7";
  std::error_code absent;
  const std::filesystem::path name = rollback_journal_of(path);
  const std::filesystem::file_status status = std::filesystem::symlink_status(name, absent);
  if (!std::filesystem::exists(status)) return;
  std::string end(kMagic.size(), 0);
  if (std::filesystem::is_regular_file(status)) {
    std::ifstream(name, std::ios::binary)
        .seekg(-std::ssize(end), std::ios::end)
        .read(end.data(), std::ssize(end));
    if (end != kMagic) return;
  }
  throw InputError("{} was not written by Terrane; move it away from the world", name.string());
}

}  // namespace

std::filesystem::path rollback_journal_of(const std::filesystem::path& path) {
  std::error_code absent;
  return std::filesystem::weakly_canonical(path, absent) += "-journal";
}

void throw_wrong_type(std::string_view what) {
  throw DatabaseError(fmt::format("its {} is missing or of the wrong type", what));
}

Database::Database(std::string name, int flags) : name_(std::move(name)) {
  sqlite3* connection = nullptr;
  const int status =
      sqlite3_open_v2(name_.c_str(), &connection, flags | SQLITE_OPEN_NOMUTEX, nullptr);
  connection_.reset(connection, sqlite3_close_v2);
  if (status != SQLITE_OK) throw DatabaseError(sqlite3_errstr(status));
}

Database Database::in_memory() { return {":memory:", SQLITE_OPEN_READWRITE}; }

Database Database::open(const std::filesystem::path& path) {
  refuse_foreign_journal(path);
  // Even a reader asks to write, as it may have to roll back what a killed writer began. SQLite
  // falls back to reading where the file is protected. An absolute path is never a "file:" URI.
  Database database(std::filesystem::absolute(path).string(), SQLITE_OPEN_READWRITE);
  for (const int option : {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW,
                           SQLITE_DBCONFIG_ENABLE_TRIGGER}) {
    sqlite3_db_config(database.connection_.get(), option, 0, nullptr);
  }
  sqlite3_db_config(database.connection_.get(), SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  sqlite3_busy_timeout(database.connection_.get(), kLongestWaitS * 1000);
  // Removing the rollback journal is what commits, and only EXTRA syncs the folder after that.
  database.run("PRAGMA synchronous = EXTRA");
  // A rescue reads every page, and must not find rows that were deleted.
  database.run("PRAGMA secure_delete = ON");
  database.run("PRAGMA cell_size_check = ON");
  return database;
}

void Database::fail(int status) const {
  switch (static_cast<unsigned>(status) & 0xffU) {
    case SQLITE_NOMEM:
      throw std::bad_alloc();
    case SQLITE_FULL:
      throw SystemError("cannot write {}: the disk is full", name_);
    case SQLITE_BUSY:
      throw SystemError("another program has kept {} locked for {} s", name_, kLongestWaitS);
    case SQLITE_READONLY:
    case SQLITE_CANTOPEN:
      if (sqlite3_extended_errcode(connection_.get()) == SQLITE_READONLY_ROLLBACK) {
        throw SystemError("{} holds an interrupted edit, and must be writable to shed it", name_);
      }
      throw SystemError("cannot write {}: it or its folder is read-only", name_);
    case SQLITE_IOERR: {
      const int cause = sqlite3_system_errno(connection_.get());
      const bool wrote = sqlite3_extended_errcode(connection_.get()) == SQLITE_IOERR_WRITE;
      throw SystemError("cannot {} {}: {}", wrote ? "write" : "use", name_,
                        cause != 0 ? std::generic_category().message(cause)
                                   : "the disk failed, or the file may grow no larger");
    }
    default:
      throw DatabaseError(sqlite3_errmsg(connection_.get()));
  }
}

sqlite3_stmt* Database::prepared(const std::string& sql) {
  // Some pragmas act while they are prepared, so only insertions are used again.
  if (statement_ && sql.starts_with("INSERT") && sql == sqlite3_sql(statement_.get()))
    return statement_.get();
  sqlite3_stmt* statement = nullptr;
  const int status = sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &statement, nullptr);
  if (status != SQLITE_OK) fail(status);
  statement_.reset(statement, sqlite3_finalize);
  return statement;
}

void Database::for_each_row(const std::string& sql, const Row& parameters,
                            const std::function<void(const Row&)>& visit) {
  const std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_reset)> running(prepared(sql),
                                                                        sqlite3_reset);
  sqlite3_stmt* statement = running.get();
  int place = 0;
  for (const Value& value : parameters) {
    if (const int status = bind_value(statement, ++place, value); status != SQLITE_OK) fail(status);
  }
  Row row;
  for (int status = sqlite3_step(statement); status != SQLITE_DONE;
       status = sqlite3_step(statement)) {
    if (status != SQLITE_ROW) fail(status);
    row.resize(sqlite3_column_count(statement));
    for (int i = 0; i < std::ssize(row); ++i) row[i] = column_of(statement, i);
    visit(row);
  }
}

std::vector<Database::Row> Database::run(const std::string& sql, const Row& parameters) {
  std::vector<Row> rows;
  for_each_row(sql, parameters, [&](const Row& row) { rows.push_back(row); });
  return rows;
}

double Database::number(const std::string& sql) { return as<double>(run(sql).at(0).at(0), sql); }

std::string Database::bytes() const {
  sqlite3_int64 size = 0;
  const std::shared_ptr<unsigned char> image(sqlite3_serialize(connection_.get(), "main", &size, 0),
                                             sqlite3_free);
  if (image == nullptr) throw std::bad_alloc();
  return {image.get(), image.get() + size};
}

void Database::copy_from(const Database& source) {
  sqlite3_backup* copy =
      sqlite3_backup_init(connection_.get(), "main", source.connection_.get(), "main");
  if (copy == nullptr) fail(sqlite3_errcode(connection_.get()));
  const int status = sqlite3_backup_step(copy, -1);
  sqlite3_backup_finish(copy);
  if (status != SQLITE_DONE) fail(status);
}

bool Database::has_moved() const {
  int moved = 0;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  return moved != 0;
}

bool Database::is_read_only() const { return sqlite3_db_readonly(connection_.get(), "main") == 1; }

// https://sqlite.org/fileformat2.html#file_format_version_numbers
bool Database::has_known_write_version() const {
  constexpr int kOffset = 18;
  constexpr int kNewest = 2;
  // Through SQLite's own descriptor, as closing another would drop this process's locks.
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void*>(&file));
  if (file == nullptr || file->pMethods == nullptr) return true;  // it is in memory
  std::uint8_t version = 0;
  const int status = file->pMethods->xRead(file, &version, 1, kOffset);
  if (status != SQLITE_OK) fail(status);
  return version <= kNewest;
}

Transaction::Transaction(Database& database, Access access) : database_(database) {
  database_.run(access == Access::kWrite ? "BEGIN IMMEDIATE" : "BEGIN");
}

Transaction::~Transaction() {
  // After some errors, such as a full disk, SQLite has rolled back already.
  sqlite3* connection = database_.connection_.get();
  if (sqlite3_get_autocommit(connection) == 0)
    sqlite3_exec(connection, "ROLLBACK", nullptr, nullptr, nullptr);
}

}  // namespace terrane
