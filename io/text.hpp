#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wargauge {

constexpr std::size_t kLineWidth = 100;  // of what is printed

std::string_view trim(std::string_view text);

// Trimmed and in lower case: the form in which keys and choices are compared.
std::string folded(std::string_view text);

std::string capitalised(std::string text);
std::string uncapitalised(std::string text);

// Line breaks, tabs and the codes that steer a terminal.
bool has_control_characters(std::string_view text);

std::string replace_control_characters(std::string text, char with);

// Letters, digits and _, beginning with a letter.
bool is_identifier(std::string_view text);

// A finite number with a decimal point, in any locale. "+2" and "1e6" are numbers.
std::optional<double> parse_number(std::string_view text);

// "1,000,000".
std::string with_commas(std::uint64_t number);

// "2.5" or "1500000": no exponent, and at most three decimals.
std::string plain_number(double number);

// To so many significant digits, but with all of its whole part, and no zeros after its last decimal:
// "20135", "100" or "0.0000213". Only what is too long to read that way has a power of ten: "2.4×10^18".
// web/src/figures.ts writes those on axes alike.
std::string to_digits(double number, int digits);

// Without its full stop.
std::string first_sentence(std::string_view text);

// Trimmed, and with a full stop if it had no ending.
std::string as_sentence(std::string_view text);

// "victory points", for victory_points.
std::string name_in_words(std::string name);

// "weeks", "matches", "sorties".
std::string plural(std::string_view thing);

// "1 province", "2 provinces".
std::string count_of(std::int64_t number, std::string_view thing);

// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view last_joint = "and");

// The same, with at most so many items, of which the last may be "3 more".
std::string listed_up_to(std::size_t most, std::vector<std::string> items);

// The parts between separators, untrimmed. There is always at least one.
std::vector<std::string> split_at(std::string_view text, char separator);

// Without one pair of quotes around it.
std::string_view unquoted(std::string_view text);

// Quoted, if a shell would otherwise read anything into it.
std::string shell_word(std::string_view text);

// At most a letter apart, or two for a long word.
bool is_near_miss(std::string_view word, std::string_view meant);

// The candidate that `word` most resembles. There must be at least one.
std::string nearest(std::string_view word, const std::vector<std::string>& candidates);

// Breaks a paragraph into lines of at most `width` bytes, each begun by `indent` and ended by a newline.
std::string wrap(std::string_view paragraph, std::size_t width = kLineWidth, std::string_view indent = "");

// With one plain space between words, none around them, and no invisible ones.
std::string tidy_name(std::string_view name);

// The form in which people's names are compared: tidy, in lower case in any alphabet, and with the
// quotes and dashes that a spreadsheet's autocorrect replaces. It must be UTF-8.
std::string name_key(std::string_view name);

}  // namespace wargauge
