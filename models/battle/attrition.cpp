#include "models/battle/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <utility>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::battle {
namespace {

// The chance that a falling element is worth 1, 2, 3 or 4 AP.
constexpr std::array<double, 4> kElementSizes = {0.15, 0.65, 0.05, 0.15};
constexpr BreakPoints kEvenBattle = {kArmyPoints / 2, kArmyPoints / 2};

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

// Whether a fallen general was lost or destroyed has no effect on the battle, so it is settled at the end.
struct Side {
  int gone = 0;  // AP
  int general_down = 0;
};

// Losses only grow, so one pass in order of AP gone carries every chance to the battle's end.
class Chain {
 public:
  Chain(const Config& config, double tilt, BreakPoints breaks) : config_(config), breaks_(breaks) {
    for (int lead = -kArmyPoints; lead <= kArmyPoints; ++lead) {
      const double log_odds = tilt + config.momentum * lead;
      next_to_fall_[lead + kArmyPoints] = {logistic(-log_odds), logistic(log_odds)};
    }
  }

  Outcomes solve() && {
    constexpr std::size_t kUsualCount = 8192;
    outcomes_.reserve(kUsualCount);
    element_falls({}, {}, 1);
    for (int attacker_gone = 0; attacker_gone <= kArmyPoints; ++attacker_gone) {
      for (int defender_gone = 0; defender_gone <= kArmyPoints; ++defender_gone) {
        for (int generals = 0; generals < 4; ++generals) {
          after_a_fall({attacker_gone, generals / 2}, {defender_gone, generals % 2});
        }
      }
    }
    return std::move(outcomes_);
  }

 private:
  double& reached(Side attacker, Side defender) {
    return reached_[attacker.gone][defender.gone][2 * attacker.general_down + defender.general_down];
  }

  static bool beaten(Side own, int break_point, Side enemy) {
    return own.gone > enemy.gone && (own.gone >= break_point || own.general_down != 0);
  }

  void after_a_fall(Side attacker, Side defender) {
    const double chance = reached(attacker, defender);
    if (chance == 0) return;
    if (attacker.gone == kArmyPoints) return end(Winner::defender, attacker, defender, false, chance);
    if (defender.gone == kArmyPoints) return end(Winner::attacker, attacker, defender, false, chance);

    const double bound_ended = chance * config_.bound_ends;
    const double tested = bound_ended * (1 - config_.stronghold_risk);
    double goes_on = chance * (1 - config_.bound_ends);
    end(Winner::attacker, attacker, defender, true, bound_ended * config_.stronghold_risk);
    if (beaten(attacker, breaks_.attacker, defender)) {
      end(Winner::defender, attacker, defender, false, tested);
    } else if (beaten(defender, breaks_.defender, attacker)) {
      end(Winner::attacker, attacker, defender, false, tested);
    } else {
      goes_on += tested;
    }
    element_falls(attacker, defender, goes_on);
  }

  void element_falls(Side attacker, Side defender, double chance) {
    const auto [attackers, defenders] = next_to_fall_[defender.gone - attacker.gone + kArmyPoints];
    const auto spread = [this](Side side, double share, const auto& place_of) {
      const double risk = side.general_down != 0 ? 1 : config_.general_risk;
      for (const double size_chance : kElementSizes) {
        side.gone = std::min(side.gone + 1, kArmyPoints);
        place_of(Side{side.gone, 0}) += share * size_chance * (1 - risk);
        place_of(Side{side.gone, 1}) += share * size_chance * risk;
      }
    };
    spread(attacker, chance * attackers, [&](Side next) -> double& { return reached(next, defender); });
    spread(defender, chance * defenders, [&](Side next) -> double& { return reached(attacker, next); });
  }

  // In the order of General: safe, lost, destroyed.
  std::array<double, 3> general_chances(Side side) const {
    if (side.general_down == 0) return {1, 0, 0};
    return {0, config_.general_lost_share, 1 - config_.general_lost_share};
  }

  void end(Winner winner, Side attacker, Side defender, bool captured, double chance) {
    const std::array<double, 3> attacker_generals = general_chances(attacker);
    const std::array<double, 3> defender_generals = general_chances(defender);
    for (int first = attacker.general_down; first <= 2 * attacker.general_down; ++first) {
      for (int second = defender.general_down; second <= 2 * defender.general_down; ++second) {
        const double share = chance * attacker_generals[first] * defender_generals[second];
        if (share == 0) continue;
        // Filled in place: copying a struct just built from single bytes stalls the processor.
        Outcome& outcome = outcomes_.emplace_back();
        outcome.winner = winner;
        outcome.attacker = {static_cast<std::uint8_t>(attacker.gone), 0, static_cast<General>(first)};
        outcome.defender = {static_cast<std::uint8_t>(defender.gone), 0, static_cast<General>(second)};
        outcome.stronghold_captured = captured;
        outcome.chance = share;
      }
    }
  }

  const Config& config_;
  BreakPoints breaks_;
  std::array<std::pair<double, double>, 2 * kArmyPoints + 1> next_to_fall_;  // by the attacker's lead in AP
  std::array<std::array<std::array<double, 4>, kArmyPoints + 1>, kArmyPoints + 1> reached_{};
  Outcomes outcomes_;
};

double even_log_odds(const Config& config, double tilt) {
  const std::array<double, 3> chances = winning_chances(Chain(config, tilt, kEvenBattle).solve());
  return std::log(chances[0] / chances[1]);
}

double tilt_for(const Config& config, double shift) {
  if (shift == 0) return 0;
  constexpr double kSteepest = 16;
  const double level = even_log_odds(config, 0);
  const auto miss = [&](double tilt) { return even_log_odds(config, tilt) - level - shift; };
  double limit = std::copysign(0.5, shift);
  while (std::isfinite(level) && std::abs(limit) <= kSteepest && miss(limit) * shift < 0) limit *= 2;
  if (!std::isfinite(level) || std::abs(limit) > kSteepest) {
    throw InputError(
        fmt::format("the attrition model cannot move an attacker's log-odds by {}{} (battle.attacker_edge "
                    "plus the gap in "
                    "skill): strongholds fall too often, whoever is winning. Narrow the gap, or lower "
                    "battle.stronghold_risk",
                    shift > 0 ? "+" : "", to_digits(shift, 4)));
  }
  std::uintmax_t steps = 100;
  const auto close_enough = [](double low, double high) { return high - low < 1e-11; };
  const auto [low, high] = boost::math::tools::toms748_solve(miss, std::min(0.0, limit), std::max(0.0, limit),
                                                             close_enough, steps);
  return (low + high) / 2;
}

class Attrition final : public OutcomeModel {
 public:
  explicit Attrition(Config config) : config_(std::move(config)) {}

  Duel duel(double skill_gap) const override {
    return [config = config_, tilt = tilt_for(config_, config_.attacker_edge + skill_gap)](
               BreakPoints breaks) { return Chain(config, tilt, breaks).solve(); };
  }

  std::string assumptions() const override {
    return "Battles come from the attrition model, which is an assumption. Its default casualties and "
           "generals' "
           "deaths roughly follow a few tournaments' scores; what a low break point does to the odds rests "
           "on no "
           "data.";
  }

 private:
  Config config_;
};

}  // namespace

std::shared_ptr<const OutcomeModel> make_attrition(const Config& config) {
  return std::make_shared<Attrition>(config);
}

}  // namespace wargauge::battle
