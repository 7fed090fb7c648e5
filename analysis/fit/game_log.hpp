// A club's log of real games, as typed in a spreadsheet.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace wargauge {

struct Score {
  std::int64_t wins = 0;
  std::int64_t draws = 0;
  std::int64_t losses = 0;

  std::int64_t games() const { return wins + draws + losses; }
  Score reversed() const { return {losses, draws, wins}; }
  Score& operator+=(const Score& more);
};

// What the first of a log's two players is. Whichever it is, the fit calls that side the attacker.
enum class Sides {
  attacker,
  home,
  white,
  listed,    // player 1, and no more than that
  reporter,  // beside an opponent
  winner
};

// "the home side" and "the away side".
std::array<const char*, 2> words_for(Sides sides);

// All the games with the same attacker, defender and ratio of strengths. Mirror matches have player 0 on both
// sides, whoever played them.
struct Matchup {
  int attacker = 0;
  int defender = 0;
  double advantage = 0;  // ln(attacker's strength / defender's)
  Score score;           // the attacker's
};

struct LoggedPlayer {
  std::string name;
  Score score;
  std::int64_t attacks = 0;
};

struct GameLog {
  std::vector<LoggedPlayer> players;  // in order of name, so that the order of the rows changes nothing
  std::vector<Matchup> matchups;
  Score attackers;
  std::int64_t games_with_strengths = 0;
  std::vector<std::string> other_columns;
  Sides sides = Sides::attacker;
  bool lists_twice = false;             // each game, once from each side
  std::string reading = {};             // sentences on which columns were read, and how
  std::vector<std::string> notes = {};  // on the rows that were left out or in doubt

  int player_count() const { return static_cast<int>(players.size()); }
};

// An empty `encoding` means UTF-8. Throws InputError with every row that makes no sense.
GameLog read_game_log(const std::filesystem::path& path, const std::string& encoding = "");

// Headings, in any letter case. Those that are not given are found.
struct LogColumns {
  std::optional<std::array<std::string, 2>> players;
  std::optional<std::string> result;
  std::optional<std::array<std::string, 2>> scores;
};

GameLog read_game_log_by(const std::filesystem::path& path, const LogColumns& columns,
                         const std::string& encoding = "");

}  // namespace wargauge
