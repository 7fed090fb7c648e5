// Skills that are not those of the tables: a stand-in's, or one that is in doubt and drawn for each campaign.
// They change only who wins, as in battle::with_skill.
#pragma once

#include <vector>

#include "models/campaigns/hott/config.hpp"

namespace wargauge::hott {

// The same bits on every machine, as std::exp need not give. It is good to ten digits between -40 and 40.
double portable_exp(double power);

// Each skill is kept as e to its power.
class SkillShifts {
 public:
  static bool are_needed(const Config& config);

  explicit SkillShifts(const Config& config);

  void draw_errors(const Block& block);
  void seat_stand_ins(const BlockRoll& roll);

  double of(int seat, int lane) const { return at_table_[seat][lane]; }

  // What multiplies the odds of the attacker's win against the defender's: beyond the written skills; and
  // with them.
  double boost(int attacker, int defender, int lane) const { return of(attacker, lane) / of(defender, lane); }
  double whole_boost(int attacker, int defender, int lane) const {
    return boost(attacker, defender, lane) * written_[attacker] / written_[defender];
  }

 private:
  const Config& config_;
  std::vector<double> written_;          // by seat
  std::vector<double> stand_ins_;        // over that; empty if they are no different
  std::vector<RowOf<double>> errors_;    // by seat, likewise
  std::vector<RowOf<double>> at_table_;  // of whoever plays for the seat this season
};

}  // namespace wargauge::hott
