#include "io/encoding.hpp"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cerrno>
#include <memory>

#include "io/input_error.hpp"

namespace wargauge {
namespace {

std::string usual_encodings(Audience audience) {
  return worded_for(
      audience,
      R"(--encoding windows-1252 for a Western spreadsheet's plain CSV, or --encoding utf-16 for "Unicode text")",
      R"(encoding = "windows-1252" in the rules for a Western spreadsheet's plain CSV, or "utf-16" for "Unicode text")");
}

using Converter = std::unique_ptr<void, int (*)(iconv_t)>;

Converter open_converter(const std::string& encoding, Audience audience = {}) {
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) != -1) return {converter, iconv_close};
  throw InputError(fmt::format(R"(no encoding is called "{}". Try {}{})", encoding, usual_encodings(audience),
                               worded_for(audience, "; `iconv --list` names them all", "")));
}

// As much of `bytes` as is in that encoding, in UTF-8, and whether that is all.
std::pair<std::string, bool> convert(std::string bytes, const Converter& converter) {
  std::string text;
  text.reserve(bytes.size());
  char* from = bytes.data();
  std::array<char, 1U << 16U> piece{};
  bool failed = false;
  // The last call has no input. It gives up any letter that was held back in case an accent followed.
  for (std::size_t left = bytes.size(), before = 1; before > 0 && !failed;) {
    char* to = piece.data();
    std::size_t room = piece.size();
    before = left;
    failed =
        iconv(converter.get(), left > 0 ? &from : nullptr, &left, &to, &room) == SIZE_MAX && errno != E2BIG;
    text.append(piece.data(), to);
  }
  return {std::move(text), !failed};
}

std::string read_in(const std::string& encoding, const InputFile& file, const std::string& advice) {
  const Converter converter = open_converter(encoding, file.audience);
  auto [text, is_whole] = convert(file.bytes(), converter);
  if (!is_whole) {
    throw InputError(Mistake{{file.path.string(), static_cast<int>(std::ranges::count(text, '\n')) + 1},
                             fmt::format("this is not {} text. {}", encoding, advice)});
  }
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  return std::move(text);
}

}  // namespace

void check_encoding(const std::string& encoding) { open_converter(encoding); }

bool is_utf8(const std::string& text) { return convert(text, open_converter("UTF-8")).second; }

std::string text_of(const InputFile& file, const std::string& encoding) {
  return read_in(encoding.empty() ? "UTF-8" : encoding, file,
                 "Save the file as CSV UTF-8, or name its encoding: " + usual_encodings(file.audience));
}

std::string utf8_of(const InputFile& file) { return read_in("UTF-8", file, "Save the file as UTF-8 text"); }

std::string bytes_in_letters(const std::string& text) {
  const std::u32string letters = boost::locale::conv::utf_to_utf<char32_t>(text);
  if (std::ranges::any_of(letters, [](char32_t letter) { return letter > 0xFF; }))
    throw InputError("a file is given with one character, up to U+00FF, for each byte");
  return {letters.begin(), letters.end()};
}

std::string letters_for_bytes(const std::string& bytes) {
  std::u32string letters;
  for (const char byte : bytes) letters += static_cast<unsigned char>(byte);
  return boost::locale::conv::utf_to_utf<char>(letters);
}

std::string read_text(const std::filesystem::path& path, std::uintmax_t limit_mb,
                      const std::string& encoding) {
  return text_of(*file_on_disk(path, limit_mb), encoding);
}

std::string read_utf8(const std::filesystem::path& path, std::uintmax_t limit_mb) {
  return utf8_of(*file_on_disk(path, limit_mb));
}

}  // namespace wargauge
