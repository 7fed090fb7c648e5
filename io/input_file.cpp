#include "io/input_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <sstream>
#include <system_error>

#include "io/input_error.hpp"

namespace wargauge {

std::ifstream open_input(const std::filesystem::path& path, std::uintmax_t limit_mb) {
  const auto refuse = [&path](const std::string& cause) {
    return InputError(fmt::format("cannot read {}: {}", path.string(), cause));
  };
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error == std::errc::not_supported) throw refuse("it is not an ordinary file");
  if (error) throw refuse(error.message());
  if (size > (limit_mb << 20U)) throw refuse(fmt::format("it is over the limit of {} MB", limit_mb));
  std::ifstream file(path, std::ios::binary);
  if (!file) throw refuse(std::generic_category().message(errno));
  return file;
}

std::string read_input(const std::filesystem::path& path, std::uintmax_t limit_mb) {
  std::ifstream file = open_input(path, limit_mb);
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return std::move(bytes).str();
}

}  // namespace wargauge
