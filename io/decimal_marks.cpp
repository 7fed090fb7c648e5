#include "io/decimal_marks.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace wargauge {

std::optional<double> DecimalMarks::read(std::string_view text, int line) {
  const std::size_t at = text.find_first_of(".,");
  if (at == std::string_view::npos) return parse_number(text);
  std::string with_point(text);
  with_point[at] = '.';
  const std::optional<double> number = parse_number(with_point);
  if (!number) return std::nullopt;

  Mark& mark = marks_[text[at] == '.' ? 0 : 1];
  const bool like_thousands = at >= 1 && at <= 3 && text[0] != '0' && text.size() == at + 4 &&
                              text.find_first_of("eE") == std::string_view::npos;
  if (!like_thousands) {
    mark.settled = true;
  } else if (!mark.first_doubt) {
    mark.first_doubt = {
        line,
        fmt::format(
            "\"{0}\" could be a decimal or over a thousand. Write {1}{2}, or for a decimal add a zero: {0}0",
            text, text.substr(0, at), text.substr(at + 1))};
  }
  return number;
}

std::optional<DecimalMarks::Doubt> DecimalMarks::doubt() const {
  for (const Mark& mark : marks_) {
    if (mark.first_doubt && !mark.settled) return mark.first_doubt;
  }
  return std::nullopt;
}

}  // namespace wargauge
