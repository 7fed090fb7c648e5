// A club's log of real games, as typed in a spreadsheet.
#pragma once

#include <cstdint>
#include <filesystem>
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

// All the games with the same attacker, defender and ratio of strengths.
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

  int player_count() const { return static_cast<int>(players.size()); }
};

// An empty `encoding` means UTF-8. Throws InputError with every row that makes no sense.
GameLog read_game_log(const std::filesystem::path& path, const std::string& encoding = "");

}  // namespace wargauge
