#include "experiments/explain/causes.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <set>

#include "experiments/explain/shortlist.hpp"
#include "experiments/explain/switches.hpp"
#include "experiments/load_rules.hpp"
#include "io/text.hpp"
#include "sim/crew.hpp"

namespace wargauge {
namespace {

// Throws InputError. A script may fail only in play.
void try_out(const ExplainSetup& setup, const Rules& rules, std::uint64_t campaigns) {
  check_conflicts(setup.registry, rules);
  Trial(setup.prepare, {rules}, setup.options.seed, setup.execution.quiet())
      .play({std::min<std::uint64_t>(campaigns, kGroups)});
}

std::vector<RuleSwitch> playable_switches(const ExplainSetup& setup, std::uint64_t campaigns,
                                          std::vector<std::string>& notes) {
  try_out(setup, setup.rules, campaigns);
  std::vector<RuleSwitch> switches = find_switches(setup.rules);
  const std::vector<std::string> obstacles = gather(setup.execution, switches.size(), [&](std::size_t i) {
    try {
      try_out(setup, switches[i].rules, campaigns);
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

// A variant's sums at the end of each heat that it played in.
using Tallies = std::vector<Tally>;

// Plays the rules as written, each switch and any control, on the same luck.
class SwitchPlayer {
 public:
  SwitchPlayer(const ExplainSetup& setup, const std::vector<RuleSwitch>& switches)
      : switches_(switches),
        trial_(setup.prepare, variants_of(setup, switches), setup.options.seed, setup.execution) {}

  void play(const Effort& effort, const Trial::Progress& progress) {
    trial_.play(effort, progress);
    for (const auto& [name, batch] : trial_.variants()) tallies_[name].push_back(batch.tally());
  }

  // Of the switches that are left. With 0, the rules as written and the control play on alone.
  void keep_likeliest(const std::vector<Quantity>& quantities, std::size_t count) {
    std::vector<std::string> names;
    std::vector<Suspect> suspects;
    for (const RuleSwitch& one : switches_) {
      if (without(one).size() < as_written().size()) continue;
      names.push_back(one.rules.name);
      Suspect& suspect = suspects.emplace_back(Suspect{one.parameter.assumed});
      for (const Quantity& quantity : quantities)
        suspect.changes.push_back(quantity.change(as_written().back(), without(one).back()).difference);
    }
    std::set<std::string> kept = {kAsWritten, kTheControl};
    for (const std::size_t place : likeliest_to_matter(suspects, count)) kept.insert(names[place]);
    trial_.keep_only([&kept](const std::string& name) { return kept.contains(name); });
  }

  const std::vector<RuleSwitch>& switches() const { return switches_; }
  const Trial& trial() const { return trial_; }
  const Tallies& as_written() const { return tallies_.at(kAsWritten); }
  const Tallies& without(const auto& rule) const { return tallies_.at(rule.parameter.key); }
  const Tally* control() const {
    return tallies_.contains(kTheControl) ? &tallies_.at(kTheControl).back() : nullptr;
  }

 private:
  static constexpr const char* kAsWritten = "as written";
  static constexpr const char* kTheControl = "the control";

  static std::vector<Rules> variants_of(const ExplainSetup& setup, const std::vector<RuleSwitch>& switches) {
    std::vector<Rules> variants = {setup.rules};
    variants.reserve(switches.size() + 2);
    variants.front().name = kAsWritten;
    for (const RuleSwitch& one : switches) variants.push_back(one.rules);
    if (setup.control) variants.emplace_back(*setup.control).name = kTheControl;
    return variants;
  }

  const std::vector<RuleSwitch>& switches_;
  Trial trial_;
  std::map<std::string, Tallies> tallies_;
};

class Ranker {
 public:
  Ranker(const SwitchPlayer& played, std::size_t heats) : played_(played), heats_(heats) {}

  Ranking rank(const Quantity& quantity) const {
    const Tally& as_written = played_.as_written().back();
    Ranking ranking{quantity, quantity.in(as_written)};
    ranking.causes.reserve(played_.switches().size());
    for (const RuleSwitch& one : played_.switches()) {
      const Tallies& without = played_.without(one);
      ranking.causes.push_back(
          {one.parameter, one.as_written, change_between(quantity, played_.as_written(), without)});
      ranking.campaigns_by_key[one.parameter.key] = without.back().campaigns();
    }
    if (played_.control() != nullptr) ranking.control = quantity.change(as_written, *played_.control());
    std::ranges::stable_sort(ranking.causes, std::greater(), [](const Cause& cause) {
      return cause.change.difference ? std::abs(cause.change.difference->value) : -1;
    });
    std::vector<Change*> family;
    family.reserve(ranking.causes.size() + 1);
    for (Cause& cause : ranking.causes) family.push_back(&cause.change);
    if (ranking.control) family.push_back(&*ranking.control);
    judge(family, {});
    // Or luck would put rules that had few campaigns above those with a clear effect.
    if (heats_ > 1)
      std::ranges::stable_sort(ranking.causes, std::greater(),
                               [](const Cause& cause) { return cause.change.moved(); });
    for (std::size_t place = 0; place < ranking.causes.size(); ++place) {
      if (quantity.less && !ends_level(as_written) &&
          ends_level(played_.without(ranking.causes[place]).back()))
        ranking.scoring.push_back(place);
    }
    ranking.holdings = played_.trial().variants().front().batch.shape().words.holdings;
    name_leaders(ranking);
    return ranking;
  }

 private:
  // In the campaigns that both have played.
  Change change_between(const Quantity& quantity, const Tallies& before, const Tallies& after) const {
    const std::size_t last = std::min(before.size(), after.size()) - 1;
    Change change = quantity.change(before[last], after[last]);
    allow_for_heats(change, heats_);
    return change;
  }

  static bool ends_level(const Tally& tally) { return total(tally.measure(core::final_gini).numerator) == 0; }

  static bool can_be_blamed(const Ranking& ranking, std::size_t place) {
    return !ranking.causes[place].parameter.assumed && std::ranges::count(ranking.scoring, place) == 0;
  }

  // What falls when a rule is off was raised by it.
  static std::optional<std::size_t> next_rule(const Ranking& ranking, Verdict when_off,
                                              std::size_t from = 0) {
    for (std::size_t place = from; place < ranking.causes.size(); ++place) {
      if (can_be_blamed(ranking, place) && ranking.causes[place].change.verdict == when_off) return place;
    }
    return std::nullopt;
  }

  // Of the rules that had fewer campaigns than the leader, those whose intervals reach as far as its effect.
  static int count_in_doubt(const Ranking& ranking, std::optional<std::size_t> leader) {
    if (!leader) return 0;
    const Cause& first = ranking.causes[*leader];
    const double effect = first.change.difference->value;
    int count = 0;
    for (std::size_t place = 0; place < ranking.causes.size(); ++place) {
      const Cause& cause = ranking.causes[place];
      if (!can_be_blamed(ranking, place) || ranking.campaigns_of(cause) >= ranking.campaigns_of(first) ||
          !cause.change.p_value)
        continue;
      const Interval& interval = *cause.change.difference->interval;
      if (place != ranking.rival && (effect < 0 ? interval.low <= effect : interval.high >= effect)) ++count;
    }
    return count;
  }

  void name_leaders(Ranking& ranking) const {
    ranking.raiser = next_rule(ranking, Verdict::lower);
    ranking.lowerer = next_rule(ranking, Verdict::higher);
    if (const auto second =
            ranking.raiser ? next_rule(ranking, Verdict::lower, *ranking.raiser + 1) : std::nullopt) {
      const Change lead = change_between(ranking.quantity, played_.without(ranking.causes[*ranking.raiser]),
                                         played_.without(ranking.causes[*second]));
      if (!lead.p_value || lead.difference->interval->low <= 0) ranking.rival = second;
    }
    ranking.may_raise_as_much = count_in_doubt(ranking, ranking.raiser);
    ranking.may_lower_as_much = count_in_doubt(ranking, ranking.lowerer);
  }

  const SwitchPlayer& played_;
  std::size_t heats_;
};

Blame blame_for(const SwitchPlayer& played, const std::vector<Quantity>& quantities, std::size_t heats,
                std::vector<std::string> notes) {
  Blame blame{played.trial().campaigns(), {}, std::move(notes), heats > 1};
  blame.rankings.reserve(quantities.size());
  for (const Quantity& quantity : quantities) blame.rankings.push_back(Ranker(played, heats).rank(quantity));
  return blame;
}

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
  std::vector<std::string> notes;
  const std::vector<RuleSwitch> switches =
      playable_switches(setup, effort.precision ? kGroups : effort.campaigns, notes);
  SwitchPlayer player(setup, switches);
  player.play(effort, progress);
  return blame_for(player, quantities, 1, std::move(notes));
}

// A run plays 5 times `campaigns`, or 10 with a control. The rules as written and the bad night take 5, or 8.
Blame shortlist_causes(const ExplainSetup& setup, const std::vector<Quantity>& quantities,
                       std::uint64_t campaigns) {
  const double budget = (setup.control ? 9 : 3.5) * static_cast<double>(campaigns);
  std::vector<std::string> notes;
  const std::vector<RuleSwitch> switches = playable_switches(setup, campaigns, notes);
  const std::vector<Heat> heats = plan_heats(switches.size(), campaigns, budget);
  SwitchPlayer player(setup, switches);
  for (const Heat& heat : heats) {
    if (heat != heats.front()) player.keep_likeliest(quantities, heat.rules);
    player.play({heat.campaigns}, {});
  }
  if (heats.back().campaigns < campaigns) {
    player.keep_likeliest(quantities, 0);
    player.play({campaigns}, {});
  }
  return blame_for(player, quantities, heats.size(), std::move(notes));
}

}  // namespace wargauge
