// What one lost battle costs a player, and how much of that the rules add.
#pragma once

#include "analysis/comparison.hpp"
#include "experiments/explain/followed.hpp"
#include "experiments/explain/setup.hpp"

namespace wargauge {

struct Price {
  Change change;                  // from a first battle won to one lost
  std::optional<Change> control;  // the same, in the control
  std::optional<Change> carried;  // from the control's difference to that of the rules
  int rounds_later = 0;           // of a condition or holdings

  // Carry-over by any route: what the battle's own round does not account for. `carried` is the part that
  // comes through the odds.
  std::optional<Change> lasting = {};

  // To be worth showing. Few campaigns may last so long.
  bool has_enough_cases() const { return rounds_later <= 1 || change.difference->groups >= kSets; }
};

struct BadNight {
  int seat = 0;
  std::uint64_t campaigns = 0;
  double forced_share = 0;  // of them; at 0, there are no prices
  bool lengths_vary = false;
  std::vector<Price> outcomes;
  std::vector<Price> condition;  // round by round, while there are cases
  std::vector<Price> holdings;
  bool is_loose = false;             // some forcing was
  bool has_telling_control = false;  // it plays differently, and may yet leave some carry-over

  const Price& price_of(Followed::Outcome outcome) const { return outcomes[outcome - 1]; }
  const Price& price_of_winning() const { return outcomes.back(); }
};

// A seat from 0, for a player's name or number from 1. Throws InputError.
int find_player(const Shape& shape, std::string_view given);

BadNight price_bad_night(const ExplainSetup& setup, int seat, const Effort& effort,
                         const Trial::Progress& progress = {});

}  // namespace wargauge
