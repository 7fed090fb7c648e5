#include "experiments/sweep/journal_rescue.hpp"

#include <fmt/format.h>

#include <fstream>

#include "io/input_file.hpp"

namespace wargauge {
namespace fs = std::filesystem;
namespace {

SoundJournal gather(const Journal& damaged, const fs::path& path, const std::string& cause,
                    const fs::path& workspace) {
  auto copy = std::make_unique<TemporaryFile>(workspace, "sound");
  Journal journal = Journal::begin(copy->path(), damaged.header());
  journal.take_sound_points(damaged);
  return {fmt::format("{} is damaged: {}", path.string(), cause), std::move(copy), std::move(journal)};
}

// SQLite can read nothing without the first page, which lists the tables and is written at every save. But
// those begin at the same places in every journal, so a new one's first page will do. The checksums then tell
// whether the rest was ever a journal.
std::optional<SoundJournal> gather_with_new_first_page(const fs::path& path, const fs::path& workspace) {
  constexpr std::size_t kPageSize = 4096;
  constexpr std::size_t kPageCountAt = 28;  // four bytes; zero means "as many as the file has"
  const TemporaryFile donor(workspace, "donor");
  const TemporaryFile patched(workspace, "patched");
  Journal::begin(donor.path(), {});
  std::string page = read_input(donor.path(), 1).substr(0, kPageSize);
  page.replace(kPageCountAt, 4, 4, '\0');
  fs::copy_file(path, patched.path());
  fs::permissions(patched.path(), fs::perms::owner_write, fs::perm_options::add);
  std::fstream(patched.path(), std::ios::in | std::ios::out | std::ios::binary) << page;
  try {
    const std::optional<Journal> journal = Journal::open(patched.path());
    if (!journal) return std::nullopt;
    return gather(*journal, path, "its first page is spoilt", workspace);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

// SQLite would read such a file without complaint, and then refuse to write it.
bool is_marked_unwritable(const fs::path& path) {
  constexpr int kWriteVersionAt = 18;
  return std::ifstream(path, std::ios::binary).seekg(kWriteVersionAt).get() > 2;
}

}  // namespace

std::optional<SoundJournal> open_sound_journal(const fs::path& path, const fs::path& workspace) {
  if (is_regular_file(path) && is_marked_unwritable(path)) {
    if (std::optional<SoundJournal> found = gather_with_new_first_page(path, workspace)) return found;
  }
  std::optional<Journal> journal;
  try {
    journal = Journal::open(path);
    if (!journal) return std::nullopt;
    journal->check();
    return SoundJournal{"", nullptr, std::move(*journal)};
  } catch (const DamagedJournal& damage) {
    if (journal && journal->format() == 1) {
      throw InputError(
          fmt::format("{} is damaged: {}. It has format 1, with no checksums to tell which points are sound",
                      path.string(), damage.cause));
    }
    if (journal) return gather(*journal, path, damage.cause, workspace);
    if (std::optional<SoundJournal> found = gather_with_new_first_page(path, workspace)) return found;
    throw;
  }
}

}  // namespace wargauge
