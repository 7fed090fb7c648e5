#include "sim/endings.hpp"

#include <algorithm>

namespace wargauge {
namespace {

// A place among so many players, as Endings numbers them.
std::size_t place_among(Amounts holdings, int player) {
  std::size_t place = 0;
  for (const double held : holdings)
    place += (held > holdings[player] ? holdings.size() : 0) + (held == holdings[player] ? 1 : 0);
  return place - 1;
}

}  // namespace

Endings::Endings(std::span<const PlayedBlock> opening) {
  const auto players = static_cast<std::size_t>(opening.front().history.players());
  std::vector<Place> places(players * players);
  std::vector<Finish> finishes;
  Reaches furthest_in_play;
  furthest_in_play.fill(-HUGE_VAL);
  for (const PlayedBlock& block : opening) {
    for (int lane = 0; lane < block.lanes; ++lane)
      finishes.push_back(watch(block.history, lane, furthest_in_play, places));
  }
  find_finishing_line(finishes, furthest_in_play);

  // A place that was never seen has its plain share of the lead. Shares are rounded to a power of two, so
  // that their sums are the same in any order.
  constexpr double kParts = 1 << 20;
  for (const auto& [wins, seen] : places) {
    const double of_lead = shares_.size() < players ? 1 / static_cast<double>(shares_.size() + 1) : 0;
    shares_.push_back(std::round(kParts * (seen > 0 ? wins / seen : of_lead)) / kParts);
  }
}

Endings::Reaches Endings::reaches_of(Amounts holdings) {
  double most = -HUGE_VAL;
  double second = holdings.size() == 1 ? 0 : -HUGE_VAL;
  double least = HUGE_VAL;
  for (const double held : holdings) {
    second = std::max(second, std::min(most, held));
    most = std::max(most, held);
    least = std::min(least, held);
  }
  return {most, most - second, -least, -second};
}

Endings::Finish Endings::watch(const History& history, int lane, Reaches& furthest_in_play,
                               std::vector<Place>& places) {
  std::vector<double> holdings(history.players());
  for (int round = 0; round < history.rounds[lane]; ++round) {
    if (round > 0)
      std::ranges::transform(furthest_in_play, reaches_of(holdings), furthest_in_play.begin(),
                             std::ranges::max);
    for (int player = 0; player < history.players(); ++player)
      holdings[player] = history.holdings(round, player, lane);
  }
  const Winners winners = history.winners(lane);
  for (int player = 0; player < history.players(); ++player) {
    Place& place = places[place_among(holdings, player)];
    place.wins += winners[player] ? 1 / static_cast<double>(winners.count()) : 0;
    ++place.players;
  }
  return {reaches_of(holdings), history.rounds[lane]};
}

// A line is one that many campaigns crossed just as they ended early, and that none played on beyond.
void Endings::find_finishing_line(const std::vector<Finish>& finishes, const Reaches& furthest_in_play) {
  constexpr std::size_t kMany = 8;
  const int longest = std::ranges::max(finishes, {}, &Finish::rounds).rounds;
  std::size_t most_ended = kMany - 1;
  for (std::size_t reach = 0; reach < furthest_in_play.size(); ++reach) {
    std::vector<double> beyond;
    for (const Finish& finish : finishes) {
      if (finish.rounds < longest && finish.reaches[reach] > furthest_in_play[reach])
        beyond.push_back(finish.reaches[reach]);
    }
    if (beyond.size() <= most_ended) continue;
    most_ended = beyond.size();
    reach_ = reach;
    line_ = (furthest_in_play[reach] + std::ranges::min(beyond)) / 2;
  }
}

bool Endings::is_finishing_line(Amounts holdings) const {
  return line_ != HUGE_VAL && reaches_of(holdings)[reach_] > line_;
}

double Endings::share_of_win(Amounts holdings, int player) const {
  return shares_[place_among(holdings, player)];
}

}  // namespace wargauge
