#include "io/output_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include "io/input_error.hpp"
#include "io/input_file.hpp"

namespace wargauge {
namespace fs = std::filesystem;
namespace {

// A process number means something only on its own machine, and a folder may be shared.
std::string temporary_ending() {
  std::array<char, 256> machine{};
  gethostname(machine.data(), machine.size() - 1);
  return fmt::format(".{:x}.tmp", std::hash<std::string_view>()(machine.data()));
}

fs::path temporary(const fs::path& folder, const std::string& name) {
  return folder / fmt::format(".{}.{}{}", name, getpid(), temporary_ending());
}

bool is_abandoned(const fs::path& file) {
  const std::string name = file.filename().string();
  if (!name.starts_with('.') || !name.ends_with(temporary_ending())) return false;
  const std::string owner = file.stem().stem().extension().string();
  pid_t process = 0;
  if (!owner.empty()) std::from_chars(owner.data() + 1, owner.data() + owner.size(), process);
  return process > 0 && kill(process, 0) != 0 && errno == ESRCH;
}

// Adding does not create: a file that was taken away must not be published without its beginning.
std::error_code write_to_disk(const fs::path& path, std::string_view text, bool adding = false) {
  std::FILE* file = std::fopen(path.c_str(), adding ? "r+b" : "wb");
  if (file == nullptr) return {errno, std::generic_category()};
  const bool written = std::fseek(file, 0, SEEK_END) == 0 &&
                       std::fwrite(text.data(), 1, text.size(), file) == text.size() &&
                       std::fflush(file) == 0;
  const int cause = errno;
  const bool closed = std::fclose(file) == 0;
  if (written && closed) return {};
  return {written ? errno : cause, std::generic_category()};
}

}  // namespace

OutputFolder::OutputFolder(fs::path path) : path_(std::move(path)) {
  // The probe goes in the nearest folder that exists, so a run that never finishes leaves no new ones.
  std::error_code error;
  fs::path existing = fs::absolute(path_, error);
  while (!existing.empty() && fs::symlink_status(existing, error).type() == fs::file_type::not_found) {
    existing = existing.parent_path();
  }
  if (!error) {
    const fs::path probe = temporary(existing, "probe");
    error = write_to_disk(probe, "probe");
    std::error_code ignored;
    fs::remove(probe, ignored);
  }
  if (error == std::errc::no_space_on_device)
    throw std::system_error(error, "cannot write results to " + path_.string());
  if (error) {
    throw InputError(fmt::format("cannot write results to \"{}\": {}. Choose another folder with --out",
                                 path_.string(), error.message()));
  }
}

void OutputFolder::check_target(const std::string& name, const std::vector<fs::path>& inputs) const {
  const fs::path target = path_ / name;
  const auto refuse = [&target](const char* cause) {
    return InputError(
        fmt::format("cannot write {}: {}. Choose another folder with --out", target.string(), cause));
  };
  std::error_code absent;
  if (fs::is_directory(target, absent)) throw refuse("a folder has that name");
  for (const fs::path& input : inputs) {
    if (fs::equivalent(input, target, absent)) throw refuse("the input is read from that file");
  }
}

bool OutputFolder::holds(const OutputFile& file) const {
  std::ifstream existing(path_ / file.name, std::ios::binary);
  std::ostringstream text;
  text << existing.rdbuf();
  return text.str() == file.text;
}

fs::path move_aside(const fs::path& folder, const std::vector<std::string>& names, const std::string& why) {
  fs::path aside;
  for (int number = 1; aside.empty() || exists(aside); ++number)
    aside = folder / fmt::format("{}-{}", why, number);
  create_directory(aside);
  for (const std::string& name : names) {
    if (exists(folder / name)) fs::rename(folder / name, aside / name);
  }
  return aside;
}

TemporaryFile::TemporaryFile(const fs::path& folder, const std::string& name)
    : path_(temporary(folder, name)) {
  fs::create_directories(folder);
  fs::remove(path_);  // an earlier process may have had this one's number
}

TemporaryFile::~TemporaryFile() {
  std::error_code ignored;
  fs::remove(path_, ignored);
}

PendingFiles::PendingFiles(const OutputFolder& folder) : folder_(folder.path()) {
  fs::create_directories(folder_);
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
    if (is_abandoned(entry.path())) fs::remove(entry.path(), ignored);
  }
}

PendingFiles::~PendingFiles() {
  std::error_code renamed_already;
  for (const std::string& name : names_) fs::remove(temporary(folder_, name), renamed_already);
}

void PendingFiles::append(const std::string& name, std::string_view text) {
  const bool is_new = std::ranges::count(names_, name) == 0;
  if (is_new) names_.push_back(name);
  checksums_[name] = checksum_of(text, checksums_[name]);
  if (const std::error_code error = write_to_disk(temporary(folder_, name), text, !is_new)) {
    throw std::system_error(error, "cannot write " + (folder_ / name).string());
  }
}

void PendingFiles::publish() {
  for (const std::string& name : names_) fs::rename(temporary(folder_, name), folder_ / name);
}

}  // namespace wargauge
