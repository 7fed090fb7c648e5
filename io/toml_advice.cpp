#include "io/toml.hpp"

#include <algorithm>
#include <sstream>

#include "io/text.hpp"

namespace wargauge {
namespace {

std::string line_at(std::string_view text, std::size_t number) {
  std::istringstream lines{std::string(text)};
  std::string line;
  for (std::size_t i = 0; i < number; ++i) std::getline(lines, line);
  return line;
}

bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

std::string advice_on_number(const std::string& value) {
  if (value.starts_with("–") || value.starts_with("−")) return "Retype its minus sign as a plain hyphen";
  if (value.starts_with("- ") || value.starts_with("+ ")) return "Leave no space after the sign";
  if (holds(value, "//") && parse_number(value.substr(0, value.find("//"))))
    return "A note begins with #, and a formula goes in quotes";
  if (value.find_first_not_of("0123456789+-.,%/ ") != std::string::npos) return "";
  if (value.starts_with('.') || value.starts_with("-.")) return "Write a digit before the point, as in 0.5";
  if (value.find_first_of("%/") != std::string::npos) return "Write it as a decimal, as in 0.75";
  return holds(value, ",") ? "Write numbers with a decimal point and no commas, as in 0.5" : "";
}

std::string advice_on_value(const std::string& value) {
  if (std::string advice = advice_on_number(value); !advice.empty()) return advice;
  if (holds(value, "\\")) return "Write paths with / in place of \\";
  if (const std::string word = folded(value);
      word == "true" || word == "false" || word == "yes" || word == "no")
    return "Write true or false, in lower case";
  if (value.starts_with('['))
    return R"(Write a list with commas, and text in straight quotes: [1, 2] or ["one", "two"])";
  if (value.starts_with('\'') && std::ranges::count(value, '\'') == 3)
    return "Put text with an apostrophe in double quotes";
  if (value.ends_with("”") || (!value.empty() && !parse_number(value) && value.find_first_of("\"'{") != 0))
    return "Put text in straight quotes, \"like this\"";
  return "";
}

}  // namespace

std::string advice_on_toml(std::string_view complaint, std::string_view text, std::size_t line_number) {
  if (holds(complaint, "utf-8")) return "Save the file as UTF-8 text";
  if (text.starts_with("{\\rtf")) return "Save the file as plain text, not as rich text";
  if (holds(text, "\r") && !holds(text, "\n")) return "Save the file with Windows or Unix line ends";
  const std::string whole_line = line_at(text, line_number);
  const std::string_view line = trim(std::string_view(whole_line).substr(0, whole_line.find('#')));
  if (holds(whole_line.substr(0, whole_line.find('#')), "\u00A0"))
    return "Retype this line's spaces: one is a no-break space";
  if (holds(complaint, "redefine")) {
    return line.starts_with('[')
               ? "This heading is above too: move its lines there. If it begins another player "
                 "or territory, each needs its own [[heading]], in double brackets"
               : "This was already set above: delete one. If it begins another player or "
                 "territory, each needs its own [[heading]], in double brackets";
  }
  const std::size_t equals = line.find('=');
  if (equals == std::string_view::npos) return "A line is a [heading], a key = value, or a # comment";
  const std::string key(trim(line.substr(0, equals)));
  const std::string value(trim(line.substr(equals + 1)));
  if (key.find_first_of("0123456789") == 0 && key.find_first_not_of("0123456789-") != std::string::npos)
    return "Put the key in straight quotes, as in \"4+\" = 1";
  if (value.starts_with('{') && !holds(value, "}")) return "Keep everything between { and } on one line";
  if (value.starts_with('{') && !holds(key, " "))
    return R"(Between { and }, part the items with commas, put dice and formulas in straight quotes, and give decimals a point: { a = "2d6", b = 0.5 })";
  if (holds(complaint, "expected '='")) return "Write _ between the words of a key";
  return advice_on_value(value);
}

}  // namespace wargauge
