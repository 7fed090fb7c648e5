#include "models/battle/unequal/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "models/battle/unequal/config.hpp"
#include "models/memo.hpp"
#include "sim/rolls.hpp"

namespace wargauge::unequal {
namespace {

// A Beta distribution, inverted through a table: one draw each, and a higher draw is never a smaller loss.
class LossShares {
 public:
  LossShares(double mean, double sd) : mean_(mean) {
    if (sd < 1.0 / kSteps) return;  // finer than the table
    below_ = *chances_below(mean, sd);
    first_step_.resize(kSteps);
    for (int part = 0, step = 0; part < kSteps; ++part) {
      while (below_[step + 1] <= static_cast<double>(part) / kSteps) ++step;
      first_step_[part] = step;
    }
  }

  double at(double fraction) const {
    if (below_.empty()) return mean_;
    int step = first_step_[static_cast<int>(fraction * kSteps)];
    // One step is usually enough, and this takes it without a branch.
    step += static_cast<int>(below_[step + 1] <= fraction);
    while (below_[step + 1] <= fraction) ++step;
    return (static_cast<double>(step) + (fraction - below_[step]) / (below_[step + 1] - below_[step])) /
           kSteps;
  }

 private:
  static constexpr int kSteps = 512;

  // They are most of the cost of preparing rules, above all in WebAssembly, and few variants differ in them.
  static std::shared_ptr<const std::vector<double>> chances_below(double mean, double sd) {
    constexpr std::size_t kMostKept = 64;
    static Memo<std::pair<double, double>, std::vector<double>> kept;
    return kept.get({mean, sd}, kMostKept, [&] {
      const double weight = mean * (1 - mean) / (sd * sd) - 1;
      const auto chances = std::make_shared<std::vector<double>>();
      for (int step = 0; step <= kSteps; ++step)
        chances->push_back(
            boost::math::ibeta(mean * weight, (1 - mean) * weight, static_cast<double>(step) / kSteps));
      return chances;
    });
  }

  double mean_;
  std::vector<double> below_;    // the chance of a share under each step
  std::vector<int> first_step_;  // where to start looking, for each equal part of the draws
};

class Odds final : public Model {
 public:
  explicit Odds(const Config& config)
      : config_(config),
        winner_(config.winner_loss, config.loss_sd),
        loser_(config.loser_loss, config.loss_sd),
        drawn_((config.winner_loss + config.loser_loss) / 2, config.loss_sd) {}

  Outcome fight(const Clash& clash, DiceStream& dice) const override {
    return with_losses(roll_result(clash, dice), clash, dice);
  }

  Outcome fight_for_result(const Clash& clash, DiceStream& dice) const override {
    const Result result = roll_result(clash, dice);
    if (result == Result::even) return with_losses(result, clash, dice);
    for (int army = 0; army < 2; ++army) dice();  // those of the losses
    return {result};
  }

  std::string assumptions() const override {
    return fmt::format(
        "Battles use the odds model: twice the strength wins {:.0f}% of those decided, and in an even battle "
        "the winner loses "
        "about {:.0f}% and the loser {:.0f}%. The default losses follow Warmachine tournament games; what "
        "strength is worth "
        "rests on no data.",
        100 / (1 + std::pow(0.5, config_.strength_exponent)), 100 * config_.winner_loss,
        100 * config_.loser_loss);
  }

 private:
  Result roll_result(const Clash& clash, DiceStream& dice) const {
    static constexpr std::array kDecided = {Result::lost, Result::won};
    const bool drawn = roll_fraction(dice) < config_.draw_rate;
    const bool won = roll_fraction(dice) < winning_chance(clash);
    return drawn ? Result::even : kDecided[static_cast<int>(won)];
  }

  Outcome with_losses(Result result, const Clash& clash, DiceStream& dice) const {
    const double first = roll_fraction(dice);
    const double second = roll_fraction(dice);
    if (result == Result::even)
      return with_harm_limited({result, drawn_.at(first), drawn_.at(second)}, clash);
    const std::array losses = {&loser_, &winner_};
    const int won = static_cast<int>(result == Result::won);
    return with_harm_limited({result, losses[won]->at(first), losses[1 - won]->at(second)}, clash);
  }

  double winning_chance(const Clash& clash) const {
    double log_odds = config_.attacker_edge + clash.attacker.skill - clash.defender.skill;
    if (clash.attacker.strength() != clash.defender.strength())
      log_odds += config_.strength_exponent * std::log(clash.attacker.strength() / clash.defender.strength());
    return 1 / (1 + std::exp(-log_odds));
  }

  Config config_;
  LossShares winner_;
  LossShares loser_;
  LossShares drawn_;
};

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

Outcome with_harm_limited(Outcome outcome, const Clash& clash) {
  outcome.attacker_loss *= std::min(1.0, clash.defender.strength() / clash.attacker.points);
  outcome.defender_loss *= std::min(1.0, clash.attacker.strength() / clash.defender.points);
  return outcome;
}

Outcome Model::fight_as_equals(const Clash& clash, DiceStream& dice) const {
  Clash even = clash;
  even.attacker.multiplier = even.defender.multiplier = 1;
  even.attacker.points = even.defender.points = (clash.attacker.points + clash.defender.points) / 2;
  return with_harm_limited(fight(even, dice), clash);
}

// The two ends are taken a little way in, since a narrow spread never comes near 0 or 1.
std::vector<double> loss_quantiles(double mean, double sd, int steps) {
  constexpr double kWayIn = 0.1;
  const LossShares shares(mean, sd);
  std::vector<double> quantiles(steps + 1);
  for (int step = 0; step <= steps; ++step)
    quantiles[step] = shares.at(std::clamp<double>(step, kWayIn, steps - kWayIn) / steps);
  return quantiles;
}

std::shared_ptr<const Model> make_odds(const Config& config) { return std::make_shared<Odds>(config); }

std::shared_ptr<const Model> make_lanchester(const Config& config) {
  return std::make_shared<Lanchester>(config);
}

}  // namespace wargauge::unequal
