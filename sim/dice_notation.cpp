// Reads dice as rulebooks print them.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <span>
#include <vector>

#include "sim/rolls.hpp"

namespace wargauge {
namespace {

// The text that is yet to be read.
class DiceText {
 public:
  explicit DiceText(std::string_view text) : rest_(text) {}

  std::string_view rest() const { return rest_; }
  std::size_t digits() const { return std::min(rest_.find_first_not_of("0123456789"), rest_.size()); }
  void skip(std::size_t length) { rest_.remove_prefix(length); }

  // `word` is in lower case.
  bool take(std::string_view word) {
    const auto lower = [](char letter) {
      return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    if (!std::ranges::equal(rest_.substr(0, word.size()), word, {}, lower)) return false;
    skip(word.size());
    return true;
  }

  // One that is too large for any use is read as just past the limit.
  std::optional<int> take_number() {
    const std::size_t length = digits();
    if (length == 0) return std::nullopt;
    int number = 0;
    for (const char digit : rest_.substr(0, length))
      number = std::min(number * 10 + (digit - '0'), Dice::kLargestTotal + 1);
    skip(length);
    return number;
  }

  // Only if a number follows the word.
  std::optional<int> take_number_after(std::string_view word) {
    DiceText ahead = *this;
    if (!ahead.take(word) || ahead.digits() == 0) return std::nullopt;
    *this = ahead;
    return take_number();
  }

 private:
  std::string_view rest_;
};

class DiceTermReader {
 public:
  explicit DiceTermReader(std::string_view text) : whole_(text), text_(text) {}

  DiceReading read() && {
    term_.count = text_.take_number().value_or(1);
    if (!text_.take("d") || !read_sides()) return {};
    while (read_explosion() || read_least() || read_keep()) {
    }
    check();
    return {whole_.size() - text_.rest().size(), term_, complaint_};
  }

 private:
  void complain_if(bool is_wrong, std::string complaint) {
    if (is_wrong && complaint_.empty()) complaint_ = std::move(complaint);
  }

  bool read_sides() {
    const std::string_view written = text_.rest().substr(0, text_.digits());
    const std::optional<int> sides = written.empty() && text_.take("%") ? 100 : text_.take_number();
    if (!sides) return false;
    term_.sides = written == "00" ? 100 : *sides;
    if (written == "66" || written == "666") {
      term_.sides = 6;
      term_.digits = static_cast<int>(written.size());
    }
    return true;
  }

  bool read_explosion() {
    const bool is_not_equal = text_.rest().starts_with("!=") && !text_.rest().starts_with("!==");
    if (is_not_equal || !text_.take("!")) return false;
    complain_if(term_.explodes, "one ! is enough to roll again on the top face");
    return term_.explodes = true;
  }

  bool read_least() {
    const std::optional<int> least = text_.take_number_after("min");
    if (!least) return false;
    complain_if(term_.least != 1, "a die can have only one min");
    term_.least = std::max(*least, 1);
    return true;
  }

  bool read_keep() {
    if (text_.take("kh")) return keep(text_.take_number().value_or(1), 1);
    if (text_.take("kl")) return keep(text_.take_number().value_or(1), -1);
    if (text_.take("dl")) return keep(term_.count - drop(), 1);
    if (text_.take("dh")) return keep(term_.count - drop(), -1);
    const std::optional<int> kept = text_.take_number_after("k");
    return kept && keep(*kept, 1);
  }

  int drop() { return text_.take_number().value_or(1); }

  bool keep(int kept, int sign) {
    complain_if(term_.keep != 0, "dice can be kept or dropped only once");
    complain_if(kept < 1, "at least one die must be kept");
    complain_if(kept > term_.count, fmt::format("it keeps more dice than the {} that it rolls", term_.count));
    term_.keep = sign * kept;
    return true;
  }

  void check() {
    complain_if(term_.count < 1 || term_.count > Dice::kMost,
                fmt::format("from 1 to {} dice can be rolled together", Dice::kMost));
    complain_if(term_.sides < 1 || term_.sides > Dice::kMostSides,
                fmt::format("a die has from 1 to {} sides", Dice::kMostSides));
    complain_if(term_.explodes && term_.sides == 1, "a die with one side would be rolled again for ever");
    complain_if(term_.explodes && term_.digits > 1, "dice that are read as tens and units cannot take a !");
    if (!complaint_.empty()) return;
    const int top = DiceTerm{.sides = term_.sides, .digits = term_.digits}.highest();
    complain_if(term_.least > top, fmt::format("its min is above {}, the most that the die shows", top));
  }

  std::string_view whole_;
  DiceText text_;
  DiceTerm term_;
  std::string complaint_;
};

// Without spaces, and with plain signs for those that a printed page has.
std::string packed_dice(std::string_view written) {
  std::string packed;
  for (DiceText text(written); !text.rest().empty();) {
    if (text.take(" ") || text.take("\u00A0") || text.take("\u2009") || text.take("\u202F")) continue;
    if (text.take("\u2212") || text.take("\u2013")) {
      packed += '-';
    } else if (text.take("\u00D7") || text.take("x")) {
      packed += '*';
    } else {
      packed += text.rest().front();
      text.skip(1);
    }
  }
  return packed;
}

// Its functions return false at the first mistake.
class DiceSumReader {
 public:
  explicit DiceSumReader(std::string_view written) : packed_(packed_dice(written)), text_(packed_) {}

