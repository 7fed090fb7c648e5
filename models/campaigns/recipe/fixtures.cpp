#include "models/campaigns/recipe/fixtures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <numeric>

#include "io/text.hpp"
#include "models/campaigns/recipe/recipe.hpp"
#include "models/kit/factions.hpp"
#include "models/kit/matching.hpp"

namespace wargauge::recipe {
namespace {

// A number for each two players, which is the same either way round.
class PairCounts {
 public:
  explicit PairCounts(int players)
      : players_(players), counts_(static_cast<std::size_t>(players) * players) {}

  int of(int one, int other) const { return counts_[one * players_ + other]; }
  void set(int one, int other, int count) {
    counts_[one * players_ + other] = counts_[other * players_ + one] = count;
  }
  void add(const Pairs& pairs, int change) {
    for (const auto [one, other] : pairs) set(one, other, std::max(0, of(one, other) + change));
  }

  int of(int seat) const {
    const auto row = std::span(counts_).subspan(static_cast<std::size_t>(seat) * players_, players_);
    return std::accumulate(row.begin(), row.end(), 0);
  }
  int in_all() const { return std::accumulate(counts_.begin(), counts_.end(), 0) / 2; }
  int players() const { return players_; }
  const std::vector<int>& by_seats() const { return counts_; }

 private:
  int players_;
  std::vector<int> counts_;
};

// Adds as many games as can be, from those that are `owed`. Whoever is owed most is paired first.
void fill_round(Fixtures& round, PairCounts& owed, DiceStream& dice) {
  std::vector<int> free;
  for (int seat = 0; seat < owed.players(); ++seat) {
    if ((round.covered & seat_bit(seat)) == 0) free.push_back(seat);
    round.covered |= seat_bit(seat);
  }
  shuffle(free, dice);
  std::ranges::stable_sort(free, std::greater(), [&owed](int seat) { return owed.of(seat); });
  const auto count = static_cast<int>(free.size());
  Matching::Graph graph{};
  Matching::Set members = 0;
  for (int one = 0; one < count; ++one) {
    members |= seat_bit(one);
    for (int other = 0; other < count; ++other)
      graph[one] |= owed.of(free[one], free[other]) > 0 ? seat_bit(other) : 0;
  }
  Matching matching(graph, members);
  matching.grow_to(count / 2);
  Pairs added;
  for (int one = 0; one < count; ++one) {
    if (matching.mate(one) > one) added.push_back({free[one], free[matching.mate(one)]});
  }
  owed.add(added, -1);
  round.pairs.insert(round.pairs.end(), added.begin(), added.end());
}

// Fitting games into rounds has no quick and sure method, but a few tries nearly always find a way if there
// is one. Those that are left over have rounds added for them, if `may_overrun`.
std::vector<Fixtures> fill_rounds(const std::vector<Fixtures>& listed, const PairCounts& all_owed,
                                  bool may_overrun) {
  constexpr int kTries = 100;
  const int room = static_cast<int>(listed.size()) * (all_owed.players() / 2);
  std::vector<Fixtures> best;
  PairCounts least_owed = all_owed;
  DiceStream dice({purpose_of("fixtures")});
  for (int tries = 0; tries < kTries; ++tries) {
    std::vector<Fixtures> rounds = listed;
    PairCounts owed = all_owed;
    for (Fixtures& round : rounds) fill_round(round, owed, dice);
    if (tries > 0 && owed.in_all() >= least_owed.in_all()) continue;
    best = std::move(rounds);
    least_owed = owed;
    if (owed.in_all() <= std::max(0, all_owed.in_all() - room)) break;
  }
  while (may_overrun && least_owed.in_all() > 0) fill_round(best.emplace_back(), least_owed, dice);
  return best;
}

class FixtureReader {
 public:
  FixtureReader(const Recipe& recipe, Position& position)
      : recipe_(recipe),
        position_(position),
        players_(recipe.config.players),
        names_(names_of(recipe.config.seats)),
        met_(players_) {}

  void read() && {
    position_.byes.resize(players_);
    for (int seat = 0; seat < players_; ++seat) {
      read_past(seat);
      read_coming(seat);
    }
    position_.listed_rounds = static_cast<int>(position_.fixtures.size());
    if (knows_who_has_met(recipe_)) check_past();
    if (position_.listed_rounds > 0) check_coming();
    if (recipe_.config.pairing == Pairing::round_robin && position_.conflicts.empty()) plan_round_robin();
    if (met_.in_all() > 0) position_.meetings = met_.by_seats();
  }

 private:
  // Beside the seats.
  static constexpr int kBye = -1;
  static constexpr int kUnknown = -2;

