#include "io/result_set.hpp"

#include <dirent.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <algorithm>
#include <fstream>
#include <memory>

#include "io/input_error.hpp"
#include "io/input_file.hpp"

namespace wargauge {
namespace fs = std::filesystem;
namespace {

using FolderLock = std::unique_ptr<DIR, int (*)(DIR*)>;

// Where the disk has no locks, it does without.
FolderLock wait_for_turn(const fs::path& folder) {
  FolderLock lock(opendir(folder.c_str()), closedir);
  if (lock) flock(dirfd(lock.get()), LOCK_EX);
  return lock;
}

bool has_checksum(const fs::path& file, std::uint32_t checksum) {
  constexpr std::uintmax_t kAnySizeMb = 1U << 30U;
  try {
    return checksum_of_input(file, kAnySizeMb) == checksum;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Cleared publish_set(PendingFiles& files, const Leftovers& leftovers) {
  const fs::path& folder = files.folder();
  const auto is_left_over = [&](const std::string& name) {
    std::error_code absent;
    const auto is_that_file = [&](const fs::path& input) {
      return fs::equivalent(input, folder / name, absent);
    };
    return name.find('/') == std::string::npos && !files.checksums().contains(name) &&
           fs::is_regular_file(folder / name, absent) && std::ranges::none_of(leftovers.needed, is_that_file);
  };
  std::string list;
  for (const auto& [name, checksum] : files.checksums()) list += fmt::format("{:08x} {}\n", checksum, name);
  files.append(kSetListName, list);

  const FolderLock turn = wait_for_turn(folder);
  Cleared cleared;
  std::ifstream last_list(folder / kSetListName);
  std::uint32_t checksum = 0;
  for (std::string name; last_list >> std::hex >> checksum >> name;) {
    if (!is_left_over(name) || !has_checksum(folder / name, checksum)) continue;
    (std::ranges::count(leftovers.reusable, name) > 0 ? cleared.moved : cleared.removed).push_back(name);
  }
  for (const std::string& name : cleared.removed) fs::remove(folder / name);
  for (const std::string& name : leftovers.misleading) {
    if (is_left_over(name) && std::ranges::count(cleared.moved, name) == 0) cleared.moved.push_back(name);
  }
  if (!cleared.moved.empty()) cleared.moved_to = move_aside(folder, cleared.moved, "replaced");
  files.publish();
  return cleared;
}

}  // namespace wargauge
