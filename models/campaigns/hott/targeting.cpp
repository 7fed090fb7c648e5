#include "models/campaigns/hott/targeting.hpp"

#include <map>

#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {
namespace {

struct Army {
  int seat;
  int morale;
  bool landless;

  std::size_t card() const {
    return card::Seat::pack(seat) | card::Morale::pack(morale) | card::Landless::pack(landless ? 1 : 0);
  }
};

std::uint64_t desire(Targeting policy, const BattleTables& battles, const Army& attacker,
                     const Army& defender) {
  if (policy == Targeting::weakest) return kMaxMorale - defender.morale;
  if (policy != Targeting::best_odds || defender.landless) return 0;
  return battles.winning_chance(
      battles.matchup(attacker.seat, attacker.morale, defender.seat, defender.morale, false));
}

}  // namespace

TargetTable make_target_table(const Config& config, const BattleTables& battles) {
  TargetTable table;
  bool alike = battles.first_matchup.empty();
  bool targeted = false;
  for (int seat = 0; seat < config.faction_count(); ++seat) {
    alike &= config.targeting_of(seat) == config.targeting_of(0);
    targeted |= config.targeting_of(seat) != Targeting::random;
    table.wealth_matters |= config.targeting_of(seat) == Targeting::richest;
  }
  if (!targeted) return table;

  std::vector<Army> armies;
  for (int seat = 0; seat < (alike ? 1 : config.faction_count()); ++seat) {
    for (int morale = battles.lowest_morale; morale < battles.lowest_morale + battles.morales; ++morale) {
      armies.insert(armies.end(), {{seat, morale, false}, {seat, morale, true}});
    }
  }
  table.card_bits = card::Landless::kMask | card::Morale::kMask | (alike ? 0 : card::Seat::kMask);
  const std::size_t stride = table.card_bits + 1;
  table.appeal.resize((armies.back().card() + 1) * stride);

  // Chances are too fine for a lane, so each attacker's become ranks.
  for (const Army& attacker : armies) {
    std::map<std::uint64_t, std::vector<std::size_t>> by_desire;
    for (const Army& defender : armies) {
      by_desire[desire(config.targeting_of(attacker.seat), battles, attacker, defender)].push_back(
          defender.card());
    }
    std::int16_t rank = 0;
    for (const auto& [amount, defenders] : by_desire) {
      for (const std::size_t defender : defenders) table.appeal[attacker.card() * stride + defender] = rank;
      ++rank;
    }
  }
  return table;
}

}  // namespace wargauge::hott
