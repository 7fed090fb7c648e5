#include "analysis/fit/game_log.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "analysis/fit/log_rows.hpp"
#include "io/csv_reader.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

// The cost of the standard errors grows with the square of this.
constexpr std::size_t kMostPlayers = 20'000;

// All that the two rows of a game have in common, if it is listed once from each side.
struct LoggedFixture {
  SideNames players;
  double advantage = 0;
  std::string occasion;
  std::array<double, 2> points = {};

  LoggedFixture twin() const {
    return {{players[1], players[0]}, -advantage, occasion, {points[1], points[0]}};
  }
  bool operator<(const LoggedFixture& other) const {
    return std::tie(players, advantage, occasion, points) <
           std::tie(other.players, other.advantage, other.occasion, other.points);
  }
};

class LogAdder {
 public:
  explicit LogAdder(const LogLayout& layout)
      : log_{.sides = layout.sides}, is_dated_(!layout.occasions.empty()) {}

  void add(const LogRow& row) {
    const double advantage = row.advantage.value_or(0);
    if (row.keys[0] == row.keys[1]) {
      mirrors_[advantage] += row.score;
      if (row.advantage) mirrors_with_strengths_ += row.score.games();
      hides_winners_ |= row.hides_winner;
      return;
    }
    LoggedFixture fixture{row.keys, advantage};
    if (may_list_twice()) fixture = {row.keys, advantage, row.occasion, row.points.value_or(fixture.points)};
    scores_[fixture] += row.score;
    games_ += row.score.games();
    if (row.advantage) log_.games_with_strengths += row.score.games();
    has_points_ |= row.points.has_value();
    for (const int side : {0, 1}) ++spellings_[row.keys[side]][row.spellings[side]];
  }

  GameLog finish(LogAccount account) && {
    log_.reading = std::move(account.reading);
    log_.notes = std::move(account.notes);
    log_.other_columns = std::move(account.other_columns);
    if (may_list_twice()) count_twins_once();
    std::map<std::string, int> numbers;
    for (const auto& [key, uses] : spellings_) {
      numbers[key] = log_.player_count();
      const auto commonest = std::ranges::max_element(uses, {}, &Uses::value_type::second);
      log_.players.push_back({commonest->first});
    }
    for (const auto& [fixture, score] : scores_) {
      if (score.games() > 0)
        add_matchup(
            {numbers.at(fixture.players[0]), numbers.at(fixture.players[1]), fixture.advantage, score});
    }
    add_mirrors();
    return std::move(log_);
  }

 private:
  using Uses = std::map<std::string, int>;

  bool may_list_twice() const { return log_.sides == Sides::reporter || log_.sides == Sides::listed; }

  // Calls `use` with the later of each two fixtures that are twins, and the games on which they agree.
  template <class Use>
  void for_each_twin(const Use& use) {
    for (auto& [fixture, score] : scores_) {
      const auto twin =
          fixture.players[1] < fixture.players[0] ? scores_.find(fixture.twin()) : scores_.end();
      if (twin == scores_.end()) continue;
      const Score other = twin->second.reversed();
      use(score, Score{std::min(score.wins, other.wins), std::min(score.draws, other.draws),
                       std::min(score.losses, other.losses)});
    }
  }

  // A rematch that goes the same way looks like a twin, unless a date or the scores tell them apart.
  void count_twins_once() {
    constexpr std::int64_t kFewTwins = 3;
    std::int64_t twins = 0;
    for_each_twin([&twins](const Score& /*score*/, const Score& agreed) { twins += agreed.games(); });
    const std::int64_t lone = games_ - 2 * twins;
    const bool is_most = twins >= kFewTwins && 2 * lone <= twins;
    log_.lists_twice = log_.sides == Sides::reporter
                           ? (lone == 0 && twins > 0) || (is_most && (is_dated_ || has_points_))
                           : is_most && is_dated_ && has_points_;
    if (!log_.lists_twice) {
      if (log_.sides == Sides::reporter ? is_most : lone == 0 && twins >= 2 * kFewTwins) doubt_twins(twins);
      return;
    }
    for_each_twin([](Score& score, const Score& agreed) {
      score += {-agreed.wins, -agreed.draws, -agreed.losses};
    });
    log_.games_with_strengths = log_.games_with_strengths * (games_ - twins) / games_;
    log_.notes.push_back(fmt::format(
        "the log has {} twice, once from each side, and the fit counts each once{}", count_of(twins, "game"),
        lone == 0 ? ""
                  : fmt::format(". It also counts {} that no other row agrees with", count_of(lone, "row"))));
  }

