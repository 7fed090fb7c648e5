#include "experiments/sweep/journal_rescue.hpp"

#include <fmt/format.h>

#include <fstream>

#include "io/input_file.hpp"

namespace wargauge {
namespace fs = std::filesystem;
namespace {

constexpr std::streamoff kPageBytes = 4096;

// SQLite would read such a file without complaint, and then refuse to write it.
bool is_marked_unwritable(const fs::path& path) {
  constexpr int kWriteVersionAt = 18;
  return is_regular_file(path) && std::ifstream(path, std::ios::binary).seekg(kWriteVersionAt).get() > 2;
}

// SQLite can read nothing without the first page, which lists the tables and is written at every save. But
// those begin at the same places in every journal, so a new one's first page will do.
void copy_with_new_first_page(const fs::path& from, const fs::path& to) {
  constexpr std::size_t kPageCountAt = 28;  // four bytes; zero means "as many as the file has"
  Journal::begin(to, {});
  std::string page = read_input(to, 1).substr(0, kPageBytes);
  page.replace(kPageCountAt, 4, 4, '\0');
  std::ifstream rest(from, std::ios::binary);
  std::ofstream copy(to, std::ios::binary);
  copy << page;
  if (rest.seekg(kPageBytes).peek() != EOF) copy << rest.rdbuf();
  if (!copy.flush()) throw std::runtime_error("cannot write " + to.string());
}

// The pages that hold rows, numbered from 1.
std::vector<std::streamoff> leaves_of(const fs::path& path) {
  constexpr int kLeafMark = 13;
  std::vector<std::streamoff> leaves;
  std::ifstream file(path, std::ios::binary);
  for (std::streamoff page = 2; file; ++page) {
    if (file.seekg((page - 1) * kPageBytes).get() == kLeafMark) leaves.push_back(page);
  }
  return leaves;
}

// The page is read as if it were the whole table, so no other page can hide it. The checksums tell which of
// its rows belong there.
std::vector<journal_format::Entry> sound_entries(Database& copy, std::streamoff page,
                                                 journal_format::Table table) {
  std::vector<journal_format::Entry> entries;
  try {
    copy.execute(
        fmt::format("PRAGMA writable_schema = ON; UPDATE sqlite_master SET rootpage = {} WHERE name IN "
                    "('points', 'unfinished'); PRAGMA writable_schema = RESET",
                    page));
    for (Statement row = select_entries(copy, journal_format::kLatest, table, "NOT INDEXED"); row.step();) {
      if (journal_format::matches_checksum(row))
        entries.push_back(journal_format::read_entry(row, journal_format::kLatest));
    }
  } catch (const DatabaseError& error) {
    if (error.cause != DatabaseError::Cause::damaged) throw;
  }
  return entries;
}

void gather_entries(const fs::path& from, const fs::path& to) {
  using journal_format::Table;
  const std::vector<std::streamoff> leaves = leaves_of(from);
  Database copy(from, false, {});
  copy.execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
  Database sound(to, false, {});
  sound.transact({}, [&] {
    for (const Table table : {Table::points, Table::unfinished}) {
      Statement insert = insert_entries(sound, table);
      for (const std::streamoff page : leaves) {
        for (const journal_format::Entry& entry : sound_entries(copy, page, table))
          write_entry(insert, entry);
      }
    }
    sound.execute("DELETE FROM unfinished WHERE point IN (SELECT point FROM points)");
  });
}

std::optional<JournalHeader> header_in(const fs::path& path) {
  try {
    const std::optional<Journal> journal = Journal::open(path);
    return journal ? std::optional(journal->header()) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace

std::optional<SoundJournal> open_sound_journal(const fs::path& path, const fs::path& workspace) {
  std::optional<Journal> journal;
  try {
    if (is_marked_unwritable(path)) throw DamagedJournal(path, "it does not begin as one does");
    journal = Journal::open(path);
    if (!journal) return std::nullopt;
    journal->check();
    return SoundJournal{"", nullptr, std::move(*journal)};
  } catch (const DamagedJournal& damage) {
    const std::string named = fmt::format("{} is damaged: {}", path.string(),
                                          journal ? damage.cause : "its first page cannot be read");
    if (journal && journal->format() == 1)
      throw InputError(named + ". It has format 1, with no checksums to tell which points are sound");
    const TemporaryFile patched(workspace, "patched");
    copy_with_new_first_page(path, patched.path());
    const std::optional<JournalHeader> header = journal ? journal->header() : header_in(patched.path());
    if (!header) throw;
    auto copy = std::make_unique<TemporaryFile>(workspace, "sound");
    Journal sound = Journal::begin(copy->path(), *header);
    gather_entries(patched.path(), copy->path());
    return SoundJournal{named, std::move(copy), std::move(sound)};
  }
}

}  // namespace wargauge
