// The grammar of formulas.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "sim/rolls.hpp"

namespace wargauge::recipe {

constexpr const char* kNoCommas = "write numbers with a decimal point and no commas, as in 0.5";
constexpr std::size_t kLongestFormula = 1000;
constexpr int kDeepestFormula = 32;  // in brackets

// A stretch of a formula's text, in bytes.
struct Mark {
  std::size_t at = 0;
  std::size_t length = 0;
};

class FormulaError : public std::runtime_error {
 public:
  FormulaError(const std::string& message, Mark where) : std::runtime_error(message), mark(where) {}

  Mark mark;
};

struct Node {
  enum class Kind { number, dice, name, call };

  Kind kind = Kind::number;
  Mark mark;
  std::string name = {};  // in lower case. A sign is a call of its plainest spelling, and a minus of "(-)".
  std::vector<Node> arguments = {};
  double number = 0;
  DiceTerm dice = {};

  bool calls(std::string_view function) const { return kind == Kind::call && name == function; }
  bool compares() const;
};

// Formulas with commas between them; there is at least one. Throws FormulaError.
std::vector<Node> parse_formulas(std::string_view text);

// As in "min(gold, 1,500)": one between two digits, where another has a space after it.
bool has_doubtful_comma(std::string_view text);

// Two indented lines: the formula, or the part of it around the mark, and the mark beneath.
std::string marked(std::string_view text, Mark mark);

}  // namespace wargauge::recipe
