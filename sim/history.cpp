#include "sim/history.hpp"

#include <algorithm>
#include <utility>

namespace wargauge {

History History::trimmed() const {
  History copy(players_, std::ranges::max(rounds));
  const std::size_t size = static_cast<std::size_t>(players_) * copy.max_rounds_;
  std::copy_n(entries_.get(), size, copy.entries_.get());
  if (is_exact_) {
    copy.begin_exact();
    std::copy_n(exact_.get(), size, copy.exact_.get());
  }
  copy.rounds = rounds;
  copy.cut_short = cut_short;
  copy.names_winners = names_winners;
  copy.named_winners = named_winners;
  return copy;
}

std::vector<ExactStanding> History::standings(int round, int lane) const {
  std::vector<ExactStanding> all(players_);
  for (int player = 0; player < players_; ++player) {
    const PlayerRound& entry = at(round, player);
    all[player] = {condition(round, player, lane), static_cast<Result>(entry.result[lane]),
                   holdings(round, player, lane), entry.out[lane] != 0};
  }
  return all;
}

Winners History::winners(int lane) const {
  const auto rank = [this, lane](int player) {
    if (names_winners[lane] != 0) return std::pair(named_winners[player][lane] != 0, std::int16_t{0});
    const PlayerRound& last = at(rounds[lane] - 1, player);
    return std::pair(last.out[lane] == 0, last.holdings[lane]);
  };
  auto best = rank(0);
  for (int player = 1; player < players_; ++player) best = std::max(best, rank(player));
  Winners all;
  for (int player = 0; player < players_; ++player) all[player] = rank(player) == best;
  return all;
}

void History::begin_exact() {
  if (!exact_) exact_.reset(new ExactRound[static_cast<std::size_t>(players_) * max_rounds_]);
  is_exact_ = true;
}

void History::write_exactly(int round, int lane, std::span<const ExactStanding> standings) {
  begin_exact();
  const bool are_plain = std::ranges::all_of(standings, is_plain_amount, &ExactStanding::holdings);
  for (int player = 0; player < players_; ++player) {
    const ExactStanding& own = standings[player];
    const auto is_poorer = [&own](const ExactStanding& other) {
      return exceeds(own.holdings, other.holdings);
    };
    exact_[round * players_ + player].condition[lane] = own.condition;
    exact_[round * players_ + player].holdings[lane] = own.holdings;
    PlayerRound& entry = at(round, player);
    entry.condition[lane] = static_cast<std::int16_t>(is_plain_amount(own.condition) ? own.condition : 0);
    entry.result[lane] = static_cast<std::int16_t>(own.result);
    entry.holdings[lane] = are_plain ? static_cast<std::int16_t>(own.holdings)
                                     : static_cast<std::int16_t>(std::ranges::count_if(standings, is_poorer));
    entry.out[lane] = own.out ? 1 : 0;
  }
}

}  // namespace wargauge
