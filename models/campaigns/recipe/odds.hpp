// Lane code for the odds model of models/battle/unequal, and for counting results.
//
// Each side of a battle has a draw, and works out the same battle from the exclusive-or of the two: the
// attacker's win lies lowest, and then a draw. The lower half of a side's own draw gives its casualties.
#pragma once

#include "models/campaigns/recipe/state.hpp"
#include "models/columns/machine.hpp"

namespace wargauge::recipe {

struct Odds {
  static constexpr int kLossBits = 9;               // of a draw, which pick its step in the table of losses
  static constexpr int kFineBits = 16 - kLossBits;  // which pick a notch of that step

  // The odds against the attacker are the defender's `tilt`, times the ratio of strengths `factors` times
  // over.
  Column strength;
  Column tilt;
  int factors = 0;
  double draw_rate = 0;
  bool is_decided = false;  // by scores, so that only the casualties are left

  // For a loss, a draw and a win in turn: the share in the first notch of each step, and its rise with each
  // notch. Empty if no formula reads casualties.
  std::vector<std::array<double, 2>> losses = {};
};

// By the machine's last draws. It writes `result` and `casualties`.
void fight_by_odds(columns::Machine& machine, const State& state, const Odds& odds);

// Writes `won` and `lost`, and scores the attackers' wins and the draws.
void count_results(columns::Machine& machine, const State& state);

}  // namespace wargauge::recipe
