#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace terrane {

/// The file's content is wrong. A full disk, a lock or a lack of rights throws SystemError instead.
class DatabaseError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A thin layer over SQLite. Values are always bound, never pasted into SQL.
class Database {
 public:
  using Blob = std::vector<std::uint8_t>;
  using Value = std::variant<std::monostate, double, std::string, Blob>;
  using Row = std::vector<Value>;

  static Database in_memory();
  /// Trusts nothing in the file: its views, triggers and functions do not run.
  static Database open(const std::filesystem::path& path);

  std::vector<Row> run(const std::string& sql, const Row& parameters = {});
  /// The same, holding one row at a time.
  void for_each_row(const std::string& sql, const Row& parameters,
                    const std::function<void(const Row&)>& visit);
  /// The one number that a statement gives.
  double number(const std::string& sql);

  /// The database as the bytes of a file.
  [[nodiscard]] std::string bytes() const;
  /// Takes on another database's whole content, as one transaction.
  void copy_from(const Database& source);
  /// Whether the file has been renamed, replaced or removed since it was opened.
  [[nodiscard]] bool has_moved() const;
  [[nodiscard]] bool is_read_only() const;
  /// Whether its header lets SQLite write to it, whatever the file's permissions.
  [[nodiscard]] bool has_known_write_version() const;

 private:
  friend class Transaction;

  Database(std::string name, int flags);
  sqlite3_stmt* prepared(const std::string& sql);
  [[noreturn]] void fail(int status) const;

  std::string name_;
  std::shared_ptr<sqlite3> connection_;
  std::shared_ptr<sqlite3_stmt> statement_;  // the last one, as most are run many times in a row
};

/// Rolls back unless committed.
class Transaction {
 public:
  enum class Access : std::uint8_t { kRead, kWrite };

  /// A writer waits here for any other, so all that it reads stays true until it commits.
  Transaction(Database& database, Access access);
  Transaction(const Transaction&) = delete;
  Transaction& operator=(const Transaction&) = delete;
  ~Transaction();

  void commit() { database_.run("COMMIT"); }

 private:
  Database& database_;
};

/// Where SQLite keeps what it needs to roll a half-written transaction back.
std::filesystem::path rollback_journal_of(const std::filesystem::path& path);

[[noreturn]] void throw_wrong_type(std::string_view what);

template <class Type>
const Type& as(const Database::Value& value, std::string_view what) {
  if (const Type* held = std::get_if<Type>(&value)) return *held;
  throw_wrong_type(what);
}

}  // namespace terrane
