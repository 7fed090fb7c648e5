// Logs of games between players whose true skills are known.
#pragma once

#include <string>
#include <vector>

namespace wargauge::reference {

struct SimulatedLog {
  static constexpr double kEdge = 0.3;
  static constexpr double kDraw = -1;
  static constexpr double kStrength = 2;

  // Skills have a standard deviation of `spread`, and opponents meet at random.
  SimulatedLog(int players, int games, unsigned seed, double spread = 1);

  std::vector<double> skills;  // with a mean of 0, in order of name
  std::string csv;
};

}  // namespace wargauge::reference
