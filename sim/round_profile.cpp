#include "sim/round_profile.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>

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
  for (const auto& [amount, players] : other.players_at_other) into.players_at_other[amount] += players;
  into.is_unknown = into.is_unknown || other.is_unknown;
  into.totals.add(other.totals);
}

// So that there are few to keep: quarters stay as they are up to kMaxAmount, and the rest keep three digits.
double coarsened(double amount) {
  if (std::abs(amount) <= kMaxAmount && 4 * amount == std::round(4 * amount)) return amount;
  const double scale = std::pow(10.0, 2 - std::floor(std::log10(std::abs(amount))));
  return std::round(amount * scale) / scale;
}

template <double (History::*kAmount)(int, int, int) const>
void record(Distribution& into, const History& history, int round, int lane) {
  double total = 0;
  bool is_plain = true;
  for (int player = 0; player < history.players(); ++player) {
    const double amount = (history.*kAmount)(round, player, lane);
    total += amount;
    if (!history.is_exact() || is_plain_amount(amount)) {
      const auto whole = static_cast<int>(amount);
      grow(into.players_at, whole + 1);
      ++into.players_at[whole];
    } else if (std::isnan(amount)) {
      into.is_unknown = true;
      return;
    } else {
      ++into.players_at_other[coarsened(amount)];
      is_plain = false;
    }
  }
  if (is_plain) {
    const auto whole = static_cast<std::uint64_t>(total);
    return record(into.totals, whole, whole * whole, lane);
  }
  into.totals.real_sum += total;
  into.totals.real_squares += total * total;
}

}  // namespace

void Moments::add(const Moments& other) {
  sum += other.sum;
  squares += other.squares;
  real_sum += other.real_sum;
  real_squares += other.real_squares;
  for (int set = 0; set < kSets; ++set) by_set[set] += other.by_set[set];
}

std::map<double, std::uint32_t> Distribution::all() const {
  std::map<double, std::uint32_t> players = players_at_other;
  for (std::size_t amount = 0; amount < players_at.size(); ++amount) {
    if (players_at[amount] > 0) players[static_cast<double>(amount)] += players_at[amount];
  }
  return players;
}

void RoundProfile::add(const History& history, int lanes) {
  for (int lane = 0; lane < lanes; ++lane) {
    grow(rounds_, history.rounds[lane]);
    record<&History::holdings>(final_holdings_, history, history.rounds[lane] - 1, lane);
    std::bitset<kMaxPlayers> ever_out;
    std::uint64_t out_so_far = 0;
    for (int round = 0; round < history.rounds[lane]; ++round) {
      RoundCounts& counts = rounds_[round];
      ++counts.campaigns;
      ++counts.campaigns_by_set[lane % kSets];
      record<&History::condition>(counts.condition, history, round, lane);
      record<&History::holdings>(counts.holdings, history, round, lane);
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
