// What campaigns look up under the field model.
#pragma once

#include <set>

#include "models/campaigns/hott/battle_tables.hpp"

namespace wargauge::hott {

// Who may meet whom, and on what ground.
struct FieldSetup {
  // Throws InputError for an army or a terrain that the facts do not allow.
  FieldSetup(const Config& config, const field::Facts& facts);

  // A kind of province is a place in `battlefields`.
  std::uint32_t match_up(int attacker, int defender, int kind) const {
    return numbers[(kind * kMaxFactions + attacker) * kMaxFactions + defender];
  }
  // The same, over a town that the attacker first owned.
  std::uint32_t with_revolt(std::uint32_t usual) const {
    return usual + static_cast<std::uint32_t>(usual_match_ups.size());
  }
  int kinds() const { return static_cast<int>(battlefields.size()); }

  std::vector<std::optional<field::Army>> armies;  // by seat; none for any army
  std::vector<int> battlefields;                   // first `battle.terrain`, where the landless fight
  std::vector<std::vector<int>> holdings;          // provinces at the opening, by seat and then kind
  bool towns_revolt;                               // for their first owners, so that those must be remembered
  std::vector<field::MatchUp> usual_match_ups;     // each different one
  std::vector<field::MatchUp> match_ups;           // those; then, if towns revolt, each again with a revolt
  std::vector<std::uint32_t> numbers;              // of the usual match-ups
};

// Adds each army or terrain that is unknown or illegal, whichever battle model is in use.
void check_field_setup(std::vector<Conflict>& conflicts, const Config& config);

// Names the model, and says what it rests on.
std::string field_assumptions(std::uint32_t battles);

struct FieldTables {
  FieldTables(const Config& config, const BattleCache& cache);

  static int pair_of(int attacker, int defender) { return attacker * kMaxFactions + defender; }

  // With a brief sample, endings are told apart only by their class.
  int ending(std::uint32_t battle, battle::BreakPoints pair) const {
    if (!brief) return static_cast<int>(sample->ending(battle, pair));
    return std::min(brief->stops[brief->place(battle, field::kAttacker, pair.attacker)],
                    brief->stops[brief->place(battle, field::kDefender, pair.defender)]) &
           BriefSample::kClassMask;
  }
  battle::Winner winner(int ending) const { return winners_[ending]; }

  // As the players judge it, on a scale of 2^32, over all the kinds of province.
  std::uint64_t winning_chance(int attacker, int defender, battle::BreakPoints pair) const;

  std::shared_ptr<const field::Facts> facts;
  FieldSetup setup;
  std::shared_ptr<const field::Sample> sample;
  std::shared_ptr<const BriefSample> brief;  // or null
  // By the two morale values.
  std::array<std::array<battle::BreakPoints, kMaxMorale + 1>, kMaxMorale + 1> breaks{};
  // The same, from and to a packed pair (see packing.hpp); empty if each army's break point is its morale.
  std::vector<std::int16_t> packed_breaks;
  std::vector<std::int16_t> effects;  // by `ending`, then whether the defender is landless

  // By pair of seats. A win for the less skilled stands if a draw is at most `stands`; or it is fought again.
  struct Upset {
    battle::Winner winner = battle::Winner::draw;
    std::uint32_t stands = ~0U;
  };
  std::vector<Upset> upsets;  // empty if skills are equal

  // By pair of seats: kinds of province, the attacker's best first.
  std::vector<std::vector<int>> preferences;

 private:
  using Chances = std::array<double, 3>;

  void tabulate_endings(const Config& config);
  void tabulate_breaks(const Config& config);
  void weigh_skills(const Config& config);
  void gain_experience(const Config& config, const field::Sample& experience);
  double chance_on(int kind, int attacker, int defender, battle::BreakPoints pair) const;

  std::vector<battle::Winner> winners_;
  std::vector<double> skills_;
  std::map<battle::BreakPoints, std::vector<Chances>> believed_;  // by usual match-up
};

// Answers `battle` for the field model. The odds are given for each pair of the `listed` break points.
BattleReport report_field(const Config& config, const std::set<int>& listed, const BattleQuery& query);

}  // namespace wargauge::hott
