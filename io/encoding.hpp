#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "io/file_source.hpp"

namespace wargauge {

// Throws InputError unless iconv knows the name.
void check_encoding(const std::string& encoding);

bool is_utf8(const std::string& text);

// A file's text in UTF-8, without a byte-order mark. An empty `encoding` means UTF-8. Throws InputError, with
// the line, if the file is not in that encoding.
std::string text_of(const InputFile& file, const std::string& encoding);

// The same, for a kind of file that has no choice of encoding.
std::string utf8_of(const InputFile& file);

// Any bytes as UTF-8 text, with the character of that number for each; and back, which throws InputError.
std::string letters_for_bytes(const std::string& bytes);
std::string bytes_in_letters(const std::string& text);

// `text_of` and `utf8_of`, from the disk.
std::string read_text(const std::filesystem::path& path, std::uintmax_t limit_mb,
                      const std::string& encoding);
std::string read_utf8(const std::filesystem::path& path, std::uintmax_t limit_mb);

}  // namespace wargauge
