// Who may meet whom under the field model, and on what ground.
#pragma once

#include "models/battle/field/sample.hpp"
#include "models/campaigns/hott/config.hpp"

namespace wargauge::hott {

struct Muster {
  // Throws InputError for an army or a terrain that the facts do not allow.
  Muster(const Config& config, const field::Facts& facts);

  // A kind of province is a place in `battlefields`.
  std::uint32_t match_up(int attacker, int defender, int kind) const {
    return numbers[(kind * kMaxFactions + attacker) * kMaxFactions + defender];
  }
  int kinds() const { return static_cast<int>(battlefields.size()); }

  std::vector<std::optional<field::Army>> armies;  // by seat; none for any army
  std::vector<int> battlefields;                   // first `battle.terrain`, where the landless fight
  std::vector<std::vector<int>> holdings;          // provinces at the start, by seat and then kind
  std::vector<field::MatchUp> match_ups;           // each different one
  std::vector<std::uint32_t> numbers;              // of match-ups
};

// Adds each army or terrain that is unknown or illegal, whichever battle model is in use.
void check_muster(std::vector<Conflict>& conflicts, const Config& config);

}  // namespace wargauge::hott
