#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace wargauge {

// Reads the numbers of one file as a spreadsheet shows them: with a decimal point or comma, any minus sign,
// and thousands in groups. "1,234" could be either a decimal or a thousand and more, so it passes only if
// the file shows that mark to be a decimal one, and nowhere parts thousands with it.
class DecimalMarks {
 public:
  struct Doubt {
    int line;
    std::string message;
  };

  explicit DecimalMarks(bool point_is_decimal) { marks_[0].settled = point_is_decimal; }

  std::optional<double> read(std::string_view cell, int line);

  // Ask once the whole file is read.
  std::optional<Doubt> doubt() const;

 private:
  struct Mark {
    bool settled = false;  // as a decimal mark
    bool parts_thousands = false;
    std::optional<Doubt> first_doubt;
  };

  Mark& mark_of(char sign) { return marks_[sign == '.' ? 0 : 1]; }

  std::array<Mark, 2> marks_;  // point, comma
};

}  // namespace wargauge
