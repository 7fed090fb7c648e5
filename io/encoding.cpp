#include "io/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

#include "io/input_error.hpp"
#include "io/input_file.hpp"

namespace wargauge {
namespace {

constexpr const char* kUsual =
    R"(--encoding windows-1252 for a Western spreadsheet's plain CSV, or --encoding utf-16 for "Unicode text")";

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

Converter open_converter(const std::string& encoding) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) != -1) return {converter, iconv_close};
  throw InputError(
      fmt::format(R"(no encoding is called "{}". Try {}; `iconv --list` names them all)", encoding, kUsual));
}

}  // namespace

void check_encoding(const std::string& encoding) { open_converter(encoding); }

std::string read_text(const std::filesystem::path& path, std::uintmax_t limit_mb,
                      const std::string& encoding) {
  const std::string name = encoding.empty() ? "UTF-8" : encoding;
  const Converter converter = open_converter(name);
  std::string bytes = read_input(path, limit_mb);
  std::string text;
  text.reserve(bytes.size());
  char* from = bytes.data();
  std::array<char, 1U << 16U> piece{};
  for (std::size_t left = bytes.size(); left > 0;) {
    char* to = piece.data();
    std::size_t room = piece.size();
    const bool failed = iconv(converter.get(), &from, &left, &to, &room) == SIZE_MAX && errno != E2BIG;
    text.append(piece.data(), to);
    if (failed) {
      throw InputError(
          fmt::format("{}:{}: this is not {} text. Save the file as CSV UTF-8, or name its encoding: {}",
                      path.string(), std::ranges::count(text, '\n') + 1, name, kUsual));
    }
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return text;
}

}  // namespace wargauge
