#include "sim/round_profile.hpp"

#include <algorithm>
#include <bitset>

namespace wargauge {
namespace {

template <class T>
void grow(std::vector<T>& items, std::size_t size) {
  if (items.size() < size) items.resize(size);
}

void record(Moments& into, std::uint64_t amount, std::uint64_t square, int lane) {
  into.sum += amount;
  into.squares += square;
  into.by_set[lane % kSets] += amount;
}

void merge(Distribution& into, const Distribution& other) {
  grow(into.players_at, other.players_at.size());
  for (std::size_t amount = 0; amount < other.players_at.size(); ++amount) {
    into.players_at[amount] += other.players_at[amount];
  }
  into.totals.add(other.totals);
}

void record(Distribution& into, const History& history, int round, Row PlayerRound::*row, int lane) {
  std::uint64_t total = 0;
  for (int player = 0; player < history.players(); ++player) {
    const auto amount = static_cast<std::size_t>((history.at(round, player).*row)[lane]);
    grow(into.players_at, amount + 1);
    ++into.players_at[amount];
    total += amount;
  }
  record(into.totals, total, total * total, lane);
}

}  // namespace

void Moments::add(const Moments& other) {
  sum += other.sum;
  squares += other.squares;
  for (int set = 0; set < kSets; ++set) by_set[set] += other.by_set[set];
}

void RoundProfile::add(const History& history, int lanes) {
  for (int lane = 0; lane < lanes; ++lane) {
    grow(rounds_, history.rounds[lane]);
    record(final_holdings_, history, history.rounds[lane] - 1, &PlayerRound::holdings, lane);
    std::bitset<kMaxPlayers> ever_out;
    std::uint64_t out_so_far = 0;
    for (int round = 0; round < history.rounds[lane]; ++round) {
      RoundCounts& counts = rounds_[round];
      ++counts.campaigns;
      ++counts.campaigns_by_set[lane % kSets];
      record(counts.condition, history, round, &PlayerRound::condition, lane);
      record(counts.holdings, history, round, &PlayerRound::holdings, lane);
      for (int player = 0; player < history.players(); ++player) {
        if (history.at(round, player).out[lane] == 0 || ever_out[player]) continue;
        ever_out[player] = true;
        record(counts.out_gain, 1, 2 * out_so_far + 1, lane);  // (n + 1)^2 - n^2
        ++out_so_far;
      }
    }
  }
}

void RoundProfile::add(const RoundProfile& other) {
  merge(final_holdings_, other.final_holdings_);
  grow(rounds_, other.rounds_.size());
  for (std::size_t round = 0; round < other.rounds_.size(); ++round) {
    rounds_[round].campaigns += other.rounds_[round].campaigns;
    merge(rounds_[round].condition, other.rounds_[round].condition);
    merge(rounds_[round].holdings, other.rounds_[round].holdings);
    rounds_[round].out_gain.add(other.rounds_[round].out_gain);
    for (int set = 0; set < kSets; ++set)
      rounds_[round].campaigns_by_set[set] += other.rounds_[round].campaigns_by_set[set];
  }
}

}  // namespace wargauge
