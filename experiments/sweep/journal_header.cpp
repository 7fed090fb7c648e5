// The tables, and the header that is written when they are made.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiments/record.hpp"
#include "experiments/sweep/journal_format.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"

namespace wargauge::journal_format {
namespace {

// The tables of format 1 come first and in this order, so that a new journal and an upgraded one have them
// on the same pages. A repair relies on that.
constexpr const char* kHeaderTables = R"(
CREATE TABLE {0}about (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE {0}identity (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE {0}record (name TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE {0}factors (key TEXT NOT NULL, kind TEXT NOT NULL);
CREATE TABLE {0}measures (key TEXT NOT NULL, topic TEXT NOT NULL, kind TEXT NOT NULL, sentence TEXT NOT NULL);
)";
constexpr const char* kPointTables = R"(
CREATE TABLE points (arrival INTEGER PRIMARY KEY, point INTEGER NOT NULL UNIQUE, settings TEXT NOT NULL,
  skipped TEXT NOT NULL, campaigns INTEGER NOT NULL, estimates BLOB NOT NULL);
CREATE TABLE unfinished (point INTEGER PRIMARY KEY, campaigns INTEGER NOT NULL, sums BLOB NOT NULL);
)";
constexpr const char* kChecksumColumns = R"(
ALTER TABLE points ADD COLUMN checksum INTEGER;
ALTER TABLE unfinished ADD COLUMN checksum INTEGER;
)";

constexpr std::array kValueKinds = {"flag", "whole", "real", "choice", "text", "path", "dice", "code"};
static_assert(kValueKinds.size() == static_cast<std::size_t>(ValueKind::code) + 1);
constexpr std::array kMeasureKinds = {"rate", "count", "mean"};

constexpr const char* kChecksum = "checksum";  // the last row of `about`

using Texts = std::vector<std::string>;
using Tables = std::map<std::string, std::vector<Texts>>;  // each one's rows, by its name

const std::map<std::string, Texts>& header_columns() {
  static const std::map<std::string, Texts> columns = {{"about", {"name", "value"}},
                                                       {"identity", {"name", "value"}},
                                                       {"record", {"name", "value"}},
                                                       {"factors", {"key", "kind"}},
                                                       {"measures", {"key", "topic", "kind", "sentence"}}};
  return columns;
}

const char* prefix_of(Copy copy) { return copy == Copy::spare ? "spare_" : ""; }

std::string checksum_of_tables(const Tables& tables) {
  std::uint32_t checksum = 0;
  for (const auto& [name, rows] : tables) {
    for (const Texts& row : rows) {
      for (const std::string& cell : row)
        checksum = checksum_of(fmt::format("{}:{}", cell.size(), cell), checksum);
    }
  }
  return fmt::to_string(checksum);
}

Tables tables_of(const JournalHeader& header) {
  const SweepOutline& outline = header.outline;
  Tables tables = {{"about",
                    {Texts{"version", std::string(version())}, Texts{"name", outline.name},
                     Texts{"assumptions", outline.assumptions},
                     Texts{"design", kDesignNames[static_cast<int>(outline.design)]},
                     Texts{"points", fmt::to_string(outline.points)},
                     Texts{"shown", fmt::to_string(fmt::join(outline.shown, "\n"))}}}};
  for (const auto& [name, value] : header.identity) tables["identity"].push_back({name, value});
  for (const auto& [name, text] : header.record) tables["record"].push_back({name, text});
  for (const Factor& factor : outline.factors)
    tables["factors"].push_back({factor.key, kValueKinds[static_cast<int>(factor.kind)]});
  for (const Measure& measure : outline.measures) {
    tables["measures"].push_back(
        {measure.key, measure.topic, kMeasureKinds[static_cast<int>(measure.kind)], measure.sentence});
  }
  const std::string checksum = checksum_of_tables(tables);
  tables["about"].push_back({kChecksum, checksum});
  return tables;
}

template <class Meaning, class Names>
Meaning named(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) damaged(fmt::format("\"{}\" is not known", name));
  return static_cast<Meaning>(found - names.begin());
}

Facts facts_in(const std::vector<Texts>& rows) {
  Facts facts;
  for (const Texts& row : rows) facts[row[0]] = row[1];
  return facts;
}

JournalHeader header_of(const Tables& tables) {
  Facts about = facts_in(tables.at("about"));
  const double points = parse_number(about["points"]).value_or(0);
  if (points < 1 || points > kMostPoints) damaged("it does not say how many points there are");
  JournalHeader header{{about["name"], about["assumptions"], named<Design>(kDesignNames, about["design"]),
                        static_cast<std::uint64_t>(points)},
                       facts_in(tables.at("identity"))};
  header.outline.shown = split_at(about["shown"], '\n');
  for (const Texts& row : tables.at("record")) {
    // A journal may come from anyone, and these are written as files.
    if (row[0] != "resolved.toml" && row[0] != "resolved.lua" && row[0] != "repeat.txt")
      damaged("its record has an unknown file");
    header.record.push_back({row[0], row[1]});
  }
  for (const Texts& row : tables.at("factors"))
    header.outline.factors.push_back({row[0], named<ValueKind>(kValueKinds, row[1])});
  for (const Texts& row : tables.at("measures"))
    header.outline.measures.push_back({row[0], row[1], named<MeasureKind>(kMeasureKinds, row[2]), row[3]});
  return header;
}

void write_copy(Database& database, const Tables& tables, Copy copy) {
  for (const auto& [name, rows] : tables) {
    database.execute(fmt::format("DELETE FROM {}{}", prefix_of(copy), name));
    const bool is_pair = header_columns().at(name).size() == 2;
    Statement insert = database.query(
        fmt::format("INSERT INTO {}{} VALUES (?, ?{})", prefix_of(copy), name, is_pair ? "" : ", ?, ?"));
    for (const Texts& row : rows)
      (is_pair ? insert.with(row[0], row[1]) : insert.with(row[0], row[1], row[2], row[3])).step();
  }
}

// The points are read from one table and written back to it, so the place is found afresh for each.
void add_checksums(const Database& database, const JournalHeader& header, Table table) {
  Statement next = select_entries(database, 1, table, "WHERE point >= ? ORDER BY point LIMIT 1");
  Statement insert = insert_entries(database, table);
  for (std::uint64_t point = 0; next.with(point).step();) {
    Entry entry = read_entry(next, 1);
    if (table == Table::points) entry.settings = write_settings(point_of(entry, 1, header).values);
    write_entry(insert, entry);
    point = entry.point + 1;
  }
}

}  // namespace

