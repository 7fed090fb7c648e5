#include "experiments/explain/causes.hpp"

#include <fmt/format.h>

#include <cmath>

#include "experiments/explain/switches.hpp"
#include "experiments/load_rules.hpp"
#include "io/text.hpp"
#include "sim/crew.hpp"

namespace wargauge {
namespace {

// Throws InputError. A script may fail only in play.
void try_out(const ExplainSetup& setup, const Rules& rules) {
  check_conflicts(setup.registry, rules);
  Trial(setup.prepare, {rules}, setup.options.seed, setup.execution.quiet()).play({kGroups});
}

std::vector<RuleSwitch> playable_switches(const ExplainSetup& setup, std::vector<std::string>& notes) {
  try_out(setup, setup.rules);
  std::vector<RuleSwitch> switches = find_switches(setup.rules);
  const std::vector<std::string> obstacles = gather(setup.execution, switches.size(), [&](std::size_t i) {
    try {
      try_out(setup, switches[i].rules);
      return std::string();
    } catch (const InputError& error) {
      return fmt::format("{} cannot be switched off by itself: {}", switches[i].rules.name,
                         split_at(error.what(), '\n').front());
    }
  });
  std::vector<RuleSwitch> playable;
  for (std::size_t i = 0; i < switches.size(); ++i) {
    if (obstacles[i].empty()) {
      playable.push_back(std::move(switches[i]));
    } else {
      notes.push_back(obstacles[i]);
    }
  }
  return playable;
}

// The rules as written come first in the trial, then each switch, then any control.
class Ranker {
 public:
  Ranker(const Trial& trial, const std::vector<RuleSwitch>& switches) : trial_(trial), switches_(switches) {}

  Ranking rank(const Quantity& quantity) const {
    Ranking ranking{quantity, quantity.in(tally(0))};
    for (std::size_t i = 0; i < switches_.size(); ++i) {
      ranking.causes.push_back({switches_[i].parameter, switches_[i].as_written});
      ranking.causes.back().change = quantity.change(tally(0), tally(1 + i));
    }
    if (trial_.variants().size() > 1 + switches_.size())
      ranking.control = quantity.change(tally(0), tally(1 + switches_.size()));
    std::ranges::stable_sort(ranking.causes, std::greater(), [](const Cause& cause) {
      return cause.change.difference ? std::abs(cause.change.difference->value) : -1;
    });
    std::vector<Change*> family;
    family.reserve(ranking.causes.size() + 1);
    for (Cause& cause : ranking.causes) family.push_back(&cause.change);
    if (ranking.control) family.push_back(&*ranking.control);
    judge(family, {});
    for (std::size_t place = 0; place < ranking.causes.size(); ++place) {
      if (quantity.less && !ends_level(tally(0)) && ends_level(tally_without(ranking.causes[place])))
        ranking.scoring.push_back(place);
    }
    ranking.holdings = trial_.variants().front().batch.shape().words.holdings;
    name_leaders(ranking);
    return ranking;
  }

 private:
  const Tally& tally(std::size_t variant) const { return trial_.variants()[variant].batch.tally(); }
  const Tally& tally_without(const Cause& cause) const {
    return std::ranges::find(trial_.variants(), cause.parameter.key, &NamedBatch::name)->batch.tally();
  }

  static bool ends_level(const Tally& tally) { return total(tally.measure(core::final_gini).numerator) == 0; }

  // What falls when a rule is off was raised by it.
  static std::optional<std::size_t> next_rule(const Ranking& ranking, Verdict when_off,
                                              std::size_t from = 0) {
    for (std::size_t place = from; place < ranking.causes.size(); ++place) {
      const Cause& cause = ranking.causes[place];
      if (!cause.parameter.assumed && std::ranges::count(ranking.scoring, place) == 0 &&
          cause.change.verdict == when_off)
        return place;
    }
    return std::nullopt;
  }

  void name_leaders(Ranking& ranking) const {
    ranking.raiser = next_rule(ranking, Verdict::lower);
    ranking.lowerer = next_rule(ranking, Verdict::higher);
    const auto second =
        ranking.raiser ? next_rule(ranking, Verdict::lower, *ranking.raiser + 1) : std::nullopt;
    if (!second) return;
    const Change lead = ranking.quantity.change(tally_without(ranking.causes[*ranking.raiser]),
                                                tally_without(ranking.causes[*second]));
    if (lead.difference->interval->low <= 0) ranking.rival = second;
  }

  const Trial& trial_;
  const std::vector<RuleSwitch>& switches_;
};

}  // namespace

bool has_rule_to_switch_off(const Rules& rules) {
  return std::ranges::any_of(find_switches(rules),
                             [](const RuleSwitch& one) { return !one.parameter.assumed; });
}

std::vector<Quantity> usual_quantities(const ExplainSetup& setup) {
  if (setup.shape.headline) return {*quantity_for(Question::harshness, setup.shape)};
  std::vector<Quantity> quantities = {*quantity_for(Question::snowball, setup.shape)};
  if (has_rule_to_switch_off(setup.rules)) quantities.push_back(*quantity_for(Question::spiral, setup.shape));
  return quantities;
}

Blame rank_causes(const ExplainSetup& setup, const std::vector<Quantity>& quantities, const Effort& effort,
                  const Trial::Progress& progress) {
  Blame blame;
  const std::vector<RuleSwitch> switches = playable_switches(setup, blame.notes);
  std::vector<Rules> variants = {setup.rules};
  variants.front().name = "as written";
  for (const RuleSwitch& one : switches) variants.push_back(one.rules);
  if (setup.control) variants.emplace_back(*setup.control).name = "the control";
  Trial trial(setup.prepare, variants, setup.options.seed, setup.execution);
  trial.play(effort, progress);
  blame.campaigns = trial.campaigns();
  for (const Quantity& quantity : quantities)
    blame.rankings.push_back(Ranker(trial, switches).rank(quantity));
  return blame;
}

}  // namespace wargauge
