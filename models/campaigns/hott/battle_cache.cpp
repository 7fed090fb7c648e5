#include "models/campaigns/hott/battle_cache.hpp"

#include <algorithm>
#include <limits>
#include <set>

#include "io/input_error.hpp"
#include "models/campaigns/hott/morale.hpp"
#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {
namespace {

battle::Runs sort_by_bands(const Bands& bands, const battle::Outcomes& outcomes) {
  const ClassChances chances = class_chances(bands, outcomes);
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

// Of an outcome, or of a class of them.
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

std::shared_ptr<const SolvedBattle> BattleBook::solve(battle::BreakPoints breaks) const {
  return solved_[breaks.attacker - 1][breaks.defender - 1].get([&] {
    const battle::Runs runs = classify_(duel_(breaks));
    auto solved = std::make_shared<SolvedBattle>();
    for (const std::vector<battle::Choice>& run : runs)
      std::ranges::transform(run, std::back_inserter(solved->classes), &battle::Choice::outcome);
    solved->layout = battle::lay_out_draws(runs, slice_bits_);
    return solved;
  });
}

std::shared_ptr<const battle::OutcomeModel> BattleLibrary::model(const Config& config) {
  constexpr std::size_t kMostModels = 16;
  return models_.get(battle::in_play(config.battle), kMostModels,
                     [&config] { return battle::make_model(config.battle); });
}

std::shared_ptr<const BattleBook> BattleLibrary::book(const Config& config, double skill_gap,
                                                      int slice_bits) {
  // There is room for one variant's gaps, and a quarter of what may be kept goes on others: by default,
  // enough for a sweep's combinations of all three bands.
  constexpr std::size_t kBookBytes = 500'000;
  const std::size_t spare_books = kept_bytes_ / 4 / kBookBytes;
  std::set<double> skills;
  for (const Faction& faction : config.factions) skills.insert(faction.skill);
  const Bands bands = bands_of(config);
  return books_.get({skill_gap, slice_bits, bands, battle::in_play(config.battle)},
                    skills.size() * skills.size() + spare_books, [&] {
                      return std::make_shared<BattleBook>(std::bind_front(sort_by_bands, bands),
                                                          model(config)->duel(skill_gap), slice_bits);
                    });
}

Effect effect_of(const Config& config, const battle::Outcome& outcome) {
  return pack_effect(config, outcome);
}

Bookshelf::Bookshelf(const Config& config, BattleLibrary& library)
    : config_(config), library_(library), model_(library.model(config)) {
  if (config.has_morale_formula()) return;
  for (int number = 0; number < kClasses; ++number) effects_.push_back(pack_effect(config, class_of(number)));
}

const BattleBook& Bookshelf::book(double skill_gap, int slice_bits) {
  std::shared_ptr<const BattleBook>& book = books_[{skill_gap, slice_bits}];
  if (book) return *book;
  book = config_.has_morale_formula()
             ? std::make_shared<BattleBook>(std::bind_front(&Bookshelf::sort_by_effect, this),
                                            model_->duel(skill_gap), slice_bits)
             : library_.book(config_, skill_gap, slice_bits);
  return *book;
}

// While the usual classes will do, they are kept, so that the same draws give the same battles as without the
// formula. Otherwise all outcomes with one effect make a class, since fewer classes are faster to draw.
battle::Runs Bookshelf::sort_by_effect(const battle::Outcomes& outcomes) {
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

std::int16_t Bookshelf::number_of(const Effect& effect) {
  const auto [known, is_new] = numbers_.try_emplace(effect, static_cast<std::int16_t>(effects_.size()));
  if (is_new) effects_.push_back(effect);
  if (effects_.size() > std::numeric_limits<std::int16_t>::max())
    throw InputError(
        "formulas.morale_change gives over 32,767 different endings to a battle, which is the limit");
  return known->second;
}

}  // namespace wargauge::hott
