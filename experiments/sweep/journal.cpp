#include "experiments/sweep/journal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "experiments/record.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

constexpr int kApplicationId = 0x57476A6C;  // "WGjl"
constexpr int kFormat = 1;

// For another program to let go of the file. No points are handed out while a save waits.
constexpr std::chrono::seconds kPatience(5);
constexpr std::chrono::milliseconds kPatienceToSave(50);

constexpr const char* kTables = R"(
CREATE TABLE about (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE identity (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE record (name TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE factors (key TEXT NOT NULL, kind TEXT NOT NULL);
CREATE TABLE measures (key TEXT NOT NULL, topic TEXT NOT NULL, kind TEXT NOT NULL, sentence TEXT NOT NULL);
CREATE TABLE points (arrival INTEGER PRIMARY KEY, point INTEGER NOT NULL UNIQUE, settings TEXT NOT NULL,
  skipped TEXT NOT NULL, campaigns INTEGER NOT NULL, estimates BLOB NOT NULL);
CREATE TABLE unfinished (point INTEGER PRIMARY KEY, campaigns INTEGER NOT NULL, sums BLOB NOT NULL);
)";

constexpr std::array kValueKinds = {"flag", "whole", "real", "choice", "text", "path", "dice", "code"};
static_assert(kValueKinds.size() == static_cast<std::size_t>(ValueKind::code) + 1);
constexpr std::array kMeasureKinds = {"rate", "count", "mean"};

[[noreturn]] void damaged(const std::string& what) {
  throw DatabaseError(what, DatabaseError::Cause::damaged);
}

template <class Meaning, class Names>
Meaning named(const Names& names, std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) damaged(fmt::format("\"{}\" is not known", name));
  return static_cast<Meaning>(found - names.begin());
}

double number_in(const std::string& text) {
  const std::optional<double> number = parse_number(text);
  if (!number) damaged(fmt::format("\"{}\" is not a number", text));
  return *number;
}

Value value_of(ValueKind kind, const std::string& text) {
  if (kind == ValueKind::flag) return text == "true";
  if (kind == ValueKind::whole) return static_cast<std::int64_t>(number_in(text));
  return kind == ValueKind::real ? Value(number_in(text)) : Value(text);
}

Facts read_facts(const Database& database, std::string_view table) {
  Facts facts;
  for (Statement row = database.query(fmt::format("SELECT name, value FROM {}", table)); row.step();)
    facts[row.text(0)] = row.text(1);
  return facts;
}

Database open_database(const std::filesystem::path& path, bool create) {
  try {
    return {path, create, kPatience};
  } catch (const DatabaseError& error) {
    throw InputError(fmt::format("cannot open {}: {}", path.string(), error.what()));
  }
}

}  // namespace

template <class Step>
auto Journal::reading(const Step& step) const {
  try {
    return step();
  } catch (const DatabaseError& error) {
    if (error.cause == DatabaseError::Cause::damaged)
      throw InputError(
          fmt::format("{} is damaged, or is not a sweep's journal: {}", path_.string(), error.what()));
    throw std::runtime_error(fmt::format(
        "cannot read {}: {}", path_.string(),
        error.cause == DatabaseError::Cause::busy ? "another program is holding it" : error.what()));
  }
}

// SQLite's rollback journal is used, not its write-ahead log: that works on a cluster's shared disk, leaves
// everything in the one file, and lets it be read when the disk is full.
Journal::Journal(std::filesystem::path path, bool create)
    : path_(std::move(path)), database_(open_database(path_, create)) {
  // With a rollback journal, only EXTRA keeps the last commit through a power cut.
  reading([this] { database_.execute("PRAGMA cache_size = -256; PRAGMA synchronous = EXTRA"); });
}

std::optional<Journal> Journal::open(const std::filesystem::path& path) {
  if (!exists(path)) return std::nullopt;
  Journal journal(path, false);
  if (journal.reading([&journal] { return journal.database_.whole("SELECT count(*) FROM sqlite_master"); }) ==
      0)
    return std::nullopt;
  journal.reading([&journal] { journal.read_header(); });
  return journal;
}

Journal Journal::begin(const std::filesystem::path& path, const JournalHeader& header) {
  Journal journal(path, true);
  journal.header_ = header;
  try {
    journal.database_.transact(kPatience, [&journal] { journal.write_header(); });
  } catch (const DatabaseError& error) {
    throw std::runtime_error(fmt::format("cannot write {}: {}", path.string(), error.what()));
  }
  return journal;
}

void Journal::write_header() {
  database_.execute(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}; {}", kApplicationId,
                                kFormat, kTables));
  const auto insert = [this](std::string_view table, const auto& pairs) {
    Statement row = database_.query(fmt::format("INSERT INTO {} VALUES (?, ?)", table));
    for (const auto& [name, value] : pairs) row.with(name, value).step();
  };
  const SweepOutline& outline = header_.outline;
  insert("about", Facts{{"version", std::string(version())},
                        {"name", outline.name},
                        {"assumptions", outline.assumptions},
                        {"design", kDesignNames[static_cast<int>(outline.design)]},
                        {"points", fmt::to_string(outline.points)},
                        {"shown", fmt::to_string(fmt::join(outline.shown, "\n"))}});
  insert("identity", header_.identity);
  insert("record", header_.record);
  for (const Factor& factor : outline.factors) {
    database_.query("INSERT INTO factors VALUES (?, ?)")
        .with(factor.key, kValueKinds[static_cast<int>(factor.kind)])
        .step();
  }
  for (const Measure& measure : outline.measures) {
    database_.query("INSERT INTO measures VALUES (?, ?, ?, ?)")
        .with(measure.key, measure.topic, kMeasureKinds[static_cast<int>(measure.kind)], measure.sentence)
        .step();
  }
}

