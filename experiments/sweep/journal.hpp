// A sweep's results so far, in an SQLite file that needs nothing else to be read. docs/journal.md has the
// format.
#pragma once

#include "experiments/sweep/identity.hpp"
#include "experiments/sweep/messages.hpp"
#include "io/output_folder.hpp"
#include "io/sqlite.hpp"

namespace wargauge {

constexpr const char* kJournalName = "journal.sqlite";

struct JournalHeader {
  SweepOutline outline;
  Facts identity;
  std::vector<OutputFile> record;
};

// Any number may read one while a single other writes it. A file that is not a journal, is damaged or has a
// later format is an InputError.
class Journal {
 public:
  // None if there is no file, or a process was killed before it had begun one.
  static std::optional<Journal> open(const std::filesystem::path& path);

  // Where `open` finds none.
  static Journal begin(const std::filesystem::path& path, const JournalHeader& header);

  const JournalHeader& header() const { return header_; }

  // Those finished or skipped by now. The journal must outlive the result.
  Points points() const;

  // Reads the whole file, to see that it is sound.
  void check() const;

  // How many campaigns each unfinished point has played, and the sums of one.
  std::map<std::uint64_t, std::uint64_t> unfinished() const;
  std::vector<double> sums_of(std::uint64_t point) const;

  // All of them reach the disk, or none. False if another program is holding the file, so that none did.
  bool save(std::span<const Report> reports, const Study& study);

 private:
  Journal(std::filesystem::path path, bool create);

  template <class Step>
  auto reading(const Step& step) const;

  void read_header();
  void write_header();
  Point read_point(const Statement& row) const;

  std::filesystem::path path_;
  Database database_;
  JournalHeader header_;
};

}  // namespace wargauge
