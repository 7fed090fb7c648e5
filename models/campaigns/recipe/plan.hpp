// A recipe as column programs, one for each step of play.
#pragma once

#include "models/campaigns/recipe/odds.hpp"
#include "models/campaigns/recipe/translator.hpp"

namespace wargauge::recipe {

using columns::Program;

constexpr double kCertain = 100;  // the most that an edge counts for, in log-odds

// A rule that is switched on, or a measure; or with no part, the holding of tracks within limits that have
// moved.
struct Act {
  const Part* part;
  Program program;
  std::optional<Program> count_repeats = {};  // none if it is played once
};

// The programs of one battle, in order.
struct BattlePlan {
  Program fight;  // it leaves scores and results, or else what the odds or the lanchester model need
  Odds odds;
  Program toss_coin;  // to settle a draw that may not stand
  Program count;
  Program count_upsets;
  Program count_forfeits;
};

struct Plan {
  // Any mistakes in the formulas are left in `conflicts`. The recipe must outlive it.
  Plan(const Recipe& recipe, const std::optional<std::vector<std::string>>& features, bool is_to_be_played);

  bool uses(const std::string& name) const { return used.contains(name); }

  columns::Layout layout;
  State state;

  Program set_length;
  std::optional<Program> roll_length_again;  // where it is too short; it stops short if it is so nowhere
  Program set_up;
  std::optional<Program> take_up;  // the position, once the rules at `start` are played; none at the opening
  std::array<std::vector<Act>, kPhases.size()> phases;
  Program read_condition;
  Program rank;
  std::optional<Program> call_roll;  // none if nobody sits a round out
  std::optional<Program> prefer;     // none if every target is as good as another
  BattlePlan battle;
  std::optional<Program> capture;  // none if whoever attacks and wins takes the land
  Program close_round;             // finds who is out; it stops short unless some campaign is done
  Program finish;                  // of the campaigns that are ending
  Program read_holdings;
  Column condition, holdings;  // where they are left once read, which may be a track

  bool can_go_out = false;
  bool rolls_at_start = false;  // for any track
  std::optional<int> length;    // before any play-off, if it is the same in every campaign and has a limit
  std::vector<MeasureKind> measure_kinds;
  std::vector<Blame> blames;
  std::vector<Conflict> conflicts;
  std::set<std::string> used;
  std::set<std::string> cautions;
};

// Conflicts with the campaign's length, if that is known, are left with the translator.
Program plan_position(Translator& translator, std::optional<int> length);

// It comes last, since it keeps up only what some formula reads. Its losses take a while to tabulate, so a
// plan that is only being checked goes without.
BattlePlan plan_battle(Translator& translator, bool is_to_be_played);

}  // namespace wargauge::recipe
