#include "models/campaigns/hott/battle_tables.hpp"

#include <algorithm>
#include <cassert>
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

battle::LossKinds damages_by(const Bands& bands) {
  battle::LossKinds damages{kDamages};
  for (std::uint8_t gone = 0; gone <= battle::kArmyPoints; ++gone) {
    for (int general = 0; general < 3; ++general)
      damages.of[gone][general] = damage_number(bands, {gone, 0, static_cast<battle::General>(general)});
  }
  return damages;
}

}  // namespace

Effect effect_of(const Config& config, const battle::Outcome& outcome) {
  return pack_effect(config, outcome);
}

Effect effect_of(const Config& config, Forfeit forfeit) { return pack_effect(config, forfeit); }

// Each side's report depends only on the ending and its own damage, so few need working out.
Effects effects_by_class(const Config& config) {
  constexpr int kPerEnding = kDamages * kDamages;
  Effects effects(kClasses);
  for (int first = 0; first < kClasses; first += kPerEnding) {
    std::array<Effect, kDamages> if_both_have;
    for (int damage = 0; damage < kDamages; ++damage)
      if_both_have[damage] = pack_effect(config, class_of(first + damage * kDamages + damage));
    for (int damages = 0; damages < kPerEnding; ++damages) {
      for (const int landless : {0, 1}) {
        effects[first + damages][landless] = static_cast<std::uint16_t>(
            (if_both_have[damages / kDamages][landless] & effect::Attacker::kMask) |
            (if_both_have[damages % kDamages][landless] & effect::Defender::kMask));
      }
      assert(effects[first + damages] == pack_effect(config, class_of(first + damages)));
    }
  }
  return effects;
}

BattleSolver::BattleSolver(const Config& config, const BattleCache& cache)
    : config_(config), cache_(cache), model_(cache.model(config)), damages_(damages_by(bands_of(config))) {
  if (!config.has_morale_formula()) effects_ = effects_by_class(config);
}

std::shared_ptr<const BattlesAtGap> BattleSolver::at_gap(double skill_gap, Fineness fineness) {
  std::shared_ptr<const BattlesAtGap>& battles = gaps_[{skill_gap, fineness}];
  if (battles) return battles;
  battles = config_.has_morale_formula() ? std::make_shared<BattlesAtGap>(config_, skill_gap, fineness)
                                         : cache_.battles_at(config_, skill_gap, fineness);
  return battles;
}

void BattleSolver::solve(const BattlesAtGap& battles, std::vector<battle::BreakPoints> pairs) {
  const std::scoped_lock lock(battles.mutex_);
  std::erase_if(pairs, [&battles](battle::BreakPoints breaks) { return battles.slot(breaks) != nullptr; });
  if (pairs.empty()) return;
  if (battles.chain && !config_.has_morale_formula()) {
    battle::sum_classes(
        *battles.chain, damages_, pairs,
        [&](battle::BreakPoints breaks, const battle::Runs& runs) { keep(battles, breaks, runs); });
    return;
  }
  for (const battle::BreakPoints breaks : pairs) {
    const battle::Outcomes outcomes =
        battles.chain ? battle::outcomes_of(*battles.chain, breaks) : model_->duel(battles.skill_gap)(breaks);
    keep(
        battles, breaks,
        config_.has_morale_formula() ? sort_by_effect(outcomes) : sort_by_bands(bands_of(config_), outcomes));
  }
}

void BattleSolver::keep(const BattlesAtGap& battles, battle::BreakPoints breaks, const battle::Runs& runs) {
  classes_.resize(runs[0].size() + runs[1].size() + runs[2].size());
  auto next = classes_.begin();
  for (const std::vector<battle::Choice>& run : runs)
    next = std::ranges::transform(run, next, &battle::Choice::outcome).out;
  std::list<Classes>& lists = battles.class_lists_;
  const auto known = std::ranges::find(lists, classes_);

  auto solved = std::make_unique<SolvedBattle>();
  solved->classes = known != lists.end() ? &*known : &lists.emplace_front(classes_);
  solved->layout =
      planner_.lay_out(runs, battles.fineness.slice_bits, battles.fineness.rough ? &solved->rough : nullptr);
  battles.slot(breaks) = std::move(solved);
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
