#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace wargauge {

// For a file that is not there: ". Did you mean club.toml.txt?" or the like, or nothing.
std::string hint_at_missing(const std::filesystem::path& path);

// Opens a regular file of at most `limit_mb` megabytes, or throws InputError saying why not.
std::ifstream open_input(const std::filesystem::path& path, std::uintmax_t limit_mb);

std::string read_input(const std::filesystem::path& path, std::uintmax_t limit_mb);

// The CRC-32 of zip and PNG. Given that of what came `before`, it is that of the two together.
std::uint32_t checksum_of(std::string_view bytes, std::uint32_t before = 0);

// Of a file's contents. Throws InputError if it cannot be read, or is over the limit.
std::uint32_t checksum_of_input(const std::filesystem::path& path, std::uintmax_t limit_mb = 500);

// The form in which paths are compared: the loader makes them absolute, and a rule file may reach another
// through "..".
std::filesystem::path regular_form(const std::filesystem::path& path);

}  // namespace wargauge
