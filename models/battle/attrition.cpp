#include "models/battle/attrition_chain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/math/tools/toms748_solve.hpp>
#include <cmath>
#include <utility>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::battle {
namespace {

constexpr BreakPoints kEvenBattle = {kArmyPoints / 2, kArmyPoints / 2};

double logistic(double log_odds) { return 1 / (1 + std::exp(-log_odds)); }

double even_log_odds(const Config& config, double tilt) {
  const std::array<double, 3> chances = winning_chances(Chain(config, tilt), kEvenBattle);
  return std::log(chances[0] / chances[1]);
}

double tilt_for(const Config& config, double shift) {
  if (shift == 0) return 0;
  constexpr double kSteepest = 16;
  const double level = even_log_odds(config, 0);
  const auto miss = [&](double tilt) { return even_log_odds(config, tilt) - level - shift; };
  double limit = std::copysign(0.5, shift);
  double at_limit = 0;
  while (std::isfinite(level) && std::abs(limit) <= kSteepest) {
    at_limit = miss(limit);
    if (at_limit * shift >= 0 || std::isnan(at_limit)) break;
    limit *= 2;
  }
  if (!std::isfinite(level) || std::abs(limit) > kSteepest) {
    throw InputError(
        fmt::format("the attrition model cannot move an attacker's log-odds by {}{} (battle.attacker_edge "
                    "plus the gap in skill): strongholds fall too often, whoever is winning. Narrow the gap, "
                    "or lower battle.stronghold_risk",
                    shift > 0 ? "+" : "", to_digits(shift, 4)));
  }
  std::uintmax_t steps = 98;
  const auto close_enough = [](double low, double high) { return high - low < 1e-11; };
  using boost::math::tools::toms748_solve;
  const auto [low, high] = limit > 0 ? toms748_solve(miss, 0.0, limit, -shift, at_limit, close_enough, steps)
                                     : toms748_solve(miss, limit, 0.0, at_limit, -shift, close_enough, steps);
  return (low + high) / 2;
}

class Attrition final : public OutcomeModel {
 public:
  explicit Attrition(Config config) : config_(std::move(config)) {}

  Duel duel(double skill_gap) const override {
    return [chain = chain_for(config_, skill_gap)](BreakPoints breaks) { return outcomes_of(chain, breaks); };
  }

  std::string assumptions() const override {
    return "Battles come from the attrition model, which is an assumption. Its default casualties and "
           "generals' deaths roughly follow a few tournaments' scores; what a low break point does to the "
           "odds rests on no data.";
  }

 private:
  Config config_;
};

}  // namespace

Chain::Chain(const Config& config, double tilt)
    : general_risk(config.general_risk),
      general_lost_share(config.general_lost_share),
      bound_ends(config.bound_ends),
      stronghold_risk(config.stronghold_risk) {
  for (int lead = -kArmyPoints; lead <= kArmyPoints; ++lead) {
    const double log_odds = tilt + config.momentum * lead;
    next_to_fall[lead + kArmyPoints] = {logistic(-log_odds), logistic(log_odds)};
  }
}

Chain chain_for(const Config& config, double skill_gap) {
  return {config, tilt_for(config, config.attacker_edge + skill_gap)};
}

std::shared_ptr<const OutcomeModel> make_attrition(const Config& config) {
  return std::make_shared<Attrition>(config);
}

}  // namespace wargauge::battle
