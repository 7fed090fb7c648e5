#include <algorithm>
#include <cmath>

#include "sim/scores.hpp"

namespace wargauge {
namespace {

void score_conditions(const History& history, int lane, int brittle, Scores& scores) {
  for (int player = 0; player < history.players(); ++player) {
    bool follows_loss = false;
    for (int round = 0; round < history.rounds[lane]; ++round) {
      const auto result = static_cast<Result>(history.at(round, player).result[lane]);
      if (result == Result::idle) continue;
      if (const double condition = history.condition(round, player, lane); !std::isnan(condition)) {
        scores.observe(core::brittle_rate, lane, condition <= brittle ? 1 : 0);
        if (follows_loss) scores.observe(core::condition_after_loss, lane, condition);
      }
      follows_loss = result == Result::lost;
    }
  }
}

// How far a player is above the mean, times the number of players.
double surplus(const History& history, int round, int player, int lane) {
  double sum = 0;
  for (int other = 0; other < history.players(); ++other)
    sum += history.holdings(round, player, lane) - history.holdings(round, other, lane);
  return sum;
}

// If anyone ends below 0, inequality is measured from there.
void score_holdings(const History& history, int lane, Scores& scores) {
  const int last = history.rounds[lane] - 1;
  double floor = 0;
  for (int player = 0; player < history.players(); ++player)
    floor = std::min(floor, history.holdings(last, player, lane));
  for (int player = 0; player < history.players(); ++player) {
    const double held = history.holdings(last, player, lane);
    scores.observe_seat(player, seat::final_holdings, lane, held);
    if (exceeds(0, surplus(history, last / 2, player, lane)))
      scores.observe(core::comeback_rate, lane, exceeds(0, surplus(history, last, player, lane)) ? 0 : 1);
    double gaps = 0;
    for (int other = 0; other < player; ++other) gaps += std::abs(held - history.holdings(last, other, lane));
    scores.observe(core::final_gini, lane, gaps, history.players() * (held - floor));
  }
}

}  // namespace

void score_exact_amounts(const History& history, const Thresholds& thresholds, Scores& scores) {
  for (int lane = 0; lane < kBlock; ++lane) {
    score_conditions(history, lane, thresholds.brittle, scores);
    score_holdings(history, lane, scores);
  }
}

}  // namespace wargauge
