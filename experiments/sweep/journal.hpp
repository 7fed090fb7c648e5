// A sweep's results so far, in an SQLite file that needs nothing else to be read. docs/reference/commands.md
// has the format.
#pragma once

#include "experiments/sweep/journal_format.hpp"
#include "experiments/sweep/messages.hpp"

namespace wargauge {

constexpr const char* kJournalName = "journal.sqlite";

class DamagedJournal : public InputError {
 public:
  DamagedJournal(const std::filesystem::path& path, const std::string& why)
      : InputError(path.string() + " is damaged, or is not a sweep's journal: " + why), cause(why) {}

  std::string cause;
};

// Any number may read one while a single other writes it. A file that is not a journal, is damaged or has a
// later format is an InputError. journal_rescue.hpp gets the sound points out of a damaged one.
class Journal {
 public:
  // None if there is no file, or a process was killed before it had begun one.
  static std::optional<Journal> open(const std::filesystem::path& path);

  // Where `open` finds none.
  static Journal begin(const std::filesystem::path& path, const JournalHeader& header);

  const JournalHeader& header() const { return header_; }

  // An earlier one becomes the latest at the first save.
  int format() const { return format_; }

  // Those finished or skipped by now. The journal must outlive the result.
  Points points() const;

  // Reads the whole file, to see that it is sound. Throws DamagedJournal if not.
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
  void keep_rollback_mode();

  std::filesystem::path path_;
  Database database_;
  JournalHeader header_;
  int format_ = journal_format::kLatest;
};

}  // namespace wargauge
