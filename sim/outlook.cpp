#include "sim/outlook.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <span>
#include <utility>

#include "sim/crew.hpp"
#include "sim/scorecard.hpp"

namespace wargauge {
namespace {

// A place is counted in whole parts, so that sums are the same in any order.
constexpr std::uint64_t kPlaceParts = std::uint64_t{kWinParts} << 16U;

using PlayersAhead = std::array<int, kMaxPlayers>;  // by seat

PlayersAhead finishing_order(const History& history, const Scorecard& card, int lane) {
  PlayersAhead ahead{};
  if (!card.players_ahead.empty()) {
    std::ranges::copy(card.players_ahead, ahead.begin());
    return ahead;
  }
  std::array<int, kMaxPlayers> ranks{};
  const std::span<int> in_play = std::span(ranks).first(history.players());
  for (int player = 0; player < history.players(); ++player) {
    const PlayerRound& last = history.at(history.rounds[lane] - 1, player);
    const int is_named = history.names_winners[lane] != 0 ? history.named_winners[player][lane] : 0;
    ranks[player] =
        is_named != 0 ? 2 * (kMaxAmount + 1) : (1 - last.out[lane]) * (kMaxAmount + 1) + last.holdings[lane];
  }
  for (int player = 0; player < history.players(); ++player)
    ahead[player] =
        static_cast<int>(std::ranges::count_if(in_play, [&](int rank) { return rank > ranks[player]; }));
  return ahead;
}

// Plays blocks with their Scorecards.
class CardPlayer {
 public:
  CardPlayer(const Campaign& campaign, std::uint64_t seed, const Execution& execution)
      : history_(campaign.shape().player_count(), campaign.shape().max_rounds),
        scores_(campaign.shape().sums()),
        worker_(campaign.make_worker()),
        pulse_([&execution] { execution.check(); }),
        seed_(seed) {}

  // Shows `see` each campaign of the block from `first`, short of `end`.
  void play(std::uint64_t first, std::uint64_t end, const auto& see) {
    const auto lanes = static_cast<int>(std::min<std::uint64_t>(kBlock, end - first));
    pulse_();
    for (Scorecard& card : cards_) {
      card.games.clear();
      card.players_ahead.clear();
    }
    worker_->play({seed_, first, lanes, nullptr, &pulse_, nullptr, cards_.data()}, history_, scores_);
    for (int lane = 0; lane < lanes; ++lane) see(history_, cards_[lane], lane);
  }

 private:
  History history_;
  Scores scores_;  // not wanted
  std::array<Scorecard, kBlock> cards_;
  std::unique_ptr<Worker> worker_;
  std::function<void()> pulse_;
  std::uint64_t seed_;
};

// The pairs who meet in a fifth of the first campaigns or more, and there meet nobody else in that round. On
// a map, players choose their own battles.
std::vector<Fixture> likely_fixtures(const Campaign& campaign, std::uint64_t seed, std::uint64_t campaigns,
                                     const Execution& execution) {
  constexpr int kMostRounds = 100;
  constexpr int kSeveral = -1;
  if (!campaign.shape().map.empty()) return {};
  struct Seen {
    int opponent = 0;
    int times = 0;
  };
  std::map<std::pair<int, int>, Seen> by_round_and_seat;
  const auto note = [&](int round, int seat, int opponent) {
    Seen& seen = by_round_and_seat[{round, seat}];
    seen.opponent = seen.times++ == 0 || seen.opponent == opponent ? opponent : kSeveral;
  };
  // In fewer than a block, pairings by lot could pass for fixed ones.
  const std::uint64_t watched = std::clamp<std::uint64_t>(campaigns, kBlock, kGroups);
  CardPlayer player(campaign, seed, execution);
  for (std::uint64_t first = 0; first < watched; first += kBlock) {
    player.play(first, watched, [&](const History& /*history*/, const Scorecard& card, int /*lane*/) {
      for (const Scorecard::Game& game : card.games) {
        if (game.round >= kMostRounds) continue;
        note(game.round, game.attacker, game.defender);
        note(game.round, game.defender, game.attacker);
      }
    });
  }
  std::vector<Fixture> fixtures;
  for (const auto& [place, seen] : by_round_and_seat) {
    const auto [round, seat] = place;
    if (seen.opponent <= seat || by_round_and_seat.at({round, seen.opponent}).opponent != seat ||
        5 * seen.times < static_cast<int>(watched))
      continue;
    fixtures.push_back({round, seat, seen.opponent});
    fixtures.back().win_parts.resize(campaign.shape().players.size());
  }
  return fixtures;
}

// Some blocks that fall in the same groups, so its sums are by lane.
struct OutlookPart {
  friend auto members_of(OutlookPart& part) { return std::tie(part.places, part.fixtures); }

  std::vector<std::array<std::uint64_t, kBlock>> places;  // by seat, and then by place
  std::vector<Fixture> fixtures;
};

class OutlookCounter {
 public:
  OutlookCounter(int players, const std::vector<Fixture>& fixtures) : players_(players), part_{{}, fixtures} {
    part_.places.resize(static_cast<std::size_t>(players) * players);
    fixture_of_.resize(fixtures.empty() ? 0 : static_cast<std::size_t>(fixtures.back().round + 1) * players);
    for (Fixture& fixture : part_.fixtures) {
      for (const int seat : {fixture.one, fixture.other})
        fixture_of_[fixture.round * players + seat] = &fixture;
    }
    last_seen_.resize(fixtures.size());
  }

