#include "models/campaigns/hott/battle_library.hpp"

#include <algorithm>
#include <set>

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

}  // namespace wargauge::hott
