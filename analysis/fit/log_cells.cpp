#include "analysis/fit/log_cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <map>

#include "analysis/fit/log_headings.hpp"
#include "io/cells.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

constexpr std::size_t kLongestResult = 250;

// `words` has a bar before and after each.
bool is_among(std::string_view word, std::string_view words) {
  for (std::size_t at = words.find(word, 1); !word.empty() && at != std::string_view::npos;
       at = words.find(word, at + 1)) {
    if (words[at - 1] == '|' && words.substr(at + word.size()).starts_with('|'))
      return word.find('|') == std::string_view::npos;
  }
  return false;
}

// The words that a log of attackers and defenders has always, whatever its players are called.
bool is_reserved_result(std::string_view word) { return is_among(word, "|attacker|defender|draw|"); }

std::string without_brackets(std::string_view cell) {
  std::string rest;
  int depth = 0;
  for (const char letter : cell) {
    if (letter == '(') ++depth;
    if (depth == 0) rest += letter;
    if (letter == ')' && depth > 0) --depth;
  }
  return std::string(trim(rest));
}

// "Ash", from "Ash wins".
std::string_view without_verb(std::string_view cell) {
  for (const std::string_view verb : {" wins", " win", " won", " victory", "_wins", "_win", "_won"}) {
    if (cell.ends_with(verb)) return cell.substr(0, cell.size() - verb.size());
  }
  return cell;
}

std::optional<GameResult> by_name(std::string_view cell, const SideNames& names) {
  for (const std::string_view name : {cell, without_verb(cell)}) {
    if (name.empty()) continue;
    if (name == names[0]) return name == names[1] ? GameResult::mirrored : GameResult::won;
    if (name == names[1]) return GameResult::lost;
  }
  return std::nullopt;
}

// "win", "minor defeat" or "W 3-1".
std::optional<GameResult> by_word(std::string_view cell) {
  const std::size_t space = cell.find(' ');
  if (space != std::string_view::npos) {
    const std::string_view first = cell.substr(0, space);
    const std::string_view rest = cell.substr(space + 1);
    if (is_among(first, "|major|minor|decisive|crushing|narrow|marginal|solid|total|")) cell = rest;
    if (rest.find_first_not_of("0123456789-: ") == std::string_view::npos) cell = first;
  }
  if (is_among(cell, "|w|win|won|wins|victory|")) return GameResult::won;
  if (is_among(cell, "|l|loss|lost|lose|loses|defeat|")) return GameResult::lost;
  if (says_draw(cell)) return GameResult::drawn;
  if (const std::optional<bool> won = yes_or_no(cell)) return *won ? GameResult::won : GameResult::lost;
  return std::nullopt;
}

// "2-1", "½–½", "2 : 1 (aet)", or sets: "6-4 3-6 7-5".
std::optional<GameResult> by_score(std::string text) {
  for (const char* dash : {"\u2212", "\u2010", "\u2011", "\u2012", "\u2015", ":", " to ", " -", "- ", "--"})
    boost::algorithm::replace_all(text, dash, "-");
  for (const char* ending : {" aet", " a.e.t.", " ot"}) {
    if (text.ends_with(ending)) text.resize(text.rfind(ending));
  }
  boost::algorithm::replace_all(text, ", ", " ");
  if (text.starts_with('\'')) text.erase(0, 1);  // which keeps a spreadsheet from seeing a date
  int lead = 0;
  for (const std::string& set : split_at(text, ' ')) {
    const std::vector<std::string> halves = split_at(set, '-');
    const std::optional<double> first = points_in(halves.front());
    const std::optional<double> second = points_in(halves.back());
    if (halves.size() != 2 || !first || !second) return std::nullopt;
    if (*first != *second) lead += *first > *second ? 1 : -1;
  }
  return result_of_scores(lead, 0);
}

// What a spreadsheet makes of 2-1: "02-Jan", "2/1/2026" or "02:01:00".
bool looks_like_date(std::string_view cell) {
  constexpr std::string_view kDigits = "0123456789";
  if (cell.find_first_of(kDigits) == std::string_view::npos) return false;
  const auto is_mark = [](char letter) {
    return letter == '-' || letter == '/' || letter == '.' || letter == ':';
  };
  if (cell.find_first_not_of("0123456789-/.: ") == std::string_view::npos)
    return std::ranges::count_if(cell, is_mark) >= 2;
  const std::size_t month = cell.find_first_not_of("0123456789-/. ");
  return is_among(cell.substr(month, 3), "|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|");
}

}  // namespace

