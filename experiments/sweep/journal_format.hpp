// How a journal's header and points lie in its tables, with their checksums. docs/reference/commands.md
// describes them. Whatever is damaged is thrown as a DatabaseError.
#pragma once

#include "experiments/sweep/identity.hpp"
#include "io/output_folder.hpp"
#include "io/sqlite.hpp"

namespace wargauge {

struct JournalHeader {
  SweepOutline outline;
  Facts identity;
  std::vector<OutputFile> record;
};

namespace journal_format {

constexpr int kApplicationId = 0x57476A6C;  // "WGjl"
constexpr int kLatest = 2;

[[noreturn]] void damaged(const std::string& what);

// In a database that has none, those of the latest format.
void make_tables(Database& database, const JournalHeader& header);

// From format 1, in place.
void upgrade(Database& database, const JournalHeader& header);

// From format 2 on there are two, so that one may be lost.
enum class Copy { main, spare };
JournalHeader read_header(const Database& database, int format, Copy copy);

// A row of `points` or of `unfinished`.
struct Entry {
  std::uint64_t point = 0;
  std::string settings;
  std::string skipped;
  std::uint64_t campaigns = 0;
  std::vector<double> numbers;
};

enum class Table { points, unfinished };

// `condition` follows the table's name, as in "WHERE point = ?".
Statement select_entries(const Database& database, int format, Table table, std::string_view condition);
Entry read_entry(const Statement& row, int format);
bool matches_checksum(const Statement& row);

// In the latest format. One takes the place of any for the same point.
Statement insert_entries(const Database& database, Table table);
void write_entry(Statement& insert, const Entry& entry);

std::string write_settings(const std::vector<Value>& values);
Point point_of(const Entry& entry, int format, const JournalHeader& header);

}  // namespace journal_format
}  // namespace wargauge
