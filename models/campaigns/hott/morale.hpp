// The rules that depend only on small whole numbers. They become tables before play, and the diary
// itemises from them.
#pragma once

#include <boost/container/static_vector.hpp>
#include <string_view>

#include "models/campaigns/hott/outcome_class.hpp"
#include "sim/history.hpp"

namespace wargauge::hott {

enum class Role { attacker, defender };

battle::BreakPoints break_points(const Config& config, int attacker_morale, int defender_morale);

struct MoraleLoss {
  std::string_view reason;
  int change = 0;
};

// One each for casualties, the general, the stronghold and being beaten.
using MoraleLosses = boost::container::static_vector<MoraleLoss, 4>;

// What a battle does to one side.
struct Aftermath {
  Result result = Result::even;
  int provinces = 0;    // gained, or given up
  MoraleLosses losses;  // as the rules list them
  int scaled_loss = 0;  // their total after `morale.loss_scale`
  int victory = 0;

  std::optional<int> by_formula;  // which replaces those

  int morale_change() const { return by_formula.value_or(scaled_loss + victory); }
};

// By the built-in rules, which ask only about the outcome's class.
Aftermath aftermath(const Config& config, const OutcomeClass& outcome, Role role, bool defender_landless);

// With any formula as well.
Aftermath aftermath(const Config& config, const battle::Outcome& outcome, Role role, bool defender_landless);

// Before morale is brought within its limits.
int winter_gain(const Config& config, int provinces, int morale);

}  // namespace wargauge::hott
