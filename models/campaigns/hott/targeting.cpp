#include "models/campaigns/hott/targeting.hpp"

#include <map>

#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {
namespace {

std::size_t card_of(const Rival& rival) {
  return card::Seat::pack(rival.seat) | card::Morale::pack(rival.morale) |
         card::Landless::pack(rival.landless ? 1 : 0);
}

std::uint64_t desire(Targeting policy, const Prospects& prospects, const Rival& attacker,
                     const Rival& defender) {
  if (policy == Targeting::weakest) return kMaxMorale - defender.morale;
  return policy != Targeting::best_odds || defender.landless ? 0
                                                             : prospects.winning_chance(attacker, defender);
}

}  // namespace

TargetTable make_target_table(const Config& config, const Prospects& prospects) {
  TargetTable table;
  bool alike = prospects.seats_are_alike;
  bool targeted = false;
  for (int seat = 0; seat < config.faction_count(); ++seat) {
    alike &= config.targeting_of(seat) == config.targeting_of(0);
    targeted |= config.targeting_of(seat) != Targeting::random;
    table.wealth_matters |= config.targeting_of(seat) == Targeting::richest;
  }
  if (!targeted) return table;

  std::vector<Rival> armies;
  for (int seat = 0; seat < (alike ? 1 : config.faction_count()); ++seat) {
    for (int morale = prospects.lowest_morale; morale <= prospects.highest_morale; ++morale) {
      armies.insert(armies.end(), {{seat, morale, false}, {seat, morale, true}});
    }
  }
  table.card_bits = card::Landless::kMask | card::Morale::kMask | (alike ? 0 : card::Seat::kMask);
  const std::size_t stride = table.card_bits + 1;
  table.appeal.resize((card_of(armies.back()) + 1) * stride);

  // Chances are too fine for a lane, so each attacker's become ranks.
  for (const Rival& attacker : armies) {
    std::map<std::uint64_t, std::vector<std::size_t>> by_desire;
    for (const Rival& defender : armies) {
      by_desire[desire(config.targeting_of(attacker.seat), prospects, attacker, defender)].push_back(
          card_of(defender));
    }
    std::int16_t rank = 0;
    for (const auto& [amount, defenders] : by_desire) {
      for (const std::size_t defender : defenders) table.appeal[card_of(attacker) * stride + defender] = rank;
      ++rank;
    }
  }
  return table;
}

}  // namespace wargauge::hott
