#include "models/campaigns/recipe/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "io/text.hpp"

namespace wargauge::recipe {
namespace {

// From the loosest. As in a spreadsheet, a minus in front binds tighter than any of them.
enum Binding { kOr, kAnd, kNot, kComparing, kAdding, kMultiplying, kRaising, kTightest };

struct Sign {
  std::string_view spelling;
  std::string_view name;
  Binding binding;
};

// A spelling comes before any that it begins with.
constexpr std::array<Sign, 24> kSigns = {{
    {"or", "or", kOr},          {"and", "and", kAnd},     {"==", "=", kComparing},  {"=", "=", kComparing},
    {"!=", "<>", kComparing},   {"<>", "<>", kComparing}, {"~=", "<>", kComparing}, {"≠", "<>", kComparing},
    {"<=", "<=", kComparing},   {"≤", "<=", kComparing},  {">=", ">=", kComparing}, {"≥", ">=", kComparing},
    {"<", "<", kComparing},     {">", ">", kComparing},   {"+", "+", kAdding},      {"-", "-", kAdding},
    {"−", "-", kAdding},        {"–", "-", kAdding},      {"*", "*", kMultiplying}, {"×", "*", kMultiplying},
    {"//", "//", kMultiplying}, {"/", "/", kMultiplying}, {"%", "%", kMultiplying}, {"^", "^", kRaising},
}};

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
bool is_letter(char letter) { return (letter >= 'a' && letter <= 'z') || letter == '_'; }
bool is_in_word(char letter) { return is_letter(letter) || is_digit(letter); }
bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

std::size_t characters_in(std::string_view text) {
  return text.size() - std::ranges::count_if(text, continues_character);
}

Node call_of(std::string_view name, Mark mark, Node first) {
  Node call{Node::Kind::call, mark, std::string(name)};
  call.arguments.push_back(std::move(first));
  return call;
}

Node call_of(std::string_view name, Mark mark, Node first, Node second) {
  Node call = call_of(name, mark, std::move(first));
  call.arguments.push_back(std::move(second));
  return call;
}

class Parser {
 public:
  explicit Parser(std::string_view text) : text_(text) {
    for (char& letter : text_)
      letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }

  std::vector<Node> parse() && {
    if (text_.size() > kLongestFormula) {
      throw FormulaError(
          fmt::format("this is over the limit of {} letters. Name parts of it under [formulas]",
                      with_commas(kLongestFormula)),
          {kLongestFormula, 1});
    }
    std::vector<Node> formulas;
    do {
      take("=");
      formulas.push_back(expression(kOr));
    } while (take(","));
    if (at_ < text_.size()) refuse_next(peek() == ')' ? "this bracket was never opened" : why_stuck());
    return formulas;
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  void skip_spaces() {
    constexpr std::string_view kNoBreak = "\u00A0";
    for (;; ++at_) {
      if (std::string_view(text_).substr(at_).starts_with(kNoBreak)) {
        ++at_;
      } else if (peek() != ' ' && peek() != '\t' && peek() != '\n' && peek() != '\r') {
        return;
      }
    }
  }

  bool sees(std::string_view spelling) {
    skip_spaces();
    return std::string_view(text_).substr(at_).starts_with(spelling) &&
           !(is_letter(spelling.back()) && is_in_word(peek(spelling.size())));
  }

  bool take(std::string_view spelling) {
    const bool is_there = sees(spelling);
    if (is_there) at_ += spelling.size();
    return is_there;
  }

  [[noreturn]] void refuse_next(const std::string& message) const {
    std::size_t length = 1;
    while (continues_character(peek(length)) || (is_in_word(peek()) && is_in_word(peek(length)))) ++length;
    throw FormulaError(message, {at_, length});
  }

  // Where a sign, or the end, should have come.
  std::string why_stuck() {
    if (sees("then") || sees("else")) return "a choice is written as if(test, a, b)";
    if (sees("&") || sees("|")) return R"(write "and" or "or" in words)";
    if (is_in_word(peek()) || peek() == '(') return "a sign, such as + or *, is missing before this";
    return "this has no meaning in a formula";
  }

  // An x is a times sign wherever a name could not be.
  std::optional<Sign> next_sign() {
    const auto* sign = std::ranges::find_if(kSigns.data(), kSigns.data() + kSigns.size(),
                                            [this](const Sign& one) { return sees(one.spelling); });
    if (sign != kSigns.data() + kSigns.size()) return *sign;
    if (peek() == 'x' && !is_letter(peek(1))) return Sign{"x", "*", kMultiplying};
    return std::nullopt;
  }

  Node expression(Binding loosest) {
    Node left = operand();
    for (bool has_compared = false;;) {
      const std::optional<Sign> sign = next_sign();
      if (!sign || sign->binding < loosest) return left;
      const Mark mark{at_, sign->spelling.size()};
      if (sign->binding == kComparing && std::exchange(has_compared, true))
        throw FormulaError("compare two things at a time, as in 1 < x and x < 5", mark);
      at_ += mark.length;
      left = call_of(sign->name, mark, std::move(left), expression(static_cast<Binding>(sign->binding + 1)));
    }
  }

  Node operand() {
    skip_spaces();
    if (++depth_ > kDeepestFormula + 1)
      refuse_next(fmt::format("this is nested past the limit of {} deep", kDeepestFormula));
    Node node = bare_operand();
    --depth_;
    return node;
  }

  Node bare_operand() {
    const std::size_t start = at_;
    if (take("-") || take("−") || take("–")) {
      const Mark mark{start, at_ - start};
      return call_of("(-)", mark, operand());
    }
    if (take("+")) return operand();
    if (!sees("not(") && take("not")) return call_of("not", {start, 3}, expression(kNot));
    if (take("(")) {
      Node inner = expression(kOr);
      close_bracket(start);
      if (!inner.calls("(-)")) return inner;
      return call_of("+", {start, at_ - start}, {}, std::move(inner));  // so that (-2)^2 gets no caution
    }
    if (std::optional<Node> found = dice()) return std::move(*found);
    if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) return number();
    if (is_letter(peek())) return name_or_call();
    refuse_next(at_ == text_.size() ? "the formula stops short"
                                    : "a number, a name or dice should come here");
  }

