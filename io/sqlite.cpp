#include "io/sqlite.hpp"

#include <sqlite3.h>

#include <bit>
#include <cstring>
#include <system_error>

namespace wargauge {
namespace {

static_assert(std::endian::native == std::endian::little);

void check(sqlite3* database, int status) {
  if (status == SQLITE_OK) return;
  std::string message = sqlite3_errmsg(database);
  if (const int cause = sqlite3_system_errno(database);
      cause != 0 && (status == SQLITE_IOERR || status == SQLITE_CANTOPEN)) {
    message += " (" + std::generic_category().message(cause) + ')';
  }
  using enum DatabaseError::Cause;
  const bool unreadable = status == SQLITE_CORRUPT || status == SQLITE_NOTADB || status == SQLITE_ERROR ||
                          status == SQLITE_TOOBIG;
  throw DatabaseError(message, status == SQLITE_BUSY ? busy : unreadable ? damaged : other);
}

void check(sqlite3_stmt* statement, int status) { check(sqlite3_db_handle(statement), status); }

}  // namespace

void Statement::reset() { sqlite3_reset(handle_.get()); }

void Statement::bind(int place, std::uint64_t number) {
  check(handle_.get(), sqlite3_bind_int64(handle_.get(), place, static_cast<std::int64_t>(number)));
}

// A null pointer would bind NULL, not an empty value.
void Statement::bind(int place, std::string_view text) {
  check(handle_.get(), sqlite3_bind_text64(handle_.get(), place, text.empty() ? "" : text.data(), text.size(),
                                           SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bind(int place, std::span<const double> reals) {
  check(handle_.get(), reals.empty() ? sqlite3_bind_zeroblob(handle_.get(), place, 0)
                                     : sqlite3_bind_blob64(handle_.get(), place, reals.data(),
                                                           reals.size_bytes(), SQLITE_TRANSIENT));
}

bool Statement::step() {
  const int status = sqlite3_step(handle_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE) check(handle_.get(), status);
  return status == SQLITE_ROW;
}

std::int64_t Statement::whole(int column) const { return sqlite3_column_int64(handle_.get(), column); }

std::string Statement::text(int column) const {
  const unsigned char* letters = sqlite3_column_text(handle_.get(), column);
  return {letters, letters + sqlite3_column_bytes(handle_.get(), column)};
}

std::vector<double> Statement::reals(int column) const {
  const void* bytes = sqlite3_column_blob(handle_.get(), column);
  std::vector<double> reals(sqlite3_column_bytes(handle_.get(), column) / sizeof(double));
  if (!reals.empty()) std::memcpy(reals.data(), bytes, reals.size() * sizeof(double));
  return reals;
}

Database::Database(const std::filesystem::path& path, bool create, std::chrono::milliseconds patience)
    : handle_(nullptr, sqlite3_close), patience_(patience) {
  sqlite3* opened = nullptr;
  // The path is made absolute so that "file:..." is not taken for a URI.
  const int status = sqlite3_open_v2(absolute(path).c_str(), &opened,
                                     SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0), nullptr);
  handle_.reset(opened);
  check(opened, status);
  // The file may be anyone's, and a view or a trigger in it could run for ever.
  for (const int option :
       {SQLITE_DBCONFIG_ENABLE_VIEW, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_TRUSTED_SCHEMA})
    check(opened, sqlite3_db_config(opened, option, 0, nullptr));
  sqlite3_busy_timeout(opened, static_cast<int>(patience.count()));
}

void Database::execute(const std::string& statements) {
  check(handle_.get(), sqlite3_exec(handle_.get(), statements.c_str(), nullptr, nullptr, nullptr));
}

Statement Database::query(std::string_view statement) const {
  sqlite3_stmt* prepared = nullptr;
  check(handle_.get(), sqlite3_prepare_v2(handle_.get(), statement.data(), static_cast<int>(statement.size()),
                                          &prepared, nullptr));
  return Statement({prepared, sqlite3_finalize});
}

std::int64_t Database::whole(std::string_view statement) const {
  Statement row = query(statement);
  row.step();
  return row.whole(0);
}

void Database::begin(std::chrono::milliseconds patience) {
  sqlite3_busy_timeout(handle_.get(), static_cast<int>(patience.count()));
  const int status = sqlite3_exec(handle_.get(), "BEGIN EXCLUSIVE", nullptr, nullptr, nullptr);
  sqlite3_busy_timeout(handle_.get(), static_cast<int>(patience_.count()));
  check(handle_.get(), status);
}

// It fails harmlessly if the error has already rolled the transaction back.
void Database::roll_back() { sqlite3_exec(handle_.get(), "ROLLBACK", nullptr, nullptr, nullptr); }

}  // namespace wargauge
