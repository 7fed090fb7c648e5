#include "models/campaigns/hott/tables.hpp"

namespace wargauge::hott {
namespace {

Prospects prospects_of(const BattleTables& battles) {
  return {battles.lowest_morale, battles.lowest_morale + battles.morales - 1, battles.first_matchup.empty(),
          [&battles](const Rival& attacker, const Rival& defender) {
            return battles.winning_chance(
                battles.matchup(attacker.seat, attacker.morale, defender.seat, defender.morale, false));
          }};
}

Prospects prospects_of(const Config& config, const FieldTables& field) {
  const bool alike = field.upsets.empty() && std::ssize(field.muster.match_ups) == field.muster.kinds();
  return {config.morale_min, config.morale_max, alike,
          [&field](const Rival& attacker, const Rival& defender) {
            // Where all are alike the first seat stands for each, and it never meets itself.
            const int other = attacker.seat == defender.seat ? attacker.seat ^ 1 : defender.seat;
            return field.winning_chance(attacker.seat, other, field.breaks[attacker.morale][defender.morale]);
          }};
}

}  // namespace

Tables::Tables(const Config& config, Libraries& libraries) {
  if (config.in_the_field()) {
    targets = make_target_table(config, prospects_of(config, field.emplace(config, libraries.sampled)));
  } else {
    model = libraries.solved.model(config);
    battles = make_battle_tables(config, libraries.solved);
    targets = make_target_table(config, prospects_of(battles));
  }
}

}  // namespace wargauge::hott
