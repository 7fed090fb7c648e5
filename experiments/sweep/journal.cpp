#include "experiments/sweep/journal.hpp"

#include <fmt/format.h>

#include <cmath>

#include "analysis/quantity.hpp"

namespace wargauge {
namespace {

namespace stored = journal_format;

// For another program to let go of the file. No points are handed out while a save waits.
constexpr std::chrono::seconds kPatience(5);
constexpr std::chrono::milliseconds kPatienceToSave(50);

Database open_database(const std::filesystem::path& path, bool create) {
  try {
    return {path, create, kPatience};
  } catch (const DatabaseError& error) {
    throw InputError(fmt::format("cannot open {}: {}", path.string(), error.what()));
  }
}

// A point may have fewer seats than the sweep, and a journal from version 1.0.0 has only the Shape's
// measures.
std::vector<double> numbers_to_keep(const Report& report, const std::vector<Measure>& measures,
                                    const Study& study) {
  std::vector<double> numbers = report.numbers;
  if (report.kind != Report::Kind::finished || numbers.size() == kNumbersPerEstimate * measures.size())
    return numbers;
  const auto of_campaign = std::ssize(measures) - std::ranges::count_if(measures, is_of_a_seat);
  const auto of_seats = static_cast<std::ptrdiff_t>(numbers.size() / kNumbersPerEstimate) - of_campaign -
                        (of_campaign == std::ssize(measures) ? common::kListed + 1 : 0);
  if (of_seats <= 0 || of_seats % seat::kAll != 0)
    throw std::runtime_error(describe_point(study, report.point) + " has other measures than the rest");
  numbers.resize(kNumbersPerEstimate * measures.size(), NAN);
  return numbers;
}

std::runtime_error unwritten(const std::filesystem::path& path, const DatabaseError& error) {
  return std::runtime_error(fmt::format("cannot write {}: {}", path.string(), error.what()));
}

}  // namespace

template <class Step>
auto Journal::reading(const Step& step) const {
  try {
    return step();
  } catch (const DatabaseError& error) {
    if (error.cause == DatabaseError::Cause::damaged) throw DamagedJournal(path_, error.what());
    throw std::runtime_error(fmt::format(
        "cannot read {}: {}", path_.string(),
        error.cause == DatabaseError::Cause::busy ? "another program is holding it" : error.what()));
  }
}

// The first setting makes SQLite read what is left of a file that was cut short. With a rollback journal,
// only EXTRA keeps the last commit through a power cut.
Journal::Journal(std::filesystem::path path, bool create)
    : path_(std::move(path)), database_(open_database(path_, create)) {
  reading([this] {
    database_.execute(
        "PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON; PRAGMA cache_size = -256; "
        "PRAGMA synchronous = EXTRA");
  });
}

std::optional<Journal> Journal::open(const std::filesystem::path& path) {
  if (!exists(path)) return std::nullopt;
  Journal journal(path, false);
  const auto is_blank = [&journal] {
    return journal.database_.whole("SELECT count(*) FROM sqlite_master") == 0 &&
           journal.database_.whole("PRAGMA application_id") == 0;
  };
  if (journal.reading(is_blank)) return std::nullopt;
  journal.reading([&journal] { journal.read_header(); });
  journal.keep_rollback_mode();
  return journal;
}

Journal Journal::begin(const std::filesystem::path& path, const JournalHeader& header) {
  Journal journal(path, true);
  journal.header_ = header;
  try {
    journal.database_.transact(kPatience, [&] { stored::make_tables(journal.database_, header); });
  } catch (const DatabaseError& error) {
    throw unwritten(path, error);
  }
  return journal;
}

// SQLite's rollback journal is used, not its write-ahead log: that works on a cluster's shared disk, leaves
// everything in the one file, and lets it be read when the disk is full. The file remembers if another
// program has chosen otherwise. It cannot be changed back while that program has it open, and either mode
// works until then.
void Journal::keep_rollback_mode() {
  try {
    database_.execute("PRAGMA journal_mode = DELETE");
  } catch (const DatabaseError&) {  // NOLINT(bugprone-empty-catch): see above
  }
}

void Journal::read_header() {
  if (database_.whole("PRAGMA application_id") != stored::kApplicationId)
    throw InputError(path_.string() +
                     " is damaged, or is not a sweep's journal: it is marked as another program's");
  const std::int64_t format = database_.whole("PRAGMA user_version");
  if (format < 1 || format > stored::kLatest) {
    throw InputError(fmt::format(
        "{} has format version {}, and this wargauge reads up to version {}. Unless it is damaged, a newer "
        "wargauge opens it",
        path_.string(), format, stored::kLatest));
  }
  format_ = static_cast<int>(format);
  for (const stored::Table table : {stored::Table::points, stored::Table::unfinished})
    stored::select_entries(database_, format_, table, "");  // their columns must be there
  try {
    header_ = stored::read_header(database_, format_, stored::Copy::main);
  } catch (const DatabaseError& error) {
    if (format_ == 1 || error.cause != DatabaseError::Cause::damaged) throw;
    header_ = stored::read_header(database_, format_, stored::Copy::spare);
  }
}

void Journal::check() const {
  reading([this] {
    Statement row = database_.query("PRAGMA integrity_check(1)");
    if (row.step() && row.text(0) != "ok") stored::damaged("its pages do not fit together");
    // The query above holds the file still until it is stepped again.
    if (file_size(path_) % database_.whole("PRAGMA page_size") != 0) stored::damaged("its end is cut off");
    stored::read_header(database_, format_, stored::Copy::main);
    if (format_ > 1) stored::read_header(database_, format_, stored::Copy::spare);
  });
  unfinished();
  points()([](const Point& /*sound*/) {});
}

// A reader holds up the writer, so it takes a page of points at a time. Points are only ever added, so those
// up to one arrival stay the same.
Points Journal::points() const {
  const std::uint64_t last = reading([this] { return database_.whole("SELECT max(arrival) FROM points"); });
  return [this, last](const std::function<void(const Point&)>& visit) {
    for (std::uint64_t next = 0;;) {
      std::vector<Point> page;
      reading([&] {
        Statement row = stored::select_entries(database_, format_, stored::Table::points,
                                               "WHERE point >= ? AND +arrival <= ? ORDER BY point LIMIT 256");
        for (row.with(next, last); row.step(); next = page.back().number + 1) {
          page.push_back(stored::point_of(stored::read_entry(row, format_), format_, header_));
          if (page.back().number < next) stored::damaged("its points are out of order");
        }
      });
      if (page.empty()) return;
      std::ranges::for_each(page, visit);
    }
  };
}

std::map<std::uint64_t, std::uint64_t> Journal::unfinished() const {
  return reading([this] {
    std::map<std::uint64_t, std::uint64_t> campaigns;
    for (Statement row = stored::select_entries(database_, format_, stored::Table::unfinished, "");
         row.step();) {
      const stored::Entry entry = stored::read_entry(row, format_);
      campaigns[entry.point] = entry.campaigns;
    }
    return campaigns;
  });
}

std::vector<double> Journal::sums_of(std::uint64_t point) const {
  return reading([&] {
    Statement row = stored::select_entries(database_, format_, stored::Table::unfinished, "WHERE point = ?");
    return row.with(point).step() ? stored::read_entry(row, format_).numbers : std::vector<double>();
  });
}

bool Journal::save(std::span<const Report> reports, const Study& study) {
  const auto write = [&] {
    if (format_ < stored::kLatest) stored::upgrade(database_, header_);
    Statement keep = stored::insert_entries(database_, stored::Table::unfinished);
    Statement forget = database_.query("DELETE FROM unfinished WHERE point = ?");
    Statement add = stored::insert_entries(database_, stored::Table::points);
    for (const Report& report : reports) {
      if (report.kind == Report::Kind::unfinished) {
        stored::write_entry(keep, {report.point, "", "", report.campaigns, report.numbers});
        continue;
      }
      forget.with(report.point).step();
      stored::write_entry(add,
                          {report.point, stored::write_settings(study.values_at(report.point)), report.reason,
                           report.campaigns, numbers_to_keep(report, header_.outline.measures, study)});
    }
  };
  try {
    database_.transact(kPatienceToSave, write);
  } catch (const DatabaseError& error) {
    if (error.cause == DatabaseError::Cause::busy) return false;
    throw unwritten(path_, error);
  }
  format_ = stored::kLatest;
  keep_rollback_mode();
  return true;
}

}  // namespace wargauge