  void close_bracket(std::size_t opened) {
    if (take(")")) return;
    if (at_ == text_.size()) throw FormulaError("this bracket is never closed", {opened, 1});
    refuse_next(peek() == ',' ? kNoCommas : why_stuck());
  }

  // There may be spaces after a number of dice, and then after the d.
  DiceReading read_dice() const {
    std::string rest = text_.substr(at_);
    std::size_t at = rest.find_first_not_of("0123456789");
    for (int gap = 0; gap < 2 && is_digit(peek()) && at < rest.size(); ++gap, ++at)
      rest.erase(at, rest.find_first_not_of(' ', at) - at);
    DiceReading reading = read_dice_term(rest);
    if (reading.length > 0) reading.length += text_.size() - at_ - rest.size();
    return reading;
  }

  std::optional<Node> dice() {
    const DiceReading reading = read_dice();
    const char next = peek(reading.length);
    const bool is_name = is_letter(peek()) && is_letter(next) && next != 'x';
    if (reading.length == 0 || is_name) return std::nullopt;
    const Mark mark{at_, reading.length};
    if (!reading.complaint.empty()) throw FormulaError(reading.complaint, mark);
    at_ += reading.length;
    return Node{.kind = Node::Kind::dice, .mark = mark, .dice = reading.term};
  }

  Node number() {
    const std::size_t start = at_;
    while (is_digit(peek()) || peek() == '.') ++at_;
    if (peek() == 'e' && (is_digit(peek(1)) || ((peek(1) == '-' || peek(1) == '+') && is_digit(peek(2))))) {
      for (at_ += 2; is_digit(peek());) ++at_;
    }
    const Mark mark{start, at_ - start};
    const std::optional<double> value = parse_number(text_.substr(start, mark.length));
    if (!value) throw FormulaError("this is not a number", mark);
    if (peek() == ',' && peek(1) == '0' && is_digit(peek(2))) refuse_next(kNoCommas);
    return {.mark = mark, .number = take_percent() ? *value / 100 : *value};
  }

  // A % that touches a number, with nothing after it to divide by.
  bool take_percent() {
    if (peek() != '%') return false;
    const std::size_t sign = at_++;
    if (next_sign() || (!is_in_word(peek()) && peek() != '(' && peek() != '.')) return true;
    at_ = sign;
    return false;
  }

  Node name_or_call() {
    const std::size_t start = at_;
    while (is_in_word(peek()) || (peek() == '.' && is_letter(peek(1)))) ++at_;
    Node node{Node::Kind::name, {start, at_ - start}, text_.substr(start, at_ - start)};
    if (node.name == "if" && !sees("("))
      throw FormulaError("a choice is written as if(test, a, b)", node.mark);
    if (!take("(")) return node;
    node.kind = Node::Kind::call;
    const std::size_t opened = at_ - 1;
    std::string_view separator;  // spreadsheets that have decimal commas use semicolons
    while (node.arguments.empty() ? !sees(")") : take(separator)) {
      node.arguments.push_back(expression(kOr));
      if (separator.empty()) separator = sees(";") ? ";" : ",";
    }
    if (sees(";")) refuse_next("part the values with commas or semicolons, not both. Decimals take a point");
    close_bracket(opened);
    return node;
  }

  std::string text_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace

bool Node::compares() const {
  return std::ranges::any_of(
      kSigns, [this](const Sign& sign) { return sign.binding == kComparing && calls(sign.name); });
}

std::vector<Node> parse_formulas(std::string_view text) { return Parser(text).parse(); }

bool has_doubtful_comma(std::string_view text) {
  for (std::size_t at = 1; at + 1 < text.size(); ++at) {
    if (text[at] == ',' && is_digit(text[at - 1]) && is_digit(text[at + 1]))
      return text.find(", ") != std::string_view::npos;
  }
  return false;
}

std::string marked(std::string_view text, Mark mark) {
  constexpr std::size_t kAround = 45;
  const std::size_t at = std::min(mark.at, text.size());
  std::size_t first = text.size() > 2 * kAround && at > kAround ? at - kAround : 0;
  while (first > 0 && continues_character(text[first])) --first;
  std::size_t end = std::min(text.size(), first + 2 * kAround);
  while (end < text.size() && continues_character(text[end])) ++end;
  const std::string_view lead = first > 0 ? "..." : "";
  const std::size_t width = characters_in(text.substr(at, std::min(mark.length, end - at)));
  return fmt::format("    {}{}{}\n    {}{}", lead,
                     replace_control_characters(std::string(text.substr(first, end - first)), ' '),
                     end < text.size() ? "..." : "",
                     std::string(lead.size() + characters_in(text.substr(first, at - first)), ' '),
                     std::string(std::max<std::size_t>(1, width), '^'));
}

}  // namespace wargauge::recipe