  void refuse(std::vector<std::string> keys, std::string message) {
    position_.conflicts.push_back({std::move(keys), std::move(message)});
  }

  std::optional<int> opponent_called(const std::string& word) const {
    if (word.empty() || word == "?") return kUnknown;
    if (const std::optional<int> seat = find_faction(names_, word)) return seat;
    for (int seat = 0; seat < players_; ++seat) {
      if (word == std::to_string(seat + 1) || name_key(word) == name_key(player_name(seat))) return seat;
    }
    return folded(word) == "bye" ? std::optional(kBye) : std::nullopt;
  }

  std::vector<int> read_list(int seat, const char* name) {
    const std::string text = start_text(recipe_, seat, name);
    if (text.empty()) return {};
    position_.is_given = true;
    const std::string key = start_key(seat, name);
    std::vector<int> opponents;
    for (const std::string& item : split_at(text, ',')) {
      const std::string word(trim(item));
      const std::optional<int> opponent = opponent_called(word);
      if (!opponent) {
        refuse({key},
               fmt::format(R"({}: "{}" is not a player, a seat from 1 to {}, or "bye". The nearest is "{}")",
                           key, word, players_, nearest(word, names_)));
      } else if (opponent == seat) {
        refuse({key}, fmt::format("{}: {} cannot be their own opponent", key, names_[seat]));
      }
      opponents.push_back(opponent == seat ? kUnknown : opponent.value_or(kUnknown));
    }
    while (!opponents.empty() && opponents.back() == kUnknown) opponents.pop_back();
    if (opponents.size() <= kMaxRounds) return opponents;
    refuse({key}, fmt::format("{} may list up to {} games", key, with_commas(kMaxRounds)));
    return {};
  }

  // A game may be on either side's list, or on both.
  void read_past(int seat) {
    const std::vector<int> opponents = read_list(seat, "met");
    if (opponents.empty()) return;
    position_.byes[seat] = static_cast<int>(std::ranges::count(opponents, kBye));
    for (int other = 0; other < players_; ++other)
      met_.set(seat, other,
               std::max(met_.of(seat, other), static_cast<int>(std::ranges::count(opponents, other))));
  }

  int rounds_had(int seat) const { return met_.of(seat) + position_.byes[seat]; }

  void check_past() {
    for (int seat = 0; seat < players_ && !recipe_.is_on_map(); ++seat) {
      const std::string key = start_key(seat, "met");
      if (rounds_had(seat) > position_.played) {
        return refuse(
            {key, kStartRound},
            fmt::format("by start.met, {} has had a game or a bye in {}, but start.round is {}", names_[seat],
                        count_of(rounds_had(seat), recipe_.config.round_word), position_.played));
      }
      if (rounds_had(seat) == 0 && position_.played > 0 && recipe_.config.pairing == Pairing::round_robin) {
        return refuse(
            {key, kStartRound},
            fmt::format(R"(no start.met has a game of {}'s, and a round robin needs everyone's. Give {}, )"
                        R"(or "bye" for a player who has met nobody)",
                        names_[seat], key));
      }
    }
  }

  void read_coming(int seat) {
    const std::vector<int> opponents = read_list(seat, "fixtures");
    if (opponents.size() > position_.fixtures.size()) {
      position_.fixtures.resize(opponents.size());
      listers_.resize(opponents.size(), std::vector<int>(players_));
      longest_list_ = start_key(seat, "fixtures");
    }
    for (int round = 0; round < std::ssize(opponents); ++round) {
      if (opponents[round] != kUnknown && !add_fixture(round, seat, opponents[round])) return;
    }
  }

  int opponent_in(int round, int seat) const {
    const Fixtures& fixtures = position_.fixtures[round];
    for (const auto [one, other] : fixtures.pairs) {
      if (seat == one || seat == other) return one + other - seat;
    }
    return (fixtures.covered & seat_bit(seat)) != 0 ? kBye : kUnknown;
  }

  std::string game_in_words(int seat, int opponent) const {
    return names_[seat] + (opponent == kBye ? " has a bye" : " meets " + names_[opponent]);
  }

