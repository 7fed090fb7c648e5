#include "models/campaigns/blood_in_the_sand/battle.hpp"

#include <algorithm>

#include "models/campaigns/blood_in_the_sand/casualties.hpp"
#include "models/campaigns/blood_in_the_sand/muster.hpp"
#include "models/campaigns/blood_in_the_sand/players/spending.hpp"
#include "models/campaigns/blood_in_the_sand/players/tactics.hpp"
#include "sim/serial_worker.hpp"

namespace wargauge::sand {
namespace {

int smaller_army(const War& war, const Battle& battle) {
  return std::min({muster_points(war, battle.mover.army->pool), muster_points(war, battle.enemy.army->pool),
                   war.rules.max_points});
}

void prepare(War& war, Battle& battle) {
  const int ceiling =
      war.rules.size_rule == SizeRule::before_purchase ? smaller_army(war, battle) : war.rules.max_points;
  for (const Combatant* side : {&battle.mover, &battle.enemy}) {
    Shop shop(war, *side, side == &battle.mover, ceiling);
    spend(war, side->army->faction, shop);
  }
  battle.size = std::min(ceiling, smaller_army(war, battle));
  muster(war, battle.mover, battle.size);
  muster(war, battle.enemy, battle.size);
}

Meeting meeting_of(const War& war, const Battle& battle) {
  return {war.round, battle.mover.army->faction, battle.enemy.army->faction};
}

// The one place where a battle is decided, unless it is thrown.
unequal::Outcome decide(const War& war, const Battle& battle) {
  const auto force = [&war](const Combatant& side) {
    return force_of(side.strength, war.rules.seats[side.army->faction].skill +
                                       (side.goes_first ? war.rules.first_turn_logit : 0));
  };
  const unequal::Clash clash = {force(battle.mover), force(battle.enemy)};
  DiceStream dice = war.dice(Purpose::outcome);
  return war.first_battle.decide(meeting_of(war, battle), dice, [&](DiceStream& luck) {
    return war.world.battles->fight_with(war.rules.carry_over, clash, luck);
  });
}

void play_out(War& war, Battle& battle, DiceStream& dice) {
  const Config& rules = war.rules;
  Combatant& mover = battle.mover;
  Combatant& enemy = battle.enemy;
  enemy.goes_first =
      happens(dice, battle.is_interception ? chance_to_go_first(rules.start_roll_modifier) : 0.5);
  mover.goes_first = !enemy.goes_first;
  const unequal::Outcome outcome = decide(war, battle);
  mover.result = outcome.attacker;

  const bool drawn = mover.result == Result::even;
  Combatant& winner = mover.result == Result::won ? mover : enemy;
  Combatant& loser = mover.result == Result::won ? enemy : mover;
  loser.lost_commander = happens(dice, rules.commander_kill_rate) && !drawn;
  const bool in_play = happens(dice, rules.objective_rate);
  (happens(dice, drawn ? 0.5 : rules.objective_to_winner) ? winner : loser).has_objective = in_play;
  spread_losses(war, mover, outcome.attacker_loss, dice);
  spread_losses(war, enemy, outcome.defender_loss, dice);
}

// What the side's losses are worth to whoever is paid for them.
int bounties_on(const War& war, const Combatant& side) {
  const bool inert_pays = side.lost_commander && war.rules.count_inert;
  int points = 0;
  for (const Entry& entry : side.army->pool) {
    if (entry.is_unit() && war.roster.is_destroyed(entry)) points += war.rules.pay_per_unit;
    if (entry.kind == Kind::heavy && entry.fielded && (entry.dead > 0 || inert_pays))
      points += war.rules.pay_per_heavy;
  }
  return points;
}

void pay(War& war, Combatant& side, const Combatant& other, DiceStream& dice) {
  side.roll =
      std::max(0, (side.result == Result::won ? war.rules.victor_pay : war.rules.loser_pay).roll(dice));
  side.pay = side.roll + bounties(war, side, other);
  war.factions[side.army->faction].bank += side.pay;
}

}  // namespace

double chance_to_go_first(int modifier) {
  constexpr int kSides = 6;
  int wins = 0;
  int losses = 0;
  for (int roll = 1 + modifier; roll <= kSides + modifier; ++roll) {
    wins += std::clamp(roll - 1, 0, kSides);
    losses += std::clamp(kSides - roll, 0, kSides);
  }
  return static_cast<double>(wins) / (wins + losses);
}

unequal::Force force_of(int strength, double skill) {
  return {.points = std::max(1.0, static_cast<double>(strength) / kPoint), .skill = skill};
}

int bounties(const War& war, const Combatant& side, const Combatant& other) {
  return bounties_on(war, other) + (war.rules.kills == Kills::all ? bounties_on(war, side) : 0) +
         (side.has_objective ? war.rules.objective_pay : 0);
}

Result fight(War& war, Army& mover, Army& enemy, int territory, bool is_interception) {
  const int owner = war.territories[territory].owner;
  Battle battle{
      territory, is_interception, 0, {&mover, owner == mover.faction}, {&enemy, owner == enemy.faction}};
  prepare(war, battle);
  battle.mover.concedes = wants_to_lose(war, mover);
  battle.enemy.concedes =
      !battle.mover.concedes && wants_to_lose(war, enemy) && (is_interception || war.rules.throw_in_defence);
  if (battle.is_thrown()) {
    battle.mover.result = battle.mover.concedes ? Result::lost : Result::won;
    war.first_battle.see(meeting_of(war, battle), battle.mover.result);
  } else {
    DiceStream table = war.dice(Purpose::table);
    play_out(war, battle, table);
  }
  battle.enemy.result = reversed(battle.mover.result);

  DiceStream purse = war.dice(Purpose::pay);
  pay(war, battle.mover, battle.enemy, purse);
  pay(war, battle.enemy, battle.mover, purse);
  war.tell(battle);
  take_toll(war, battle.mover);
  take_toll(war, battle.enemy);
  return battle.mover.result;
}

}  // namespace wargauge::sand