void damaged(const std::string& what) { throw DatabaseError(what, DatabaseError::Cause::damaged); }

void make_tables(Database& database, const JournalHeader& header) {
  database.execute(fmt::format("PRAGMA application_id = {};", kApplicationId) +
                   fmt::format(kHeaderTables, "") + kPointTables);
  upgrade(database, header);
}

void upgrade(Database& database, const JournalHeader& header) {
  database.execute(fmt::format("PRAGMA user_version = {};", kLatest) + kChecksumColumns +
                   fmt::format(kHeaderTables, prefix_of(Copy::spare)));
  const Tables tables = tables_of(header);
  for (const Copy copy : {Copy::main, Copy::spare}) write_copy(database, tables, copy);
  for (const Table table : {Table::points, Table::unfinished}) add_checksums(database, header, table);
}

JournalHeader read_header(const Database& database, int format, Copy copy) {
  Tables tables;
  for (const auto& [name, columns] : header_columns()) {
    std::vector<Texts>& rows = tables[name];
    Statement row = database.query(
        fmt::format("SELECT {} FROM {}{} ORDER BY rowid", fmt::join(columns, ", "), prefix_of(copy), name));
    while (row.step()) {
      Texts& cells = rows.emplace_back();
      for (int column = 0; column < std::ssize(columns); ++column) cells.push_back(row.text(column));
    }
  }
  if (format > 1) {
    const std::string stated = facts_in(tables["about"])[kChecksum];
    std::erase_if(tables["about"], [](const Texts& row) { return row[0] == kChecksum; });
    if (stated != checksum_of_tables(tables))
      damaged("its description of the sweep does not match its checksum");
  }
  return header_of(tables);
}

}  // namespace wargauge::journal_format