  void doubt_twins(std::int64_t twins) {
    log_.notes.push_back(
        fmt::format("{} could each be one game, listed from both sides, but are counted as two. If they are "
                    "one, head the "
                    "players' columns player and opponent, and give each game's date or round",
                    count_of(twins, "pair") + " of rows"));
  }

  void add_matchup(const Matchup& matchup) {
    const auto sides = [](const Matchup& one) {
      return std::tuple(one.attacker, one.defender, one.advantage);
    };
    if (log_.matchups.empty() || sides(log_.matchups.back()) != sides(matchup)) {
      log_.matchups.push_back(matchup);
    } else {
      log_.matchups.back().score += matchup.score;
    }
    log_.attackers += matchup.score;
    if (matchup.attacker == matchup.defender) return;
    log_.players[matchup.attacker].attacks += matchup.score.games();
    log_.players[matchup.attacker].score += matchup.score;
    log_.players[matchup.defender].score += matchup.score.reversed();
  }

  // To keep only those whose result is clear would be to keep only the draws.
  void add_mirrors() {
    std::int64_t games = 0;
    for (const auto& [advantage, score] : mirrors_) games += score.games();
    if (games == 0) return;
    const std::string some = count_of(games, "mirror match") + ", with one name on both sides";
    if (hides_winners_ || log_.lists_twice || log_.players.empty()) {
      log_.notes.push_back(fmt::format("the fit leaves out {}{}", some,
                                       hides_winners_ ? ", since that name cannot say which side won" : ""));
      return;
    }
    for (const auto& [advantage, score] : mirrors_) add_matchup({0, 0, advantage, score});
    log_.games_with_strengths += mirrors_with_strengths_;
    log_.notes.push_back(fmt::format(
        "the games include {}. Such a game says nothing of skill, and is in nobody's record", some));
  }

  GameLog log_;
  std::map<std::string, Uses> spellings_;
  std::map<LoggedFixture, Score> scores_;
  std::int64_t games_ = 0;           // in those
  std::map<double, Score> mirrors_;  // by advantage
  std::int64_t mirrors_with_strengths_ = 0;
  bool is_dated_;
  bool has_points_ = false;
  bool hides_winners_ = false;
};

}  // namespace

Score& Score::operator+=(const Score& more) {
  wins += more.wins;
  draws += more.draws;
  losses += more.losses;
  return *this;
}

std::array<const char*, 2> words_for(Sides sides) {
  if (sides == Sides::attacker) return {"the attacker", "the defender"};
  if (sides == Sides::home) return {"the home side", "the away side"};
  if (sides == Sides::white) return {"White", "Black"};
  return {"the first named", "the second named"};
}

GameLog read_game_log(const std::filesystem::path& path, const std::string& encoding) {
  return read_game_log_by(path, {}, encoding);
}

GameLog read_game_log_by(const std::filesystem::path& path, const LogColumns& columns,
                         const std::string& encoding) {
  const std::shared_ptr<const InputFile> file = file_on_disk(path, kLargestCsvMb);
  const LogLayout layout = find_layout(*file, encoding, columns);
  LogAdder adder(layout);
  LogAccount account =
      read_log_rows(*file, encoding, layout, [&adder](const LogRow& row) { adder.add(row); });
  GameLog log = std::move(adder).finish(std::move(account));
  if (log.players.empty()) {
    throw InputError(fmt::format("{}: there are no games below the header{}{}", path.string(),
                                 log.notes.empty() ? "" : ": ", fmt::join(log.notes, "; ")));
  }
  if (log.players.size() > kMostPlayers) {
    throw InputError(fmt::format("{}: {} are over the limit of {}", path.string(),
                                 count_of(log.player_count(), "player"), with_commas(kMostPlayers)));
  }
  return log;
}

}  // namespace wargauge
