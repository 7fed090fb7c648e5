#include "models/battle/unequal/odds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/special_functions/beta.hpp>
#include <cmath>

#include "sim/rolls.hpp"

namespace wargauge::unequal {
namespace {

// A Beta distribution, inverted through a table: one draw each, and a higher draw is never a smaller loss.
class LossShares {
 public:
  LossShares(double mean, double sd) : mean_(mean) {
    if (sd < 1.0 / kSteps) return;  // finer than the table
    const double weight = mean * (1 - mean) / (sd * sd) - 1;
    for (int step = 0; step <= kSteps; ++step)
      below_.push_back(
          boost::math::ibeta(mean * weight, (1 - mean) * weight, static_cast<double>(step) / kSteps));
    for (int part = 0; part < kSteps; ++part)
      first_step_.push_back(
          static_cast<int>(std::ranges::upper_bound(below_, static_cast<double>(part) / kSteps) -
                           below_.begin()) -
          1);
  }

  double at(double fraction) const {
    if (below_.empty()) return mean_;
    int step = first_step_[static_cast<int>(fraction * kSteps)];
    while (below_[step + 1] <= fraction) ++step;
    return (static_cast<double>(step) + (fraction - below_[step]) / (below_[step + 1] - below_[step])) /
           kSteps;
  }

 private:
  static constexpr int kSteps = 512;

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
    const bool drawn = roll_fraction(dice) < config_.draw_rate;
    const bool won = roll_fraction(dice) < winning_chance(clash);
    const double first = roll_fraction(dice);
    const double second = roll_fraction(dice);
    if (drawn) return with_harm_limited({Result::even, drawn_.at(first), drawn_.at(second)}, clash);
    return with_harm_limited(won ? Outcome{Result::won, winner_.at(first), loser_.at(second)}
                                 : Outcome{Result::lost, loser_.at(first), winner_.at(second)},
                             clash);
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
  double winning_chance(const Clash& clash) const {
    const double log_odds =
        config_.attacker_edge + clash.attacker.skill - clash.defender.skill +
        config_.strength_exponent * std::log(clash.attacker.strength() / clash.defender.strength());
    return 1 / (1 + std::exp(-log_odds));
  }

  Config config_;
  LossShares winner_;
  LossShares loser_;
  LossShares drawn_;
};

}  // namespace

std::shared_ptr<const Model> make_odds(const Config& config) { return std::make_shared<Odds>(config); }

}  // namespace wargauge::unequal
