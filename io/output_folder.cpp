#include "io/output_folder.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include "io/input_error.hpp"

namespace wargauge {
namespace fs = std::filesystem;
namespace {

std::error_code write_to_disk(const fs::path& path, const std::string& text) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return {errno, std::generic_category()};
  const bool written =
      std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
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
    const fs::path probe = existing / temporary("probe").filename();
    error = write_to_disk(probe, "probe");
    std::error_code ignored;
    fs::remove(probe, ignored);
  }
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
    if (fs::equivalent(input, target, absent)) throw refuse("these rules are read from that file");
  }
}

bool OutputFolder::holds(const OutputFile& file) const {
  std::ifstream existing(path_ / file.name, std::ios::binary);
  std::ostringstream text;
  text << existing.rdbuf();
  return text.str() == file.text;
}

void OutputFolder::write(const std::vector<OutputFile>& files) const {
  fs::create_directories(path_);
  for (const OutputFile& file : files) {
    if (const std::error_code error = write_to_disk(temporary(file.name), file.text)) {
      std::error_code ignored;
      for (const OutputFile& other : files) fs::remove(temporary(other.name), ignored);
      throw std::system_error(error, "cannot write " + (path_ / file.name).string());
    }
  }
  for (const OutputFile& file : files) fs::rename(temporary(file.name), path_ / file.name);
}

fs::path OutputFolder::temporary(const std::string& name) const {
  return path_ / fmt::format(".{}.{}.tmp", name, getpid());
}

}  // namespace wargauge
