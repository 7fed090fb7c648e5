#include "models/battle/model.hpp"

#include <cmath>

#include "io/csv_reader.hpp"
#include "models/kit/blame.hpp"

namespace wargauge::battle {
namespace {

Fields<Config> declare() {
  Fields<Config> fields;
  const auto attrition = [&fields](double Config::*member, const char* key, double usual, Range valid,
                                   const char* doc) -> Parameter& {
    return fields.real(member, key, usual, valid, doc).only_with("battle.model", "attrition");
  };
  fields.choice(
      &Config::model, "battle.model",
      {{"attrition", ModelKind::attrition}, {"table", ModelKind::table}, {"field", ModelKind::field}},
      "How battles are decided: by elements falling one at a time, by your own table of outcomes, or by real "
      "armies on a board.");
  attrition(&Config::attacker_edge, "battle.attacker_edge", 0, {-3, 3},
            "Added to the attacker's log-odds in an even battle; 0.4 makes 50% about 60%.")
      .worth_trying(-0.4, 0.4, 0.2)
      .off_at(0.0)
      .is_assumed();
  attrition(&Config::momentum, "battle.momentum", 0.05, {-1, 1},
            "Added to the log-odds that a side loses the next element, for each AP that it is behind.")
      .worth_trying(0, 0.15, 0.05)
      .off_at(0.0)
      .is_assumed();
  attrition(&Config::general_risk, "battle.general_risk", 0.06, {0, 1},
            "Chance that a falling element is the general's.")
      .worth_trying(0, 0.12, 0.03)
      .off_at(0.0)
      .is_assumed();
  attrition(&Config::general_lost_share, "battle.general_lost_share", 0.25, {0, 1},
            "Share of fallen generals who are lost rather than destroyed.")
      .worth_trying(0, 1, 0.25);
  attrition(&Config::bound_ends, "battle.bound_ends", 0.7, {0, 1},
            "Chance that the bound ends, and defeat is tested, after an element falls.")
      .worth_trying(0.4, 1, 0.15);
  attrition(&Config::stronghold_risk, "battle.stronghold_risk", 0.004, {0, 1},
            "Chance that the stronghold falls at the end of a bound.")
      .worth_trying(0, 0.016, 0.004)
      .off_at(0.0)
      .is_assumed();
  fields
      .text(&Config::table, "battle.table", ValueKind::path,
            "A CSV file of outcomes, such as `battle` on the command line can write.")
      .up_to_mb(kLargestCsvMb)
      .only_with("battle.model", "table");
  fields
      .text(&Config::encoding, "encoding", ValueKind::text,
            R"(The encoding of `battle.table`, such as "windows-1252" or "utf-16"; UTF-8 if empty.)")
      .only_with("battle.model", "table");
  return fields;
}

}  // namespace

const Fields<Config>& fields() {
  static const Fields<Config> declared = declare();
  return declared;
}

std::vector<Conflict> conflicts(const Config& config) {
  if (config.model != ModelKind::table || !config.table.empty()) return {};
  return {{{"battle.model", "battle.table"}, R"(battle.model = "table" needs battle.table = "FILE.csv")"}};
}

Config in_play(Config config) {
  if (config.model == ModelKind::table)
    return {.model = config.model, .table = config.table, .encoding = config.encoding};
  config.table.clear();
  config.encoding.clear();
  return config;
}

std::shared_ptr<const OutcomeModel> make_model(const Config& config, const InputFile* table) {
  if (config.model != ModelKind::table) return make_attrition(config);
  return blaming("battle.table", [&] { return parse_outcome_table(*table, config.encoding); });
}

std::array<double, 3> winning_chances(const Outcomes& outcomes) {
  std::array<double, 3> chances{};
  for (const Outcome& outcome : outcomes) chances[static_cast<int>(outcome.winner)] += outcome.chance;
  return chances;
}

Outcomes with_skill(Outcomes outcomes, double skill_gap) {
  const auto [attacker, defender, draw] = winning_chances(outcomes);
  const double boost = std::exp(skill_gap);
  for (Outcome& outcome : outcomes) {
    if (outcome.winner == Winner::draw) continue;
    outcome.chance *= (outcome.winner == Winner::attacker ? boost : 1) *
                      ((attacker + defender) / (boost * attacker + defender));
  }
  return outcomes;
}

}  // namespace wargauge::battle