void Journal::read_header() {
  if (database_.whole("PRAGMA application_id") != kApplicationId) damaged("it is another program's database");
  if (const std::int64_t format = database_.whole("PRAGMA user_version"); format != kFormat) {
    throw InputError(fmt::format(
        "{} has format version {}, and this wargauge reads version {}. Open it with a newer wargauge",
        path_.string(), format, kFormat));
  }
  Facts about = read_facts(database_, "about");
  SweepOutline& outline = header_.outline;
  outline = {about["name"], about["assumptions"], named<Design>(kDesignNames, about["design"]),
             static_cast<std::uint64_t>(number_in(about["points"]))};
  outline.shown = split_at(about["shown"], '\n');
  header_.identity = read_facts(database_, "identity");
  for (Statement row = database_.query("SELECT name, value FROM record ORDER BY rowid"); row.step();) {
    // A journal may come from anyone, and these are written as files.
    if (row.text(0) != "resolved.toml" && row.text(0) != "resolved.lua" && row.text(0) != "repeat.txt")
      damaged("its record has an unknown file");
    header_.record.push_back({row.text(0), row.text(1)});
  }
  for (Statement row = database_.query("SELECT key, kind FROM factors ORDER BY rowid"); row.step();) {
    outline.factors.push_back({row.text(0), named<ValueKind>(kValueKinds, row.text(1))});
  }
  for (Statement row = database_.query("SELECT key, topic, kind, sentence FROM measures ORDER BY rowid");
       row.step();) {
    outline.measures.push_back(
        {row.text(0), row.text(1), named<MeasureKind>(kMeasureKinds, row.text(2)), row.text(3)});
  }
}

void Journal::check() const {
  reading([this] {
    Statement row = database_.query("PRAGMA quick_check(1)");
    if (row.step() && row.text(0) != "ok") damaged(row.text(0));
  });
}

Point Journal::read_point(const Statement& row) const {
  const SweepOutline& outline = header_.outline;
  Point point{static_cast<std::uint64_t>(row.whole(0)),
              {},
              {static_cast<std::uint64_t>(row.whole(3)), estimates_from(row.reals(4))},
              row.text(2)};
  const std::vector<std::string> settings = split_at(row.text(1), '\n');
  if (point.number >= outline.points || settings.size() != outline.factors.size() ||
      (point.skipped.empty() && point.results.estimates.size() != outline.measures.size())) {
    damaged(fmt::format("point {} does not fit the sweep", point.number));
  }
  for (std::size_t i = 0; i < settings.size(); ++i)
    point.values.push_back(value_of(outline.factors[i].kind, settings[i]));
  return point;
}

// A reader holds up the writer, so it takes a page of points at a time. Points are only ever added, so those
// up to one arrival stay the same.
Points Journal::points() const {
  const std::uint64_t last = reading([this] { return database_.whole("SELECT max(arrival) FROM points"); });
  return [this, last](const std::function<void(const Point&)>& visit) {
    for (std::uint64_t next = 0;;) {
      std::vector<Point> page;
      reading([&] {
        Statement row = database_.query(
            "SELECT point, settings, skipped, campaigns, estimates FROM points WHERE point >= ? AND +arrival "
            "<= ? ORDER BY point LIMIT 256");
        for (row.with(next, last); row.step();) page.push_back(read_point(row));
      });
      if (page.empty()) return;
      std::ranges::for_each(page, visit);
      next = page.back().number + 1;
    }
  };
}

std::map<std::uint64_t, std::uint64_t> Journal::unfinished() const {
  return reading([this] {
    std::map<std::uint64_t, std::uint64_t> campaigns;
    for (Statement row = database_.query("SELECT point, campaigns FROM unfinished"); row.step();)
      campaigns[row.whole(0)] = row.whole(1);
    return campaigns;
  });
}

std::vector<double> Journal::sums_of(std::uint64_t point) const {
  return reading([&] {
    Statement row = database_.query("SELECT sums FROM unfinished WHERE point = ?");
    return row.with(point).step() ? row.reals(0) : std::vector<double>();
  });
}

bool Journal::save(std::span<const Report> reports, const Study& study) {
  const auto write = [&] {
    Statement keep = database_.query("INSERT OR REPLACE INTO unfinished VALUES (?, ?, ?)");
    Statement forget = database_.query("DELETE FROM unfinished WHERE point = ?");
    Statement add = database_.query("INSERT INTO points VALUES (NULL, ?, ?, ?, ?, ?)");
    for (const Report& report : reports) {
      if (report.kind == Report::Kind::unfinished) {
        keep.with(report.point, report.campaigns, report.numbers).step();
        continue;
      }
      if (report.kind == Report::Kind::finished &&
          report.numbers.size() != kNumbersPerEstimate * header_.outline.measures.size()) {
        throw std::runtime_error(describe_point(study, report.point) + " has other measures than the rest");
      }
      std::vector<std::string> settings;
      for (const Value& value : study.values_at(report.point)) settings.push_back(to_text(value));
      forget.with(report.point).step();
      add.with(report.point, fmt::to_string(fmt::join(settings, "\n")), report.reason, report.campaigns,
               report.numbers)
          .step();
    }
  };
  try {
    database_.transact(kPatienceToSave, write);
    return true;
  } catch (const DatabaseError& error) {
    if (error.cause == DatabaseError::Cause::busy) return false;
    throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), error.what()));
  }
}

}  // namespace wargauge