GameResult for_other_side(GameResult result) {
  if (!is_decisive(result)) return result;
  return result == GameResult::won ? GameResult::lost : GameResult::won;
}

GameResult result_of_scores(double first, double second) {
  if (first == second) return GameResult::drawn;
  return first > second ? GameResult::won : GameResult::lost;
}

bool names_nobody(std::string_view name) {
  const std::size_t start = name.find_first_not_of("-*?([<_ ");
  if (start == std::string_view::npos) return true;
  name = name.substr(start, name.find_last_not_of("-*)]>_ ") + 1 - start);
  if (name.starts_with("bye") && name.find_first_not_of("0123456789 #", 3) == std::string_view::npos)
    return true;
  return is_among(
      name, "|bye week|bye round|no opponent|none|nobody|n/a|#n/a|na|null|tbd|tba|tbc|freilos|spielfrei|");
}

std::optional<GameResult> lack_of_result(std::string_view cell) {
  if (is_among(
          cell,
          "|+/-|-/+|-/-|+:-|-:+|-:-|+-|-+|+--|--+|+ -|- +|+ - -|- - +|1f-0f|0f-1f|0f-0f|1-0f|0-1f|1-0 f|0-1 "
          "f|1-0 ff|0-1 ff|1-0 (f)|0-1 (f)|ff|w/o|wo|w.o.|walkover|no show|no-show|default|bye|") ||
      (cell.find("forfeit") != std::string_view::npos))
    return GameResult::forfeit;
  if (cell.find_first_not_of("-?: ") == std::string_view::npos ||
      is_among(cell, "|n/a|#n/a|na|nan|null|none|"))
    return GameResult::blank;
  if (is_among(cell,
               "|*|v|vs|tbd|tba|tbc|pending|scheduled|upcoming|postponed|p-p|ppd|cancelled|canceled|not "
               "played|not yet played|unplayed|to play|dnp|void|abandoned|no result|no contest|in progress|"))
    return GameResult::unplayed;
  return std::nullopt;
}

bool says_draw(std::string_view cell) {
  return is_among(cell, "|draw|drawn|drew|tie|tied|stalemate|remis|d|t|x|=|");
}

ResultColumn::ResultColumn(Setting setting, const std::vector<Cell>& sample) : setting_(std::move(setting)) {
  std::set<std::string> codes;
  int lead_of_names = 0;
  for (const Cell& cell : sample) {
    players_.insert(cell.names.begin(), cell.names.end());
    if (by_name(cell.text, cell.names)) {
      ++lead_of_names;
    } else {
      codes.insert(cell.text);
      if (!is_reserved_result(cell.text) && !says_draw(cell.text) && !lack_of_result(cell.text))
        --lead_of_names;
    }
  }
  is_of_names_ = lead_of_names > 0;
  learn_letters(codes);
  learn_numbers(sample);
  is_chess_ = setting_.sides == Sides::white || codes.contains("1/2-1/2") || codes.contains("½-½");
  has_plain_names_ = std::ranges::any_of(
      sample, [this](const Cell& cell) { return by_name(cell.text, cell.names) && !as_code(cell.text); });
}

void ResultColumn::learn_letters(const std::set<std::string>& codes) {
  if (codes.contains("h") || setting_.sides == Sides::home) {
    letter_a_ = GameResult::lost;
  } else if (setting_.sides == Sides::listed) {
    letter_a_ = GameResult::won;
  } else if (setting_.sides == Sides::attacker && codes.contains("a") && !is_of_names_) {
    // Beside A for the attacker, D is the defender only if a draw has some other word.
    letter_a_ = GameResult::won;
    letter_d_ = std::nullopt;
    if (std::ranges::any_of(codes, [](const std::string& code) { return code != "d" && says_draw(code); }))
      letter_d_ = GameResult::lost;
  }
}

// One slip must not change what all the other numbers mean, so a draw may not be commoner than a loss.
void ResultColumn::learn_numbers(const std::vector<Cell>& sample) {
  std::map<double, int> counts;
  for (const Cell& cell : sample) {
    if (const std::optional<double> number = points_in(cell.text)) ++counts[*number];
  }
  has_zeros_ = counts[0] > 0;
  has_halves_ = counts[0.5] > 0;
  if (counts[2] > counts[0] && (setting_.is_headed_winner || !has_zeros_)) {
    numbers_ = Numbers::seats;
  } else if (counts[-1] > counts[0]) {
    numbers_ = Numbers::signs;
  } else if (is_of_names_ || counts[2] + counts[3] > counts[1]) {
    numbers_ = Numbers::unclear;
  }
}

