#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

struct sqlite3;

namespace terrane {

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
  static Database read_only(const std::filesystem::path& path);

  std::vector<Row> run(const std::string& sql, const Row& parameters = {});
  /// The database as the bytes of a file.
  [[nodiscard]] std::string bytes() const;

 private:
  Database(const std::string& name, int flags);

  std::shared_ptr<sqlite3> connection_;
};

}  // namespace terrane
