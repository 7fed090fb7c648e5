// The models that give each outcome of a battle its chance, their parameters, and their report.
#pragma once

#include <memory>
#include <set>
#include <string>

#include "io/file_source.hpp"
#include "models/battle/outcome.hpp"
#include "sim/battle_report.hpp"
#include "sim/fields.hpp"

namespace wargauge::battle {

enum class ModelKind { attrition, table, field };

// The `battle.*` parameters.
struct Config {
  ModelKind model;
  double attacker_edge;
  double momentum;
  double general_risk;
  double general_lost_share;
  double bound_ends;
  double stronghold_risk;
  std::string table;
  std::string encoding;

  bool operator==(const Config&) const = default;
};

const Fields<Config>& fields();
std::vector<Conflict> conflicts(const Config& config);

// Without the parameters that its model ignores, so that two are equal if their battles are.
Config in_play(Config config);

// Not for the field model, whose battles are sampled: see field/sample.hpp. `table` is the file that the
// config names, which only the table model needs.
std::shared_ptr<const OutcomeModel> make_model(const Config& config, const InputFile* table);

// The attrition model, solved exactly. Elements fall one at a time:
//
// 1. With `a` and `d` AP gone from attacker and defender, the next is the defender's with chance
//    logistic(tilt + momentum * (d - a)).
// 2. It is worth 1, 2, 3 or 4 AP, and may be the general's.
// 3. An army with nothing left loses at once. Otherwise the bound may end. If it does, the stronghold may
//    fall; failing that, an army is beaten if it has lost more than the enemy and has either reached its
//    break point or lost its general.
//
// The tilt is whatever adds the attacker's edge and the gap in skill to the log-odds of an even battle.
std::shared_ptr<const OutcomeModel> make_attrition(const Config& config);

// The table model, from a CSV file such as `battle --table` writes. Weights are normalised for each pair of
// break points, and a gap in skill acts as in `with_skill`.
std::shared_ptr<const OutcomeModel> parse_outcome_table(const InputFile& file,
                                                        const std::string& encoding = "");

// table.csv, without the outcomes whose chance is under one in a billion.
Sheet outcome_sheet(Duel duel, std::vector<BreakPoints> pairs);

// Describes battles between equal players, for each pair of `break_points` that the model covers. The
// text dwells on `opening`, the pair with which a campaign starts.
BattleReport report_outcomes(const OutcomeModel& model, const std::set<int>& break_points,
                             BreakPoints opening);

}  // namespace wargauge::battle
