// What the cells of a log mean. All take text as `name_key` leaves it.
#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/fit/game_log.hpp"

namespace wargauge {

// For the first side.
enum class GameResult { won, drawn, lost, blank, unplayed, forfeit, mirrored };

inline bool is_played(GameResult result) { return result <= GameResult::lost; }
inline bool is_decisive(GameResult result) { return result == GameResult::won || result == GameResult::lost; }
GameResult for_other_side(GameResult result);
GameResult result_of_scores(double first, double second);

using SideNames = std::array<std::string, 2>;

// Whether this stands where a name would, for nobody: "BYE" or "-".
bool names_nobody(std::string_view name);

// For a cell that is empty, or says that there was no game.
std::optional<GameResult> lack_of_result(std::string_view cell);

bool says_draw(std::string_view cell);

// A column of results. What 1, A or D means depends on what else the column holds, so it is given a sample.
class ResultColumn {
 public:
  struct Cell {
    std::string text;
    SideNames names;
  };

  struct Setting {
    Sides sides;
    SideNames headings;  // of the players' columns, squashed
    int view = 0;        // the side for which W is a win, and whose score comes first
    bool is_headed_winner = false;
  };

  struct Meaning {
    enum class Form { name, side, word, number, score };

    GameResult result;
    Form form = Form::word;

    // Whether it would mean the opposite, seen from the other side.
    bool needs_view() const { return is_decisive(result) && form >= Form::word; }
  };

  ResultColumn(Setting setting, const std::vector<Cell>& sample);

  // None if it makes no sense, or could mean two things.
  std::optional<Meaning> read(const std::string& text, const SideNames& names) const;

  // Why `read` gave none: the end of a sentence that begins with the column's heading.
  std::string objection(std::string_view text, const SideNames& names) const;

  // 1 might say that the first side won, or be the second side's number when counting from 0.
  bool has_only_ones_and_zeros() const { return numbers_ == Numbers::share && has_zeros_ && !has_halves_; }

  const Setting& setting() const { return setting_; }

 private:
  enum class Numbers { unclear, share, seats, signs };  // 1, ½ and 0; 1, X and 2; 1, 0 and -1

  void learn_letters(const std::set<std::string>& codes);
  void learn_numbers(const std::vector<Cell>& sample);
  std::optional<Meaning> as_code(const std::string& text) const;
  std::optional<GameResult> as_side(const std::string& word) const;
  std::optional<GameResult> as_number(double number) const;

  Setting setting_;
  std::set<std::string> players_;
  bool is_of_names_ = false;      // more than of anything else
  bool has_plain_names_ = false;  // that are not also words for a result
  std::optional<GameResult> letter_a_;
  std::optional<GameResult> letter_d_ = GameResult::drawn;
  Numbers numbers_ = Numbers::share;
  bool has_zeros_ = false;
  bool has_halves_ = false;
  bool is_chess_ = false;  // a draw is ½-½, so 0-0 is a game to which nobody came
};

}  // namespace wargauge
