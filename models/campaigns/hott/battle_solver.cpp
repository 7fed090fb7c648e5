#include "models/campaigns/hott/battle_tables.hpp"

#include <algorithm>
#include <limits>

#include "io/input_error.hpp"
#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {
namespace {

// Which of battle::Runs holds its outcomes.
int run_of(battle::Winner winner) { return std::array{0, 2, 1}[static_cast<int>(winner)]; }

battle::Runs sort_by_bands(const Bands& bands, const battle::Outcomes& outcomes) {
  std::array<double, kClasses> chances{};
  for (const battle::Outcome& outcome : outcomes) chances[class_number(bands, outcome)] += outcome.chance;
  battle::Runs runs;
  for (std::int16_t number = 0; number < kClasses; ++number) {
    if (chances[number] > 0) runs[run_of(class_of(number).winner)].push_back({number, chances[number]});
  }
  return runs;
}

int report_of(const Aftermath& after) {
  const int change = std::clamp(after.morale_change(), -kMaxMorale, kMaxMorale);
  return report::Morale::pack(change + kMaxMorale) |
         report::Fate::pack(static_cast<int>(after.result) + after.provinces);
}

// Of an outcome, a class of them, or a forfeit.
template <class Ending>
Effect pack_effect(const Config& config, const Ending& ending) {
  const auto against = [&](bool landless) {
    return static_cast<std::uint16_t>(
        effect::of(report_of(aftermath(config, ending, Role::attacker, landless)),
                   report_of(aftermath(config, ending, Role::defender, landless))));
  };
  return {against(false), against(true)};
}

}  // namespace

Effect effect_of(const Config& config, const battle::Outcome& outcome) {
  return pack_effect(config, outcome);
}

Effect effect_of(const Config& config, Forfeit forfeit) { return pack_effect(config, forfeit); }

BattleSolver::BattleSolver(const Config& config, const BattleCache& cache)
    : config_(config), cache_(cache), model_(cache.model(config)) {
  if (config.has_morale_formula()) return;
  for (int number = 0; number < kClasses; ++number) effects_.push_back(pack_effect(config, class_of(number)));
}

const BattlesAtGap& BattleSolver::at_gap(double skill_gap, int slice_bits) {
  std::shared_ptr<const BattlesAtGap>& battles = gaps_[{skill_gap, slice_bits}];
  if (battles) return *battles;
  battles = config_.has_morale_formula()
                ? std::make_shared<BattlesAtGap>(config_, *model_, skill_gap, slice_bits)
                : cache_.battles_at(config_, skill_gap, slice_bits);
  return *battles;
}

std::shared_ptr<const SolvedBattle> BattleSolver::solve(const BattlesAtGap& battles,
                                                        battle::BreakPoints breaks) {
  return battles.solved[breaks.attacker - 1][breaks.defender - 1].get([&] {
    const battle::Outcomes outcomes =
        battles.duel ? battles.duel(breaks) : model_->duel(battles.skill_gap)(breaks);
    const battle::Runs runs =
        config_.has_morale_formula() ? sort_by_effect(outcomes) : sort_by_bands(bands_of(config_), outcomes);
    auto solved = std::make_shared<SolvedBattle>();
    for (const std::vector<battle::Choice>& run : runs)
      std::ranges::transform(run, std::back_inserter(solved->classes), &battle::Choice::outcome);
    solved->layout = battle::lay_out_draws(runs, battles.slice_bits);
    return solved;
  });
}

// While the usual classes will do, they are kept, so that the same draws give the same battles as without the
// formula. Otherwise all outcomes with one effect make a class, since fewer classes are faster to draw.
battle::Runs BattleSolver::sort_by_effect(const battle::Outcomes& outcomes) {
  std::map<std::pair<int, Effect>, double> usual;
  std::map<std::pair<int, Effect>, double> merged;
  for (const battle::Outcome& outcome : outcomes)
    usual[{class_number(bands_of(config_), outcome), effect_of(config_, outcome)}] += outcome.chance;
  const bool looks_closer = std::ranges::adjacent_find(usual, {}, [](const auto& entry) {
                              return entry.first.first;
                            }) != usual.end();

  battle::Runs runs;
  for (const auto& [key, chance] : usual) {
    const int run = run_of(class_of(key.first).winner);
    if (looks_closer) {
      merged[{run, key.second}] += chance;
    } else {
      runs[run].push_back({number_of(key.second), chance});
    }
  }
  for (const auto& [key, chance] : merged) runs[key.first].push_back({number_of(key.second), chance});
  return runs;
}

std::int16_t BattleSolver::number_of(const Effect& effect) {
  const auto [known, is_new] = numbers_.try_emplace(effect, static_cast<std::int16_t>(effects_.size()));
  if (is_new) effects_.push_back(effect);
  if (effects_.size() > std::numeric_limits<std::int16_t>::max())
    throw InputError(
        Mistake{{},
                "formulas.morale_change gives over 32,767 different endings to a battle, which is the limit",
                kMoraleFormula});
  return known->second;
}

}  // namespace wargauge::hott
