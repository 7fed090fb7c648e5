// Just enough of SQLite, with exceptions for its errors.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

struct sqlite3;
struct sqlite3_stmt;

namespace wargauge {

class DatabaseError : public std::runtime_error {
 public:
  enum class Cause { busy, damaged, other };

  DatabaseError(const std::string& message, Cause why) : std::runtime_error(message), cause(why) {}

  Cause cause;
};

class Statement {
 public:
  // Starts it afresh, with these for its question marks.
  template <class... Values>
  Statement& with(const Values&... values) {
    reset();
    [[maybe_unused]] int place = 0;
    (bind(++place, values), ...);
    return *this;
  }

  // False once there are no more rows.
  bool step();

  std::int64_t whole(int column) const;
  std::string text(int column) const;
  std::vector<double> reals(int column) const;  // a blob of little-endian doubles

 private:
  friend class Database;
  using Handle = std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>;

  explicit Statement(Handle handle) : handle_(std::move(handle)) {}

  void reset();
  void bind(int place, std::uint64_t number);
  void bind(int place, std::string_view text);
  void bind(int place, std::span<const double> reals);

  Handle handle_;
};

class Database {
 public:
  // It waits as long as `patience` for another program to let go of the file.
  Database(const std::filesystem::path& path, bool create, std::chrono::milliseconds patience);

  void execute(const std::string& statements);
  Statement query(std::string_view statement) const;

  // The first cell of a query that has a row.
  std::int64_t whole(std::string_view statement) const;

  // All that `steps` writes reaches the disk, or none of it. It waits only as long as `patience` to begin.
  template <class Steps>
  void transact(std::chrono::milliseconds patience, const Steps& steps) {
    begin(patience);
    try {
      steps();
      execute("COMMIT");
    } catch (...) {
      roll_back();
      throw;
    }
  }

 private:
  void begin(std::chrono::milliseconds patience);
  void roll_back();

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> handle_;
  std::chrono::milliseconds patience_;
};

}  // namespace wargauge
