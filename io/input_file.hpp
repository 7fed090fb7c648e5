#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>

namespace wargauge {

// For a file that is not there: ". Did you mean club.toml.txt?" or the like, or nothing.
std::string hint_at_missing(const std::filesystem::path& path);

// Opens a regular file of at most `limit_mb` megabytes, or throws InputError saying why not.
std::ifstream open_input(const std::filesystem::path& path, std::uintmax_t limit_mb);

std::string read_input(const std::filesystem::path& path, std::uintmax_t limit_mb);

}  // namespace wargauge