std::optional<GameResult> ResultColumn::as_number(double number) const {
  if (numbers_ == Numbers::unclear || is_of_names_) return std::nullopt;
  if (number == 1) return GameResult::won;
  if (numbers_ == Numbers::share) {
    if (number == 0 || number == 0.5) return result_of_scores(number, 0.5);
    return std::nullopt;
  }
  if (number == (numbers_ == Numbers::seats ? 2 : -1)) return GameResult::lost;
  if (number == 0) return GameResult::drawn;
  return std::nullopt;
}

std::optional<GameResult> ResultColumn::as_side(const std::string& word) const {
  if (word == "a") return letter_a_;
  if (word == "d") return letter_d_;
  const Sides sides = setting_.sides;
  if (word == "w" && sides == Sides::white && setting_.is_headed_winner) return GameResult::won;
  if (word == "b" && sides == Sides::white) return GameResult::lost;
  if (word == "h" && sides != Sides::reporter) return GameResult::won;
  if (word.empty() || parse_number(word) || sides == Sides::winner) return std::nullopt;
  if (word == setting_.headings[0]) return GameResult::won;
  if (word == setting_.headings[1]) return GameResult::lost;
  std::optional<int> side = side_called(word, sides);
  // Home and White come first by custom.
  if (!side && sides != Sides::reporter && !is_of_names_ && is_among(word, "|home|away|white|black|"))
    side = is_among(word, "|home|white|") ? 0 : 1;
  if (!side) return std::nullopt;
  return *side == 0 ? GameResult::won : GameResult::lost;
}

std::optional<ResultColumn::Meaning> ResultColumn::as_code(const std::string& text) const {
  using Form = Meaning::Form;
  if (const auto lack = lack_of_result(text)) return Meaning{*lack};
  if (text.size() > kLongestResult) return std::nullopt;
  const std::string bare = without_brackets(text);
  if (const auto side = as_side(squashed(without_verb(bare))); side || bare == "d")
    return side ? std::optional(Meaning{*side, Form::side}) : std::nullopt;
  const auto seen = [this](GameResult result, Form form) {
    return Meaning{setting_.view == 0 ? result : for_other_side(result), form};
  };
  if (const auto word = by_word(bare)) return seen(*word, Form::word);
  if (const auto number = points_in(bare)) {
    const std::optional<GameResult> result = as_number(*number);
    if (!result) return std::nullopt;
    if (numbers_ == Numbers::seats && setting_.sides == Sides::listed) return Meaning{*result, Form::side};
    return seen(*result, Form::number);
  }
  if (is_chess_ && bare == "0-0") return Meaning{GameResult::forfeit};
  if (const auto score = by_score(bare)) return seen(*score, Form::score);
  return std::nullopt;
}

std::optional<ResultColumn::Meaning> ResultColumn::read(const std::string& text,
                                                        const SideNames& names) const {
  const std::optional<GameResult> named = by_name(text, names);
  const bool is_reserved = is_reserved_result(text);
  if (named && is_of_names_ && !is_reserved) return Meaning{*named, Meaning::Form::name};
  const std::optional<Meaning> code = as_code(text);
  if (!named) {
    // A player who was not in this game is a slip, even one called A.
    const bool is_slip = is_of_names_ && !is_reserved && players_.contains(text) && !names_nobody(text);
    return is_slip ? std::nullopt : code;
  }
  if (!code || code->result == *named) return Meaning{*named, Meaning::Form::name};
  return has_plain_names_ || is_of_names_ || is_reserved ? std::nullopt : code;
}

std::string ResultColumn::objection(std::string_view text, const SideNames& names) const {
  const std::string key = name_key(text);
  if (by_name(key, {name_key(names[0]), name_key(names[1])}))
    return fmt::format(R"("{}" could be a result or the player of that name. Rename the player)", text);
  if (key == "d" && !letter_d_) return R"("D" could be the defender or a draw. Write the word in full)";
  if (looks_like_date(key)) {
    return fmt::format(
        R"("{}" looks like a score that a spreadsheet has made into a date or a time. Format the column as text, and type it again)",
        text);
  }
  if (points_in(key) && !is_of_names_) {
    return fmt::format(
        R"("{}" is unclear. Numbers must be all 1, 0.5 and 0, for a win, a draw and a loss, or all 1, X and 2)",
        text);
  }
  return fmt::format(R"(must be "{}", "{}", {}draw, win, loss or a score such as 2-1, not "{}")", names[0],
                     names[1], setting_.sides == Sides::attacker ? "attacker, defender, " : "", text);
}

}  // namespace wargauge