  std::optional<Dice> read() {
    constexpr std::size_t kLongest = 100;
    Sum sum;
    if (packed_.size() > kLongest) {
      refuse(fmt::format("Dice may take up to {} characters", kLongest));
    } else if (read_sum(sum) && check_end() && check_size(sum)) {
      return dice_of(sum);
    }
    return std::nullopt;
  }

  const std::string& advice() const { return advice_; }

 private:
  struct Sum {
    int bonus = 0;
    std::vector<Dice::Multiple> terms;
  };

  static Dice dice_of(const Sum& sum) {
    Dice dice{.count = 0, .bonus = sum.bonus};
    std::span<const Dice::Multiple> terms = sum.terms;
    if (!terms.empty() && terms.front().times == 1 && terms.front().term.is_plain()) {
      dice.count = terms.front().term.count;
      dice.sides = terms.front().term.sides;
      terms = terms.subspan(1);
    }
    std::ranges::copy(terms, dice.others.begin());
    return dice;
  }

  bool refuse(std::string advice) {
    advice_ = std::move(advice);
    return false;
  }

  bool read_sum(Sum& sum) {
    int parts = 0;
    for (;; ++parts) {
      const bool is_minus = text_.take("-");
      if (!is_minus && !text_.take("+") && parts > 0) break;
      Sum part;
      if (!read_product(part) || !multiply(part, is_minus ? -1 : 1)) return false;
      sum.bonus += part.bonus;
      sum.terms.insert(sum.terms.end(), part.terms.begin(), part.terms.end());
    }
    return parts == 1 || !sum.terms.empty() ||
           refuse("Write one number, or the dice that give the range: 2 to 7 is d6+1");
  }

  bool read_product(Sum& product) {
    if (!read_factor(product)) return false;
    while (text_.take("*")) {
      Sum factor;
      if (!read_factor(factor)) return false;
      if (product.terms.empty()) std::swap(product, factor);
      if (!factor.terms.empty()) return refuse("Dice can be multiplied only by a number");
      // Rulebooks print "d4+1 x 10" for both (d4+1) x 10 and d4 + 10.
      if (product.terms.empty()) return refuse("Put what is multiplied in brackets, as in (d4+1)x10");
      if (factor.bonus == 0) return refuse("Dice cannot be multiplied by 0. For nothing, write just 0");
      if (!multiply(product, factor.bonus)) return false;
    }
    return true;
  }

  bool read_factor(Sum& factor) {
    if (text_.take("("))
      return read_sum(factor) && (text_.take(")") || (check_end() && refuse("A bracket is not closed")));
    if (DiceReading reading = read_dice_term(text_.rest()); reading.length > 0) {
      text_.skip(reading.length);
      factor.terms.push_back({1, reading.term});
      if (reading.complaint.empty()) return true;
      reading.complaint.front() = static_cast<char>(reading.complaint.front() - 'a' + 'A');
      return refuse(reading.complaint);
    }
    const std::optional<int> number = text_.take_number();
    factor.bonus = number.value_or(0);
    const bool ends_in_sign = !packed_.empty() && text_.rest().empty();
    return number || refuse(ends_in_sign ? "A number or dice must follow the last sign" : "");
  }

  bool multiply(Sum& sum, int times) {
    if (!check_size(sum, times)) return false;
    sum.bonus *= times;
    for (Dice::Multiple& multiple : sum.terms) multiple.times *= times;
    return true;
  }

  bool check_size(const Sum& sum, int times = 1) {
    if (sum.terms.size() > Dice::kMostTerms)
      return refuse(fmt::format("At most {} groups of dice can be added", Dice::kMostTerms));
    double largest = std::abs(sum.bonus);
    for (const auto& multiple : sum.terms)
      largest += std::abs(static_cast<double>(multiple.times)) * multiple.term.highest();
    return largest * std::abs(times) <= Dice::kLargestTotal ||
           refuse("Its parts could come to more than 1,000,000");
  }

  bool check_end() {
    const std::string_view rest = text_.rest();
    if (rest.empty()) return true;
    if (rest.starts_with('/') || rest.starts_with("\u00F7"))
      return refuse("Dividing does not say how to round. Half a d6, rounded up, is d3");
    if (rest.find_first_of("<>=") == 0 || rest.starts_with("\u2265"))
      return refuse("These dice are added up. Only a recipe's formula counts successes, as in hits(10, 4)");
    if (rest.starts_with("..")) return refuse("Dice take no ranges. To try several, list them, as in 1,2,d3");
    if (rest.find_first_of(".,") == 0) return refuse("Dice take whole numbers, with no points or commas");
    if (text_.take("min")) return refuse("A number must follow min, as in d6min3");
    if (text_.take("d")) return refuse("Each group of dice needs its sides, and a sign before the next");
    if (text_.take("w") && text_.digits() > 0) return refuse("Write d in place of W");
    return refuse("");
  }

  std::string packed_;
  DiceText text_;
  std::string advice_;
};

}  // namespace

DiceReading read_dice_term(std::string_view text) { return DiceTermReader(text).read(); }

std::optional<Dice> parse_dice(std::string_view text) { return DiceSumReader(text).read(); }

std::string why_not_dice(std::string_view text) {
  DiceSumReader reader(text);
  reader.read();
  return reader.advice();
}

}  // namespace wargauge
