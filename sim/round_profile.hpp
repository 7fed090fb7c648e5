#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <tuple>
#include <vector>

#include "sim/history.hpp"
#include "sim/measures.hpp"
#include "sim/sampling.hpp"

namespace wargauge {

// Sums of one number per campaign, and of its square.
struct Moments {
  std::uint64_t sum = 0;
  std::uint64_t squares = 0;
  std::array<std::uint64_t, kSets> by_set{};  // parts of the sum
  double real_sum = 0;                        // of numbers that are not plain, which the sums above leave out
  double real_squares = 0;

  void add(const Moments& other);

  bool operator==(const Moments&) const = default;
};

// Condition or holdings in one round.
struct Distribution {
  std::vector<std::uint32_t> players_at;                  // by amount
  Moments totals;                                         // of each campaign's total over its players
  std::map<double, std::uint32_t> players_at_other = {};  // amounts that are not plain, which may be rounded
  bool is_unknown = false;                                // in some campaign

  // Every amount with its number of players, the least first.
  std::map<double, std::uint32_t> all() const;

  bool operator==(const Distribution&) const = default;
};

inline auto members_of(Distribution& one) {
  return std::tie(one.players_at, one.totals, one.players_at_other, one.is_unknown);
}

struct RoundCounts {
  std::uint64_t campaigns = 0;  // that reached this round
  std::array<std::uint64_t, kSets> campaigns_by_set{};
  Distribution condition;
  Distribution holdings;
  Moments out_gain;  // what this round adds to the moments of "players ever out so far"

  bool operator==(const RoundCounts&) const = default;
};

inline auto members_of(RoundCounts& one) {
  return std::tie(one.campaigns, one.campaigns_by_set, one.condition, one.holdings, one.out_gain);
}

// How campaigns stand round by round. Distributions need a scattered write for every player and round, so
// they come from the first kProfiledCampaigns only.
class RoundProfile {
 public:
  void add(const History& history, int lanes);
  void add(const RoundProfile& other);

  const std::vector<RoundCounts>& rounds() const { return rounds_; }

  const std::vector<std::uint32_t>& final_holdings() const { return final_holdings_.players_at; }

  const Distribution& final_distribution() const { return final_holdings_; }

  bool operator==(const RoundProfile&) const = default;
  friend auto members_of(RoundProfile& one) { return std::tie(one.final_holdings_, one.rounds_); }

 private:
  Distribution final_holdings_;
  std::vector<RoundCounts> rounds_;
};

}  // namespace wargauge
