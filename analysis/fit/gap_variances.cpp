#include "analysis/fit/gap_variances.hpp"

#include <algorithm>
#include <map>

namespace wargauge {

GapVariances::GapVariances(const GameLog& log) : learnt_(log.players.size()) {
  std::map<std::array<int, 2>, int> numbers;
  link_of_.reserve(log.matchups.size());
  for (const Matchup& one : log.matchups) {
    if (one.attacker == one.defender) {
      link_of_.push_back(-1);
      continue;
    }
    const std::array players = {std::min(one.attacker, one.defender), std::max(one.attacker, one.defender)};
    const auto [found, is_new] = numbers.emplace(players, static_cast<int>(links_.size()));
    if (is_new) links_.push_back({players});
    link_of_.push_back(found->second);
  }
}

void GapVariances::update(std::span<const double> information, double prior) {
  constexpr int kSweeps = 3;  // each call carries on from the last
  prior_ = prior;
  for (Link& link : links_) link.information = 0;
  for (std::size_t matchup = 0; matchup < link_of_.size(); ++matchup) {
    if (link_of_[matchup] >= 0) links_[link_of_[matchup]].information += information[matchup];
  }
  for (int sweep = 0; sweep < kSweeps; ++sweep) {
    for (Link& link : links_) {
      for (const std::size_t side : {0U, 1U}) {
        const double told = link.information / (1 + link.information * variance_without(link, 1 - side));
        learnt_[link.players[side]] += told - link.told[side];
        link.told[side] = told;
      }
    }
  }
}

double GapVariances::of_matchup(std::size_t matchup) const {
  if (link_of_[matchup] < 0) return 0;
  const Link& link = links_[link_of_[matchup]];
  return 1 / (link.information + 1 / (variance_without(link, 0) + variance_without(link, 1)));
}

std::vector<double> GapVariances::shares_learnt() const {
  std::vector<double> shares = learnt_;
  for (double& share : shares) share /= share + prior_;
  return shares;
}

double GapVariances::variance_without(const Link& link, std::size_t side) const {
  return 1 / (prior_ + std::max(0.0, learnt_[link.players[side]] - link.told[side]));
}

}  // namespace wargauge