  void add(const History& history, const Scorecard& card, int lane) {
    const PlayersAhead ahead = finishing_order(history, card, lane);
    std::array<int, kMaxPlayers> level{};  // by the number ahead
    for (int seat = 0; seat < players_; ++seat) ++level[ahead[seat]];
    winners_.clear();
    for (int seat = 0; seat < players_; ++seat) {
      const int tied = level[ahead[seat]];
      for (int place = ahead[seat]; place < ahead[seat] + tied; ++place)
        part_.places[seat * players_ + place][lane] += kPlaceParts / tied;
      if (ahead[seat] == 0) winners_.push_back(seat);
    }
    ++campaigns_;
    for (const Scorecard::Game& game : card.games) add(game);
  }

  OutlookPart finish() && { return std::move(part_); }

 private:
  Fixture* fixture_of(int round, int seat) const {
    const auto place = static_cast<std::size_t>(round) * players_ + seat;
    return place < fixture_of_.size() ? fixture_of_[place] : nullptr;
  }

  // Two who meet twice in a round have no one game to speak of.
  void add(const Scorecard::Game& game) {
    Fixture* fixture = fixture_of(game.round, game.attacker);
    Fixture* theirs = fixture_of(game.round, game.defender);
    if (theirs != fixture && theirs != nullptr) theirs->is_broken = true;
    if (fixture == nullptr) return;
    if (theirs != fixture ||
        std::exchange(last_seen_[fixture - part_.fixtures.data()], campaigns_) == campaigns_)
      fixture->is_broken = true;
    const Result result = game.attacker == fixture->one ? game.result : reversed(game.result);
    const int outcome = static_cast<int>(result) - static_cast<int>(Result::lost);
    ++fixture->campaigns[outcome];
    for (const int winner : winners_) fixture->win_parts[winner][outcome] += kWinParts / winners_.size();
  }

  int players_;
  OutlookPart part_;
  std::vector<Fixture*> fixture_of_;      // by round, and then by seat
  std::vector<std::uint64_t> last_seen_;  // by fixture: the count of campaigns then
  std::vector<int> winners_;
  std::uint64_t campaigns_ = 0;
};

void add_fixture(Fixture& into, const Fixture& more) {
  into.is_broken = into.is_broken || more.is_broken;
  for (std::size_t outcome = 0; outcome < into.campaigns.size(); ++outcome) {
    into.campaigns[outcome] += more.campaigns[outcome];
    for (std::size_t seat = 0; seat < into.win_parts.size(); ++seat)
      into.win_parts[seat][outcome] += more.win_parts[seat][outcome];
  }
}

}  // namespace

Outlook survey_outlook(const Campaign& campaign, std::uint64_t seed, std::uint64_t campaigns,
                       const Execution& execution) {
  constexpr std::size_t kQuarters = kGroups / kBlock;
  const int players = campaign.shape().player_count();
  Outlook outlook{campaigns,
                  {},
                  std::vector(players, std::vector<GroupSums>(players)),
                  likely_fixtures(campaign, seed, campaigns, execution)};
  const std::size_t workers = is_shared(execution) ? execution.crew->size() : execution.threads;
  const std::size_t stride = (workers + kQuarters - 1) / kQuarters * kQuarters;  // in blocks
  const auto parts =
      static_cast<std::size_t>(std::min<std::uint64_t>(stride, (campaigns + kBlock - 1) / kBlock));
  std::mutex telling;
  std::uint64_t done = 0;
  const std::vector<OutlookPart> played = gather(execution, parts, [&](std::size_t part) {
    CardPlayer player(campaign, seed, execution);
    OutlookCounter counter(players, outlook.fixtures);
    for (std::uint64_t first = part * kBlock; first < campaigns; first += stride * kBlock) {
      player.play(first, campaigns, [&](const History& history, const Scorecard& card, int lane) {
        counter.add(history, card, lane);
      });
      const std::scoped_lock lock(telling);
      done += kBlock * static_cast<std::uint64_t>(execution.crew != nullptr ? execution.crew->size() : 1);
      execution.report(std::min(done, campaigns), campaigns);
    }
    return std::move(counter).finish();
  });

  for (int group = 0; group < kGroups; ++group) {
    const std::uint64_t in_group = (campaigns + kGroups - 1 - group) / kGroups;
    outlook.campaigns_by_group[group] = static_cast<double>(in_group);
    for (int cell = 0; cell < players * players; ++cell) {
      std::uint64_t sum = 0;
      for (std::size_t part = group / kBlock; part < parts; part += kQuarters)
        sum += played[part].places[cell][group % kBlock];
      outlook.places[cell / players][cell % players][group] = static_cast<double>(sum) / kPlaceParts;
    }
  }
  for (const OutlookPart& part : played) {
    for (std::size_t number = 0; number < part.fixtures.size(); ++number)
      add_fixture(outlook.fixtures[number], part.fixtures[number]);
  }
  std::erase_if(outlook.fixtures, [](const Fixture& fixture) { return fixture.is_broken; });
  return outlook;
}

}  // namespace wargauge
