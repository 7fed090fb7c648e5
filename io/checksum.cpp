#include "io/checksum.hpp"

#include <zlib.h>

#include <array>

#include "io/input_file.hpp"

namespace wargauge {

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
