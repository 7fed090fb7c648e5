// Each rule switched off in turn, on the same luck.
#pragma once

#include <map>

#include "analysis/quantity.hpp"
#include "experiments/explain/bad_night.hpp"
#include "experiments/explain/setup.hpp"

namespace wargauge {

struct Cause {
  Parameter parameter;     // one that every player has is keyed "player.*.KEY", and is off for all at once
  std::string as_written;  // its value, in brief
  Change change;           // from the rules as written to those with it off
};

struct Ranking {
  Quantity quantity;
  std::optional<Estimate> as_written;
  std::optional<Change> control;
  std::vector<Cause> causes;  // the largest effect first; after a shortlist, clear ones before the rest

  // Of the rules, and not assumptions, that matter: the one that most raises it, and the one that most lowers
  // it. They are places among the causes.
  std::optional<std::size_t> raiser;
  std::optional<std::size_t> lowerer;
  std::optional<std::size_t> rival;  // the next raiser, if luck could have put it second

  // The places of those without which everyone ends level. They are no cause of what a lead is worth.
  std::vector<std::size_t> scoring = {};
  std::string holdings = {};  // what they end level in

  // How many rules left a shortlist before the raiser, and the lowerer, and yet may do as much.
  int may_raise_as_much = 0;
  int may_lower_as_much = 0;

  // That each change comes from.
  std::map<std::string, std::uint64_t> campaigns_by_key = {};
  std::uint64_t campaigns_of(const Cause& cause) const { return campaigns_by_key.at(cause.parameter.key); }
};

struct Blame {
  std::uint64_t campaigns = 0;  // of the rules as written, and any control
  std::vector<Ranking> rankings;
  std::vector<std::string> notes;  // of rules that cannot be switched off
  bool is_shortlisted = false;     // so that some rules had fewer campaigns
};

bool has_rule_to_switch_off(const Rules& rules);

// The system's own question, if it has one; or else those of spirals and snowballing.
std::vector<Quantity> usual_quantities(const ExplainSetup& setup);

Blame rank_causes(const ExplainSetup& setup, const std::vector<Quantity>& quantities, const Effort& effort,
                  const Trial::Progress& progress = {});

// The same, but only the rules that may matter most get most of the campaigns. With the bad night, it plays
// under twice as many as a run of five times `campaigns` does.
Blame shortlist_causes(const ExplainSetup& setup, const std::vector<Quantity>& quantities,
                       std::uint64_t campaigns);

// docs/reference/commands.md describes the columns.
std::string explain_csv(const Shape& shape, const BadNight& night, const Blame& blame, CsvStyle style);

}  // namespace wargauge

#if __has_include("released/causes.hpp")  // see compat/README.md
#include "released/causes.hpp"
#endif
