#include "io/input_file.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <set>
#include <sstream>
#include <system_error>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {

std::string hint_at_missing(const std::filesystem::path& path) {
  if (path.string().find('\\') != std::string::npos || has_control_characters(path.string()))
    return ". Write paths with / in place of \\";
  // Windows hides the ending that it adds, and minds no letter case.
  const std::string wanted = folded(path.filename().string());
  std::set<std::string> alike;
  std::error_code unlisted;
  for (const auto& entry : std::filesystem::directory_iterator(path.parent_path() / ".", unlisted)) {
    const std::filesystem::path name = entry.path().filename();
    if (name != path.filename() &&
        (folded(name.string()) == wanted || folded(name.stem().string()) == wanted))
      alike.insert(name.string());
  }
  return alike.empty() ? "" : fmt::format(". Did you mean {}?", *alike.begin());
}

std::ifstream open_input(const std::filesystem::path& path, std::uintmax_t limit_mb) {
  const auto refuse = [&path](const std::string& cause) {
    return InputError(fmt::format("cannot read {}: {}", path.string(), cause));
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error == std::errc::not_supported) throw refuse("it is not an ordinary file");
  if (error == std::errc::no_such_file_or_directory) throw refuse(error.message() + hint_at_missing(path));
  if (error) throw refuse(error.message());
  if (size > (limit_mb << 20U)) throw refuse(fmt::format("it is over the limit of {} MB", limit_mb));
  std::ifstream file(path, std::ios::binary);
  if (!file) throw refuse(std::generic_category().message(errno));
  return file;
}

std::filesystem::path regular_form(const std::filesystem::path& path) {
  return std::filesystem::absolute("." / path).lexically_normal();
}

std::string read_input(const std::filesystem::path& path, std::uintmax_t limit_mb) {
  std::ifstream file = open_input(path, limit_mb);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

// To zlib, a null pointer asks for the first value.
std::uint32_t checksum_of(std::string_view bytes, std::uint32_t before) {
  if (bytes.empty()) return before;
  return static_cast<std::uint32_t>(
      crc32_z(before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::uint32_t checksum_of_input(const std::filesystem::path& path, std::uintmax_t limit_mb) {
  std::ifstream file = open_input(path, limit_mb);
  std::uint32_t checksum = 0;
  std::array<char, 1U << 16U> buffer{};
  while (file.read(buffer.data(), buffer.size()).gcount() > 0)
    checksum = checksum_of({buffer.data(), static_cast<std::size_t>(file.gcount())}, checksum);
  return checksum;
}

}  // namespace wargauge
