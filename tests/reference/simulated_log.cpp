#include "tests/reference/simulated_log.hpp"

#include <fmt/format.h>

#include <array>
#include <boost/random/discrete_distribution.hpp>
#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <cmath>
#include <numeric>
#include <random>

namespace wargauge::reference {

SimulatedLog::SimulatedLog(int players, int games, unsigned seed, double spread)
    : skills(players), csv("attacker,defender,winner,attacker_strength,defender_strength\n") {
  std::mt19937 random(seed);
  for (double& skill : skills) skill = spread * boost::random::normal_distribution<>()(random);
  const double mean = std::accumulate(skills.begin(), skills.end(), 0.0) / players;
  for (double& skill : skills) skill -= mean;

  const auto from = [&random](int low, int high) {
    return boost::random::uniform_int_distribution<>(low, high)(random);
  };
  constexpr std::array kWinners = {"attacker", "defender", "draw"};
  for (int game = 0; game < games; ++game) {
    const int attacker = game % players;
    const int defender = (attacker + from(1, players - 1)) % players;
    const double own = 250 * from(3, 5);
    const double other = 250 * from(3, 5);
    // Davidson's own form: win, lose and draw as p : q : nu sqrt(pq).
    const double p = std::exp(skills[attacker] + kEdge) * std::pow(own, kStrength);
    const double q = std::exp(skills[defender]) * std::pow(other, kStrength);
    const int result =
        boost::random::discrete_distribution<>({p, q, std::exp(kDraw) * std::sqrt(p * q)})(random);
    csv += fmt::format("p{:05},p{:05},{},{},{}\n", attacker, defender, kWinners[result], own, other);
  }
}

}  // namespace wargauge::reference
