#include "models/campaigns/hott/tables.hpp"

#include <map>

#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {
namespace {

struct Rival {
  int seat;
  int morale;
  bool landless;
};

// What the battle model says of those who may meet.
struct Prospects {
  int lowest_morale;
  int highest_morale;
  bool seats_are_alike;
  std::function<std::uint64_t(const Rival& attacker, const Rival& defender)> winning_chance;
};

std::size_t card_of(const Rival& rival) {
  return card::Seat::pack(rival.seat) | card::Morale::pack(rival.morale) |
         card::Landless::pack(rival.landless ? 1 : 0);
}

void rank_odds(const Config& config, const Prospects& prospects, TargetTable& table) {
  const bool alike = prospects.seats_are_alike;
  std::vector<Rival> armies;
  for (int seat = 0; seat < (alike ? 1 : config.faction_count()); ++seat) {
    for (int morale = prospects.lowest_morale; morale <= prospects.highest_morale; ++morale) {
      armies.insert(armies.end(), {{seat, morale, false}, {seat, morale, true}});
    }
  }
  table.card_bits = card::Landless::kMask | card::Morale::kMask | (alike ? 0 : card::Seat::kMask);
  const std::size_t stride = table.card_bits + 1;
  table.odds.resize((card_of(armies.back()) + 1) * stride);

  // Chances are too fine for a lane, so each attacker's become ranks.
  for (const Rival& attacker : armies) {
    std::map<std::uint64_t, std::vector<std::size_t>> by_chance;
    for (const Rival& defender : armies)
      by_chance[defender.landless ? 0 : prospects.winning_chance(attacker, defender)].push_back(
          card_of(defender));
    std::int16_t rank = 0;
    for (const auto& [chance, defenders] : by_chance) {
      for (const std::size_t defender : defenders) table.odds[card_of(attacker) * stride + defender] = rank;
      ++rank;
    }
  }
}

TargetTable make_target_table(const Config& config, const Prospects& prospects) {
  const Strategies& strategies = config.strategies;
  const auto all_go_only_by = [&strategies](Targeting policy) {
    return !strategies.anyone([policy](const Choices& chosen) {
      return chosen.targeting != policy || chosen.ties != Targeting::random;
    });
  };
  TargetTable table{
      all_go_only_by(Targeting::random), all_go_only_by(Targeting::best_odds),
      strategies.anyone_goes_by(Targeting::richest) || strategies.anyone_goes_by(Targeting::poorest)};
  if (strategies.anyone_goes_by(Targeting::best_odds)) rank_odds(config, prospects, table);
  return table;
}

Prospects prospects_of(const BattleTables& battles) {
  return {battles.lowest_morale, battles.lowest_morale + battles.morales - 1, battles.first_matchup.empty(),
          [&battles](const Rival& attacker, const Rival& defender) {
            return battles.winning_chance(
                battles.matchup(attacker.seat, attacker.morale, defender.seat, defender.morale, false));
          }};
}

Prospects prospects_of(const Config& config, const FieldTables& field) {
  const bool alike = field.upsets.empty() && std::ssize(field.setup.usual_match_ups) == field.setup.kinds();
  return {config.morale_min, config.morale_max, alike,
          [&field](const Rival& attacker, const Rival& defender) {
            // Where all are alike the first seat stands for each, and it never meets itself.
            const int other = attacker.seat == defender.seat ? attacker.seat ^ 1 : defender.seat;
            return field.winning_chance(attacker.seat, other, field.breaks[attacker.morale][defender.morale]);
          }};
}

}  // namespace

Tables::Tables(const Config& config, const BattleCache& cache) {
  if (config.in_the_field()) {
    targets = make_target_table(config, prospects_of(config, field.emplace(config, cache)));
  } else {
    model = cache.model(config);
    battles = make_battle_tables(config, cache);
    targets = make_target_table(config, prospects_of(battles));
  }
  if (config.may_forfeit())
    forfeits = {effect_of(config, Forfeit{battle::Winner::attacker}),
                effect_of(config, Forfeit{battle::Winner::defender})};
}

}  // namespace wargauge::hott
