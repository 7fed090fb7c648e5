#include "models/campaigns/hott/field/tables.hpp"

#include "io/input_error.hpp"
#include "models/battle/field/report/report.hpp"
#include "models/battle/model.hpp"
#include "models/campaigns/hott/morale.hpp"

namespace wargauge::hott {
namespace {

// The players' battles, taken all together.
class Pooled final : public battle::OutcomeModel {
 public:
  explicit Pooled(std::shared_ptr<const field::Sample> sample) : sample_(std::move(sample)) {}

  battle::Duel duel(double skill_gap) const override {
    return [sample = sample_, skill_gap](battle::BreakPoints breaks) {
      return battle::with_skill(sample->outcomes(breaks), skill_gap);
    };
  }

  std::string assumptions() const override { return field_assumptions(sample_->size()); }

 private:
  std::shared_ptr<const field::Sample> sample_;
};

// The players' own, if they have several; or else every list, with any other that they use.
std::vector<field::Army> armies_to_show(const field::Facts& facts, const FieldSetup& setup) {
  std::vector<field::Army> own;
  const auto add = [&own](const field::Army& army) {
    if (std::ranges::count(own, army) == 0) own.push_back(army);
  };
  for (const std::optional<field::Army>& army : setup.armies) {
    if (army) add(*army);
  }
  if (own.size() < 2 || std::ranges::count(setup.armies, std::optional<field::Army>()) > 0)
    std::ranges::for_each(facts.armies, add);
  return own;
}

// Those that some province has.
std::vector<int> grounds_to_show(const FieldSetup& setup) {
  std::vector<int> grounds;
  for (int kind = 0; kind < setup.kinds(); ++kind) {
    if (std::ranges::any_of(setup.holdings, [kind](const std::vector<int>& held) { return held[kind] > 0; }))
      grounds.push_back(setup.battlefields[kind]);
  }
  return grounds.empty() ? setup.battlefields : grounds;
}

field::MatchUp match_up_for(const field::Facts& facts, const FieldSetup& setup, const BattleQuery& query) {
  field::MatchUp match_up = setup.match_ups[field::match_up_of(query.battle, setup.match_ups.size())];
  Mistakes mistakes;
  if (!query.attacker.empty())
    mistakes.attempt("--attacker", [&] { match_up.attacker = field::read_army(facts, query.attacker); });
  if (!query.defender.empty())
    mistakes.attempt("--defender", [&] { match_up.defender = field::read_army(facts, query.defender); });
  mistakes.throw_if_any();
  return match_up;
}

}  // namespace

BattleReport report_field(const Config& config, const std::set<int>& listed, const BattleQuery& query) {
  const BattleCache cache(query.sampling);
  const std::shared_ptr<const field::Facts> facts = cache.facts(config);
  const field::Rulebook rules(*facts, config.field.house, config.field.bounds);
  const FieldSetup setup(config, *facts);
  const battle::BreakPoints opening = break_points(config, config.morale_start, config.morale_start);
  constexpr std::array kSubjects = {"", "narrate", "worth", "house"};  // by BattleQuery::Topic
  const std::string subject =
      query.subject.empty() ? kSubjects[static_cast<int>(query.topic)] : query.subject;
  if (subject == "narrate")
    return {field::tell_story(
        rules, match_up_for(*facts, setup, query),
        query.breaks.empty() ? opening : battle::BreakPoints{query.breaks[0], query.breaks[1]},
        {query.sampling.seed, query.battle})};
  if (subject == "worth") return field::report_worth(*facts, config.field, opening, query.sampling);
  if (subject == "house") return field::report_house_rules(*facts, config.field, opening, query.sampling);

  BattleReport report =
      battle::report_outcomes(Pooled(cache.sample(config, setup.usual_match_ups)), listed, opening);
  const BattleReport matrix =
      field::report_match_ups(rules, armies_to_show(*facts, setup), grounds_to_show(setup),
                              config.field.samples, opening, query.sampling);
  report.text += '\n' + matrix.text;
  report.sheets.push_back(matrix.sheets.front());
  report.hint =
      "--narrate tells one battle on a board, --worth says what each troop type is worth, and --house what "
      "each house rule does.";
  return report;
}

}  // namespace wargauge::hott
