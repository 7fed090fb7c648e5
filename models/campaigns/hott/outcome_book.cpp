#include "models/campaigns/hott/outcome_book.hpp"

#include <cassert>

namespace wargauge::hott {
namespace {

// All of it but its chance.
std::uint64_t outcome_key(const battle::Outcome& outcome) {
  std::uint64_t key =
      static_cast<std::uint64_t>(outcome.winner) << 1U | (outcome.stronghold_captured ? 1U : 0U);
  for (const battle::Losses& losses : {outcome.attacker, outcome.defender})
    key = ((key << 8U | losses.destroyed) << 8U | losses.lost) << 8U |
          static_cast<std::uint64_t>(losses.general);
  return key;
}

}  // namespace

std::shared_ptr<const OutcomeBook::Entry> OutcomeBook::look_up(double skill_gap, battle::BreakPoints breaks) {
  constexpr std::size_t kMostKept = 144;  // every pair of break points, between equal players
  return entries_.get({skill_gap, breaks}, kMostKept, [&] {
    battle::Duel& duel = duels_[skill_gap];
    if (!duel) duel = model_->duel(skill_gap);
    auto entry = std::make_shared<Entry>(Entry{duel(breaks)});
    entry->chances = winning_chances(entry->outcomes);
    entry->effects.reserve(entry->outcomes.size());
    for (const battle::Outcome& outcome : entry->outcomes) entry->effects.push_back(effect(outcome));
    return entry;
  });
}

Effect OutcomeBook::effect(const battle::Outcome& outcome) {
  const auto [known, is_new] = effects_.try_emplace(outcome_key(outcome));
  if (is_new) known->second = effect_of(config_, outcome);
  assert(known->second == effect_of(config_, outcome));
  return known->second;
}

}  // namespace wargauge::hott
