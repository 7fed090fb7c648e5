// Battles in the field, and assaults.
#include <fmt/format.h>

#include <cmath>

#include "io/text.hpp"
#include "models/battle/unequal/report.hpp"
#include "models/campaigns/warmaster/rules.hpp"
#include "models/campaigns/warmaster/system.hpp"

namespace wargauge::warmaster {
namespace {

// The terms on which the battle model is asked. `wall` is none in the field.
unequal::Clash clash_of(const Config& rules, unequal::Force attacker, unequal::Force defender,
                        std::optional<int> wall) {
  defender.multiplier *= wall ? rules.wall_multiplier(*wall) : rules.terrain_multiplier;
  return {attacker, defender};
}

Combatant combatant(Army& army) { return {&army, army.side, army.points}; }

unequal::Force force_of(const War& war, const Combatant& one) {
  const bool mounted = one.army != nullptr && one.army->mounted;
  return {static_cast<double>(one.fielded), mounted ? war.rules.mounted_multiplier : 1,
          war.skill_of(one.side)};
}

void count_the_cost(War& war, const Battle& battle, Combatant& one, double share_lost) {
  double recovery = one.side == battle.winner ? war.rules.winner_recovery : war.rules.loser_recovery;
  if (battle.winner == kNobody) recovery = 0;
  if (battle.is_assault) recovery = war.rules.siege_recovery;
  one.casualties = static_cast<int>(std::lround(share_lost * one.fielded));
  if (one.army == nullptr) return;
  constexpr double kRoundingError = 1e-9;  // 0.29 of 100 is 29
  one.recovered = static_cast<int>(std::floor(recovery * one.casualties + kRoundingError));
  one.army->points -= one.casualties - one.recovered;
  Ledger& ledger = war.sides[one.side].ledger;
  ledger.lost[static_cast<int>(Loss::battle)] += one.casualties;
  ledger.recovered += one.recovered;
}

// Every battle that is fought is decided here.
void decide(War& war, Battle& battle) {
  const unequal::Clash clash =
      clash_of(war.rules, force_of(war, battle.attacker), force_of(war, battle.defender),
               battle.is_assault ? std::optional(war.provinces[battle.province].wall) : std::nullopt);
  DiceStream dice = war.dice(Purpose::battle, war.battles_fought++);
  const unequal::Outcome outcome = war.first_battle.decide(
      war.meeting(battle.attacker.side, battle.defender.side), dice,
      [&](DiceStream& luck) { return war.world.battles->fight_with(war.rules.carry_over, clash, luck); });
  if (outcome.attacker != Result::even)
    battle.winner = (outcome.attacker == Result::won ? battle.attacker : battle.defender).side;
  count_the_cost(war, battle, battle.attacker, outcome.attacker_loss);
  count_the_cost(war, battle, battle.defender, outcome.defender_loss);
}

// Returns the winner.
int fight(War& war, Battle battle) {
  battle.is_forfeit = !war.gives_orders(kBlue) || !war.gives_orders(kRed);
  if (battle.is_forfeit) {
    battle.winner = war.gives_orders(kBlue) ? kBlue : kRed;
  } else {
    decide(war, battle);
  }
  if (battle.defender.army != nullptr)
    war.note_game(battle.attacker.side, battle.defender.side, battle.result());
  war.tell(battle);

  for (Army* army : {battle.attacker.army, battle.defender.army}) {
    if (army == nullptr) continue;
    if (battle.winner == enemy_of(army->side) && std::exchange(army->has_train, false))
      war.tell(Deed::lost_train, *army);
    if (army->points == 0) war.remove(*army);
  }
  return battle.winner;
}

// A mover goes back the way it came, if that is clear. Anyone else, or failing that, goes to a neighbouring
// province of its own; or into its own settlement here; or, if the rules allow, to neutral land; or is cut
// off.
void fall_back(War& war, Army& army, bool is_mover, int price) {
  const bool sallied = is_mover && army.came_from == army.province;
  int to = kNowhere;
  if (!sallied)
    to = is_mover && !war.provinces[army.came_from].has_enemy_of(army.side) ? army.came_from
                                                                            : refuge_for(war, army);
  if (to == kNowhere && war.rules.neutral_refuge && !can_shelter(war, army))
    to = refuge_for(war, army, kNobody);
  if (to != kNowhere) return war.shift(army, to, price, Loss::retreat, Deed::fell_back);
  if (!can_shelter(war, army)) return war.suffer(army, army.points, Loss::capture, Deed::cut_off);
  army.inside = war.provinces[army.province].has_enemy_of(army.side);
  army.came_from = army.province;
  war.suffer(army, price, Loss::retreat, Deed::fell_back);
}

void leave_the_field(War& war, Army& loser, bool is_mover) {
  if (loser.points == 0) return;
  if (war.rules.losers_fate == LosersFate::destroyed)
    return war.suffer(loser, loser.points, Loss::capture, Deed::cut_off);
  fall_back(war, loser, is_mover,
            war.rules.losers_fate == LosersFate::pay_retreat ? war.rules.retreat_attrition : 0);
}

Army* next_opponent(War& war, const Army& mover) {
  Army* strongest = nullptr;
  for (Army& enemy : war.sides[enemy_of(mover.side)].armies) {
    if (!enemy.is_at(mover.province) || enemy.inside != mover.assaults || enemy.contact > mover.contact ||
        enemy.last_fought == mover.contact)
      continue;
    if (strongest == nullptr || enemy.points > strongest->points) strongest = &enemy;
  }
  if (strongest != nullptr) strongest->last_fought = mover.contact;
  return strongest;
}

void fight_in_the_field(War& war, Army& mover) {
  while (Army* defender = mover.points > 0 ? next_opponent(war, mover) : nullptr) {
    Battle battle{mover.province, false, combatant(mover), combatant(*defender)};
    if (war.rules.tabletop_attacker == TabletopAttacker::larger && defender->points > mover.points)
      std::swap(battle.attacker, battle.defender);
    const int winner = fight(war, battle);
    if (winner == defender->side) return leave_the_field(war, mover, true);
    if (winner == mover.side) {
      leave_the_field(war, *defender, false);
    } else if (mover.points > 0) {
      return fall_back(war, mover, true, 0);
    }
  }
}

// It must beat each army of the garrison, or the militia if there is none. If it fails, the siege goes on.
void storm(War& war, Army& besieger) {
  const Province& province = war.provinces[besieger.province];
  const auto beats = [&](const Combatant& defender) {
    return fight(war, {besieger.province, true, combatant(besieger), defender}) == besieger.side &&
           besieger.points > 0;
  };
  if (!province.besieged) return;  // a friend has taken it
  Army* garrison = next_opponent(war, besieger);
  if (garrison == nullptr && war.rules.militia > 0 && !beats({nullptr, province.owner, war.rules.militia}))
    return;
  for (; garrison != nullptr; garrison = next_opponent(war, besieger)) {
    if (!beats(combatant(*garrison))) return;
  }
  take_settlement(war, besieger.province, Deed::stormed);
}

// The capital's army against ever smaller ones in the field, and against each level of wall.
std::vector<unequal::Example> example_battles(const Config& config) {
  const double army = config.capital_army;
  std::vector<unequal::Example> examples;
  const auto add = [&](std::string kind, double defenders, std::optional<int> wall) {
    examples.push_back({std::move(kind), clash_of(config, {army}, {std::ceil(defenders)}, wall)});
  };
  for (const int fortieths : {40, 36, 30, 20, 10, 4, 1})
    add(fmt::format("field (terrain x{})", to_digits(config.terrain_multiplier, 3)), army * fortieths / 40,
        std::nullopt);
  if (!config.assault_allowed) return examples;
  for (int wall = 1; wall <= kHighestWall; ++wall)
    add(fmt::format("assault on wall {}", wall), army / 2, wall);
  if (config.militia > 0)
    add(fmt::format("militia behind wall {}", config.capital_wall), config.militia, config.capital_wall);
  return examples;
}

}  // namespace

void fight_battles(War& war) {
  for (Army* mover : war.contacts) {
    if (mover->assaults) {
      storm(war, *mover);
    } else {
      fight_in_the_field(war, *mover);
    }
  }
}

BattleReport battle_report(const Config& config, std::uint64_t seed) {
  return unequal::report_examples(*unequal::make_model(config.battle), example_battles(config),
                                  !config.carry_over, seed);
}

}  // namespace wargauge::warmaster