  // False if it contradicts another list.
  bool add_fixture(int round, int seat, int opponent) {
    if (opponent_in(round, seat) == opponent) return true;
    Fixtures& fixtures = position_.fixtures[round];
    for (const int side : {seat, opponent}) {
      if (side == kBye || opponent_in(round, side) == kUnknown) continue;
      const std::vector keys = {start_key(seat, "fixtures"), start_key(listers_[round][side], "fixtures")};
      refuse(keys, fmt::format("in {} {}, {} says that {}, but {} that {}", recipe_.config.round_word,
                               position_.played + round + 1, keys[0], game_in_words(seat, opponent), keys[1],
                               game_in_words(side, opponent_in(round, side))));
      return false;
    }
    for (const int side : {seat, opponent}) {
      if (side == kBye) continue;
      fixtures.covered |= seat_bit(side);
      listers_[round][side] = seat;
    }
    if (opponent != kBye) fixtures.pairs.push_back({std::min(seat, opponent), std::max(seat, opponent)});
    return true;
  }

  void check_coming() {
    const auto refuse_list = [this](const char* why) {
      refuse({longest_list_, "pairing.rule"}, longest_list_ + ": " + why);
    };
    if (recipe_.is_on_map())
      return refuse_list("on a map the players pick their targets, so there are no fixtures");
    if (recipe_.config.pairing != Pairing::knockout) return;
    if (position_.listed_rounds > 1)
      return refuse_list("in a knockout only the next round's opponent can be known, so list just one");
    const int free = players_ - std::popcount(position_.fixtures.front().covered | position_.out);
    if (2 * games_to_draw(position_, players_) > free)
      refuse_list(
          "these fixtures give so many byes that the knockout could not end in the rounds that are left");
  }

  // A round in which everyone rests uses up no fixtures.
  int rounds_held() const {
    if (!recipe_.has(kTakesPart) || !knows_who_has_met(recipe_)) return position_.played;
    int most = 0;
    for (int seat = 0; seat < players_; ++seat) most = std::max(most, rounds_had(seat));
    return most;
  }

  void plan_round_robin() {
    const bool knows_past = knows_who_has_met(recipe_);
    const int held = rounds_held();
    if (!knows_past && position_.listed_rounds == 0) {
      for (int round = 0; round < held; ++round) met_.add(pair_round_robin(players_, round), 1);
      position_.next_by_seat = held;
      return;
    }
    const int circle = round_robin_length(players_);
    const bool ends_with_lap = recipe_.goes_round_once() && !recipe_.has(kRounds);
    const int laps = ends_with_lap ? 1 : (held + position_.listed_rounds + circle - 1) / circle;
    PairCounts owed(players_);
    for (int one = 0; one < players_; ++one) {
      for (int other = 0; other < one; ++other) owed.set(one, other, std::max(0, laps - met_.of(one, other)));
    }
    for (const Fixtures& round : position_.fixtures) owed.add(round.pairs, -1);
    position_.next_by_seat = laps * circle;
    position_.fixtures.resize(std::max(position_.listed_rounds, laps * circle - held));
    position_.fixtures = fill_rounds(position_.fixtures, owed, ends_with_lap && (knows_past || held == 0));
  }

  const Recipe& recipe_;
  Position& position_;
  int players_;
  std::vector<std::string> names_;
  PairCounts met_;
  std::vector<std::vector<int>> listers_;  // by round and then by seat: whose list gave that player's game
  std::string longest_list_;               // its key
};

}  // namespace

bool knows_who_has_met(const Recipe& recipe) {
  for (int seat = 0; seat < recipe.config.players; ++seat) {
    if (!start_text(recipe, seat, "met").empty()) return true;
  }
  return false;
}

void read_fixtures(const Recipe& recipe, Position& position) { FixtureReader(recipe, position).read(); }

int games_to_draw(const Position& position, int players) {
  const auto still_in = static_cast<unsigned>(players - std::popcount(position.out));
  const auto listed_games = std::ranges::count_if(position.fixtures.front().pairs, [&position](Pair pair) {
    return (position.out & (seat_bit(pair.attacker) | seat_bit(pair.defender))) == 0;
  });
  return std::max(0,
                  static_cast<int>(still_in - std::bit_ceil(still_in) / 2) - static_cast<int>(listed_games));
}

// Meetings are forgotten each time that all have met.
League league_so_far(const Position& position, int players) {
  League league;
  for (int seat = 0; seat < players; ++seat) {
    for (int bye = 0; bye < position.byes[seat]; ++bye) league.remember({}, std::array{seat});
  }
  if (position.meetings.empty()) return league;
  int laps = kMaxRounds;
  for (int one = 0; one < players; ++one) {
    for (int other = 0; other < one; ++other) laps = std::min(laps, position.meetings[one * players + other]);
  }
  for (int one = 0; one < players; ++one) {
    for (int other = 0; other < one; ++other) {
      if (position.meetings[one * players + other] > laps) league.remember(Pairs{Pair{one, other}}, {});
    }
  }
  return league;
}

}  // namespace wargauge::recipe
