#include "analysis/fit/game_log.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "io/csv_reader.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

enum Column { kAttacker, kDefender, kWinner, kCount, kAttackerStrength, kDefenderStrength };

// The cost of the standard errors grows with the square of this.
constexpr std::size_t kMostPlayers = 20'000;

std::string key_in(const CsvRow& row, Column column, const char* heading) {
  constexpr std::size_t kLongest = 200;
  const std::string_view name = row.text(column);
  if (name.empty()) throw InputError(fmt::format("the {} has no name", heading));
  if (has_control_characters(name) || name.size() > kLongest)
    throw InputError(fmt::format("the {}'s name must be one short line of text", heading));
  return name_key(name);
}

std::int64_t count_in(CsvRow& row) {
  constexpr double kMost = 1e9;
  if (row.text(kCount).empty()) return 1;
  const double count = row.number(kCount);
  // "2.000" is two thousand in much of the world.
  const bool is_plain = !row.text(kCount).ends_with('%') && !row.text(kCount).ends_with(".000");
  if (is_plain && count >= 0 && count <= kMost && count == std::floor(count))
    return static_cast<std::int64_t>(count);
  throw InputError(fmt::format("count must be a whole number from 0 to {:.0f}, in plain digits, not {}",
                               kMost, row.text(kCount)));
}

Score score_in(CsvRow& row, const std::string& attacker, const std::string& defender) {
  const std::string winner = name_key(row.text(kWinner));
  const std::int64_t won = winner == "attacker" || winner == attacker ? 1 : 0;
  const std::int64_t lost = winner == "defender" || winner == defender ? 1 : 0;
  const std::int64_t drawn = winner == "draw" ? 1 : 0;
  if (won + lost + drawn == 0) {
    throw InputError(fmt::format(R"(winner must be attacker, defender, draw, "{}" or "{}", not "{}")",
                                 row.text(kAttacker), row.text(kDefender), row.text(kWinner)));
  }
  if (won + lost + drawn > 1) {
    throw InputError(
        fmt::format(R"(the winner "{}" could be a result or the player of that name. Rename the player)",
                    row.text(kWinner)));
  }
  const std::int64_t count = count_in(row);
  return {won * count, drawn * count, lost * count};
}

std::optional<double> advantage_in(CsvRow& row) {
  constexpr double kWidestRatio = 100;
  const std::string_view first = row.text(kAttackerStrength);
  const std::string_view second = row.text(kDefenderStrength);
  if (first.empty() && second.empty()) return std::nullopt;
  if (first.empty() || second.empty())
    throw InputError("give both attacker_strength and defender_strength, or neither");
  const double attacker = row.number(kAttackerStrength);
  const double defender = row.number(kDefenderStrength);
  if (attacker <= 0 || defender <= 0)
    throw InputError(fmt::format("strengths must be above 0, not {} and {}", first, second));
  if (attacker > kWidestRatio * defender || defender > kWidestRatio * attacker) {
    throw InputError(fmt::format(
        "of the strengths {} and {}, one is over {} times the other. Write thousands with no comma or point",
        first, second, kWidestRatio));
  }
  return std::log(attacker / defender);
}

class LogReader {
 public:
  void add(CsvRow& row) {
    const std::string attacker = key_in(row, kAttacker, "attacker");
    const std::string defender = key_in(row, kDefender, "defender");
    if (attacker == defender)
      throw InputError(fmt::format(R"("{}" is both attacker and defender)", row.text(kAttacker)));
    const Score score = score_in(row, attacker, defender);
    const std::optional<double> advantage = advantage_in(row);
    if (score.games() == 0) return;
    if (advantage) games_with_strengths_ += score.games();
    scores_[{attacker, defender, advantage.value_or(0)}] += score;
    ++spellings_[attacker][tidy_name(row.text(kAttacker))];
    ++spellings_[defender][tidy_name(row.text(kDefender))];
  }

  GameLog finish() const {
    GameLog log{.games_with_strengths = games_with_strengths_};
    std::map<std::string, int> numbers;
    for (const auto& [key, uses] : spellings_) {
      numbers[key] = log.player_count();
      const auto commonest = std::ranges::max_element(uses, {}, &Uses::value_type::second);
      log.players.push_back({commonest->first});
    }
    for (const auto& [sides, score] : scores_) {
      const auto& [attacker, defender, advantage] = sides;
      const Matchup matchup{numbers.at(attacker), numbers.at(defender), advantage, score};
      log.matchups.push_back(matchup);
      log.attackers += score;
      log.players[matchup.attacker].attacks += score.games();
      log.players[matchup.attacker].score += score;
      log.players[matchup.defender].score += score.reversed();
    }
    return log;
  }

 private:
  using Uses = std::map<std::string, int>;

  std::map<std::string, Uses> spellings_;
  std::map<std::tuple<std::string, std::string, double>, Score> scores_;
  std::int64_t games_with_strengths_ = 0;
};

}  // namespace

Score& Score::operator+=(const Score& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  return *this;
}

GameLog read_game_log(const std::filesystem::path& path, const std::string& encoding) {
  const CsvColumns columns{{"attacker", "defender", "winner"},
                           {"count", "attacker_strength", "defender_strength"}};
  LogReader reader;
  const auto add = [&reader](CsvRow& row) { reader.add(row); };
  std::vector<std::string> others = read_csv(path, columns, add, encoding);
  GameLog log = reader.finish();
  std::erase_if(others, has_control_characters);  // they are to be printed
  log.other_columns = std::move(others);
  if (log.players.empty()) throw InputError(path.string() + ": there are no games below the header");
  if (log.players.size() > kMostPlayers) {
    throw InputError(fmt::format("{}: {} are over the limit of {}", path.string(),
                                 count_of(log.player_count(), "player"), with_commas(kMostPlayers)));
  }
  return log;
}

}  // namespace wargauge
