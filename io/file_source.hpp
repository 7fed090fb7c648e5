// Where the user's files come from: a disk, or memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "io/audience.hpp"

namespace wargauge {

// A file as it was read, or the reason that it could not be. That is a mistake only once its bytes are
// wanted.
struct InputFile {
  // Throws InputError if it was not read.
  const std::string& bytes() const;

  std::filesystem::path path;
  std::optional<std::string> contents;
  std::string failure = {};
  bool is_absent = false;  // no ordinary file has this path
  std::string hint = {};   // for an absent one, ". Did you mean club.toml.txt?"; for a carried one, a note
  std::uint32_t checksum = 0;  // of its contents: the key for whatever is kept of them
  bool is_carried = false;     // it is inside a rule file, and on no disk
  Audience audience = {};      // of any advice about it
};

// Gives a file of at most so many megabytes, and never null. Any thread may call it.
using FileSource =
    std::function<std::shared_ptr<const InputFile>(const std::filesystem::path&, std::uintmax_t limit_mb)>;

std::shared_ptr<const InputFile> file_on_disk(const std::filesystem::path& path, std::uintmax_t limit_mb);

// Contents by path.
FileSource files_in_memory(const std::map<std::filesystem::path, std::string>& files);

// Asks `source` for each file just once, so that a file cannot change under those who use it.
FileSource read_once(FileSource source);

// The files of `source`, each with that audience.
FileSource addressed_to(Audience audience, FileSource source);

}  // namespace wargauge
