#include "models/battle/unequal/lanchester.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sim/rolls.hpp"

namespace wargauge::unequal {
namespace {

// An army in battle. Points left over from whole units make a smaller one, which falls last.
struct Line {
  double points;
  double multiplier;
  double tilt;  // for skill, which makes it deadlier but no tougher
  double left = points;

  double next_unit(double unit_points) const { return std::min(left, unit_points); }
  double loss() const { return (points - left) / points; }
};

// The chance that the attacker breaks the defender first, given all the time needed, when each has `units`
// and the attacker's blows are `tilt` times as deadly as the defender's.
double chance_in_even_battle(int units, double break_share, double tilt) {
  const int to_break = static_cast<int>(std::ceil(units * break_share));
  std::vector<double> chance(to_break + 1, 0);  // by the defender's losses, for the attacker's in hand
  chance[to_break] = 1;
  for (int own = to_break - 1; own >= 0; --own) {
    for (int other = to_break - 1; other >= 0; --other) {
      const double hits = tilt * (units - own) / (tilt * (units - own) + units - other);
      chance[other] = hits * chance[other + 1] + (1 - hits) * chance[other];
    }
  }
  return chance[0];
}

// The log-odds that are gained in an even battle of 20 units a side, for each unit of log(tilt).
double worth_of_tilt(double break_share) {
  constexpr int kUnits = 20;
  constexpr double kLogTilt = 0.1;
  const double chance = chance_in_even_battle(kUnits, break_share, std::exp(kLogTilt));
  return std::log(chance / (1 - chance)) / kLogTilt;
}

class Lanchester final : public Model {
 public:
  explicit Lanchester(const Config& config)
      : config_(config), worth_of_tilt_(worth_of_tilt(config.break_share)) {}

  Outcome fight(const Clash& clash, DiceStream& dice) const override {
    const double edge = config_.attacker_edge + clash.attacker.skill - clash.defender.skill;
    const double half_tilt = std::exp(edge / worth_of_tilt_ / 2);
    Line attacker{clash.attacker.points, clash.attacker.multiplier, half_tilt};
    Line defender{clash.defender.points, clash.defender.multiplier, 1 / half_tilt};
    for (double turn = 0;;) {
      const double attackers_fall = rate_of_falling(attacker, defender);
      const double defenders_fall = rate_of_falling(defender, attacker);
      turn -= std::log(roll_fraction(dice)) / (attackers_fall + defenders_fall);
      if (turn > config_.turns) return {Result::even, attacker.loss(), defender.loss()};
      const bool hit = roll_fraction(dice) * (attackers_fall + defenders_fall) < defenders_fall;
      Line& struck = hit ? defender : attacker;
      struck.left -= struck.next_unit(config_.unit_points);
      if (struck.loss() >= config_.break_share)
        return {hit ? Result::won : Result::lost, attacker.loss(), defender.loss()};
    }
  }

  std::string assumptions() const override {
    return fmt::format(
        "Battles use the lanchester model: {}-point units fall one at a time until an army has lost {:.0f}%, "
        "or {} turns make a "
        "draw. How fast they fall rests on no data.",
        config_.unit_points, 100 * config_.break_share, config_.turns);
  }

 private:
  // In units a turn.
  double rate_of_falling(const Line& line, const Line& enemy) const {
    return config_.lethality * enemy.tilt * enemy.left * enemy.multiplier /
           (line.next_unit(config_.unit_points) * line.multiplier);
  }

  Config config_;
  double worth_of_tilt_;
};

}  // namespace

std::shared_ptr<const Model> make_lanchester(const Config& config) {
  return std::make_shared<Lanchester>(config);
}

}  // namespace wargauge::unequal
