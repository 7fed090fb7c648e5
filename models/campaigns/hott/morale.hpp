// The rules that depend only on small whole numbers. They become tables before play, and the diary
// itemises from them.
#pragma once

#include <array>
#include <boost/container/static_vector.hpp>
#include <string_view>

#include "models/battle/outcome.hpp"
#include "models/campaigns/hott/config.hpp"
#include "sim/history.hpp"

namespace wargauge::hott {

enum class Band { none, light, heavy, crushing };

// Where each band begins, in AP.
struct Bands {
  int light_from, heavy_from, crushing_from;
  BandsCount count;

  bool operator==(const Bands&) const = default;
};

Bands bands_of(const Config& config);

struct Damage {
  Band band = Band::none;
  battle::General general = battle::General::safe;
};

// All that the morale rules ask about a battle. Outcomes that agree on it form a class.
struct OutcomeClass {
  battle::Winner winner = battle::Winner::draw;
  Damage attacker;
  Damage defender;
  bool stronghold_captured = false;
};

// Class numbers do not depend on the rules, so variants that share a draw and a match-up share its class.
constexpr int kDamages = 4 * 3;
constexpr int kClasses = 3 * 2 * kDamages * kDamages;

int damage_number(const Bands& bands, const battle::Losses& losses);
int class_number(const Bands& bands, const battle::Outcome& outcome);
OutcomeClass class_of(int number);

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

// A game that the loser missed. Nobody pays for casualties, even where an untouched army would.
struct Forfeit {
  battle::Winner winner;
};

Aftermath aftermath(const Config& config, Forfeit forfeit, Role role, bool defender_landless);

// Before morale is brought within its limits.
int winter_gain(const Config& config, int provinces, int morale);

}  // namespace wargauge::hott
