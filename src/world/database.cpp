#include "world/database.hpp"

#include <sqlite3.h>

namespace terrane {
namespace {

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

}  // namespace

Database::Database(const std::string& name, int flags) {
  sqlite3* connection = nullptr;
  const int status = sqlite3_open_v2(name.c_str(), &connection, flags, nullptr);
  connection_.reset(connection, sqlite3_close);
  if (status != SQLITE_OK) throw DatabaseError(sqlite3_errstr(status));
}

Database Database::in_memory() { return {":memory:", SQLITE_OPEN_READWRITE}; }

Database Database::read_only(const std::filesystem::path& path) {
  // An absolute path cannot be taken for a "file:" URI.
  Database database(std::filesystem::absolute(path).string(), SQLITE_OPEN_READONLY);
  for (const int option : {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_VIEW,
                           SQLITE_DBCONFIG_ENABLE_TRIGGER}) {
    sqlite3_db_config(database.connection_.get(), option, 0, nullptr);
  }
  return database;
}

std::vector<Database::Row> Database::run(const std::string& sql, const Row& parameters) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(connection_.get(), sql.c_str(), -1, &prepared, nullptr) != SQLITE_OK) {
    throw DatabaseError(sqlite3_errmsg(connection_.get()));
  }
  const std::shared_ptr<sqlite3_stmt> owner(prepared, sqlite3_finalize);
  int place = 0;
  for (const Value& value : parameters) {
    ++place;
    if (const auto* number = std::get_if<double>(&value))
      sqlite3_bind_double(prepared, place, *number);
    if (const auto* text = std::get_if<std::string>(&value)) {
      sqlite3_bind_text(prepared, place, text->data(), static_cast<int>(text->size()), nullptr);
    }
    if (const auto* blob = std::get_if<Blob>(&value))
      sqlite3_bind_blob64(prepared, place, blob->data(), blob->size(), nullptr);
  }
  std::vector<Row> rows;
  for (int status = sqlite3_step(prepared); status != SQLITE_DONE;
       status = sqlite3_step(prepared)) {
    if (status != SQLITE_ROW) throw DatabaseError(sqlite3_errmsg(connection_.get()));
    Row& row = rows.emplace_back();
    for (int i = 0; i < sqlite3_column_count(prepared); ++i) row.push_back(column_of(prepared, i));
  }
  return rows;
}

std::string Database::bytes() const {
  sqlite3_int64 size = 0;
  const std::shared_ptr<unsigned char> image(sqlite3_serialize(connection_.get(), "main", &size, 0),
                                             sqlite3_free);
  if (image == nullptr) throw std::bad_alloc();
  return {image.get(), image.get() + size};
}

}  // namespace terrane
