#include "sim/round_profile.hpp"

#include <algorithm>
#include <bitset>

namespace wargauge {
namespace {

template <class T>
void grow(std::vector<T>& items, std::size_t size) {
  if (items.size() < size) items.resize(size);
}

void merge(Moments& into, const Moments& other) {
  into.sum += other.sum;
  into.squares += other.squares;
}

void merge(Distribution& into, const Distribution& other) {
  grow(into.players_at, other.players_at.size());
  for (std::size_t amount = 0; amount < other.players_at.size(); ++amount) {
    into.players_at[amount] += other.players_at[amount];
  }
  merge(into.totals, other.totals);
}

void record(Distribution& into, const History& history, int round, Row PlayerRound::*row, int lane) {
  std::uint64_t total = 0;
  for (int player = 0; player < history.players(); ++player) {
    const auto amount = static_cast<std::size_t>((history.at(round, player).*row)[lane]);
    grow(into.players_at, amount + 1);
    ++into.players_at[amount];
    total += amount;
  }
  merge(into.totals, {total, total * total});
}

}  // namespace

void RoundProfile::add(const History& history, int lanes) {
  for (int lane = 0; lane < lanes; ++lane) {
    grow(rounds_, history.rounds[lane]);
    std::bitset<kMaxPlayers> ever_out;
    std::uint64_t out_so_far = 0;
    for (int round = 0; round < history.rounds[lane]; ++round) {
      RoundCounts& counts = rounds_[round];
      ++counts.campaigns;
      record(counts.condition, history, round, &PlayerRound::condition, lane);
      record(counts.holdings, history, round, &PlayerRound::holdings, lane);
      for (int player = 0; player < history.players(); ++player) {
        if (history.at(round, player).out[lane] == 0 || ever_out[player]) continue;
        ever_out[player] = true;
        merge(counts.out_gain, {1, 2 * out_so_far + 1});  // (n + 1)^2 - n^2
        ++out_so_far;
      }
    }
  }
}

void RoundProfile::add(const RoundProfile& other) {
  grow(rounds_, other.rounds_.size());
  for (std::size_t round = 0; round < other.rounds_.size(); ++round) {
    rounds_[round].campaigns += other.rounds_[round].campaigns;
    merge(rounds_[round].condition, other.rounds_[round].condition);
    merge(rounds_[round].holdings, other.rounds_[round].holdings);
    merge(rounds_[round].out_gain, other.rounds_[round].out_gain);
  }
}

}  // namespace wargauge
