// A battle: its size, who plays, who falls, the pay and the wear.
#include <fmt/format.h>

#include <algorithm>

#include "models/battle/unequal/report.hpp"
#include "models/campaigns/blood_in_the_sand/rules.hpp"
#include "models/campaigns/blood_in_the_sand/system.hpp"

namespace wargauge::sand {
namespace {

// What the battle model is given for an army of that strength. A commander with nothing else counts as 1
// point.
unequal::Force force_of(int strength, double skill) {
  return {.points = std::max(1.0, static_cast<double>(strength) / kPoint), .skill = skill};
}

void bench(const War& war, Combatant& side, Entry& entry, bool is_benched) {
  entry.fielded = !is_benched;
  side.fielded.add(war.roster, entry, -one_if(is_benched));
}

void bench_newest(const War& war, Combatant& side, int size) {
  for (Entry& entry : side.army->pool) {
    bench(war, side, entry, war.roster.points(entry) > size);
    if (entry.fielded) size -= war.roster.points(entry);
  }
}

// A knapsack, over the points that must go. Of lists that are as strong, it keeps the one with the older
// entries.
void bench_weakest(War& war, Combatant& side, int excess) {
  constexpr int kImpossible = 1 << 30;
  Pool& pool = side.army->pool;
  // The least strength lost by benching at least so many points, from among so many of the oldest entries.
  const auto least_loss = [table = war.scratch.least_loss.data(), excess](int entries) {
    return table + entries * (excess + 1);
  };
  std::fill_n(least_loss(0), excess + 1, kImpossible);
  least_loss(0)[0] = 0;
  for (int i = 0; i < pool.size(); ++i) {
    const int points = war.roster.points(pool[i]);
    const int strength = war.roster.strength(pool[i]);
    const int* before = least_loss(i);
    int* after = least_loss(i + 1);
    for (int need = 0; need <= excess; ++need)
      after[need] = std::min(before[need], before[std::max(0, need - points)] + strength);
  }
  for (int i = pool.size() - 1, need = excess; need > 0; --i) {
    const int rest = std::max(0, need - war.roster.points(pool[i]));
    const bool is_benched = least_loss(i)[rest] + war.roster.strength(pool[i]) == least_loss(i + 1)[need];
    bench(war, side, pool[i], is_benched);
    need -= one_if(is_benched) * (need - rest);
  }
}

int within_limits(const War& war, int size) {
  return std::clamp(size, war.rules.min_points, war.rules.max_points);
}

int smaller_army(const War& war, const Battle& battle) {
  return within_limits(war, std::min(battle.mover.army->pool.points(), battle.enemy.army->pool.points()));
}

// No list may buy past it.
int ceiling_of(War& war, const Battle& battle) {
  if (war.rules.size_rule == SizeRule::agreed) return within_limits(war, agree_size(war, battle));
  return war.rules.size_rule == SizeRule::before_purchase ? smaller_army(war, battle) : war.rules.max_points;
}

void prepare(War& war, Battle& battle) {
  const int ceiling = ceiling_of(war, battle);
  for (const Combatant* side : {&battle.mover, &battle.enemy}) {
    Shop shop(war, *side, side == &battle.mover, ceiling);
    spend(war, side->army->faction, shop);
  }
  battle.size = std::min(ceiling, smaller_army(war, battle));
  muster(war, battle.mover, battle.size);
  muster(war, battle.enemy, battle.size);
}

Meeting meeting_of(const War& war, const Battle& battle) {
  return war.meeting(battle.mover.army->faction, battle.enemy.army->faction);
}

// The one place where a battle is decided, unless it is thrown.
unequal::Outcome decide(const War& war, const Battle& battle) {
  const auto force = [&war](const Combatant& side) {
    return force_of(side.fielded.strength,
                    war.skill_of(side.army->faction) + one_if(side.goes_first) * war.rules.first_turn_logit);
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
  const std::array sides = {&enemy, &mover};
  const int winner = one_if(mover.result == Result::won);
  sides[1 - winner]->lost_commander = all_hold(happens(dice, rules.commander_kill_rate), !drawn);
  const bool in_play = happens(dice, rules.objective_rate);
  const bool goes_to_winner = happens(dice, drawn ? 0.5 : rules.objective_to_winner);
  sides[winner ^ one_if(!goes_to_winner)]->has_objective = in_play;
  spread_losses(war, mover, outcome.attacker_loss, dice);
  spread_losses(war, enemy, outcome.defender_loss, dice);
}

void contest(War& war, Battle& battle) {
  const Army& enemy = *battle.enemy.army;
  prepare(war, battle);
  battle.mover.concedes = wants_to_lose(war, *battle.mover.army);
  battle.enemy.concedes = !battle.mover.concedes && wants_to_lose(war, enemy) &&
                          (battle.is_interception ||
                           war.choice(enemy.faction, &Seat::throw_in_defence, &Config::throw_in_defence));
  if (battle.is_thrown()) {
    battle.mover.result = battle.mover.concedes ? Result::lost : Result::won;
    war.first_battle.see(meeting_of(war, battle), battle.mover.result);
  } else {
    DiceStream table = war.dice(Purpose::table);
    play_out(war, battle, table);
  }
}

void walk_over(Battle& battle) {
  battle.is_forfeit = true;
  battle.mover.result = Result::won;
  for (Army* army : {battle.mover.army, battle.enemy.army}) {
    for (Entry& entry : army->pool) {
      entry.fielded = false;
      entry.dead = 0;
    }
  }
}

// What the side's losses are worth to whoever is paid for them.
int bounties_on(const War& war, const Combatant& side) {
  const Config& rules = war.rules;
  const std::array by_kind = {rules.pay_per_heavy, rules.pay_per_unit, rules.pay_per_unit, 0};
  const bool inert_pays = rules.count_inert && side.lost_commander;
  int points = 0;
  for (const Entry& entry : side.army->pool) {
    const bool is_inert = inert_pays && entry.kind == Kind::heavy && entry.fielded;
    points +=
        one_if(any_holds(war.roster.is_destroyed(entry), is_inert)) * by_kind[static_cast<int>(entry.kind)];
  }
  return points;
}

void pay(War& war, Combatant& side, const Combatant& other, DiceStream& dice) {
  side.roll =
      std::max(0, (side.result == Result::won ? war.rules.victor_pay : war.rules.loser_pay).roll(dice));
  side.pay = side.roll + bounties(war, side, other);
  war.factions[side.army->faction].bank += side.pay;
}

// Ever more worn armies against a fresh one; then what going first is worth.
std::vector<unequal::Example> example_battles(const Config& config) {
  const int fresh = config.start_points * kPoint;
  std::vector<unequal::Example> examples;
  for (const int percent : {100, 90, 80, 70, 60, 50})
    examples.push_back(
        {fmt::format("attacker at {}%", percent), {force_of(fresh * percent / 100, 0), force_of(fresh, 0)}});
  examples.push_back({"fresh, going first", {force_of(fresh, config.first_turn_logit), force_of(fresh, 0)}});
  return examples;
}

int wear_on_top_of(int old_wear, const Config& rules, const Roster& roster, const Entry& entry) {
  const int fresh = roster.fresh_wear(entry);
  const bool stacks = rules.rows_stack || entry.kind != Kind::heavy;
  return std::min(stacks ? old_wear + fresh : std::max(old_wear, fresh), roster.pieces(entry.kind) - 1);
}

}  // namespace

void muster(War& war, Combatant& side, int size) {
  Pool& pool = side.army->pool;
  for (Entry& entry : pool) {
    entry.fielded = true;
    entry.dead = 0;
  }
  side.fielded = pool.totals();
  if (pool.points() <= size) return;
  if (war.rules.rotate_bench) {
    bench_weakest(war, side, pool.points() - size);
  } else {
    bench_newest(war, side, size);
  }
}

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

int bounties(const War& war, const Combatant& side, const Combatant& other) {
  return bounties_on(war, other) + (war.rules.kills == Kills::all ? bounties_on(war, side) : 0) +
         one_if(side.has_objective) * war.rules.objective_pay;
}

Result fight(War& war, Army& mover, Army& enemy, int territory, bool is_interception) {
  const int owner = war.territories[territory].owner;
  Battle battle{
      territory, is_interception, 0, {&mover, owner == mover.faction}, {&enemy, owner == enemy.faction}};
  war.factions[mover.faction].last_battle = war.factions[enemy.faction].last_battle = war.round;
  if (war.is_away(enemy.faction, Absence::forfeit)) {
    walk_over(battle);
  } else {
    contest(war, battle);
  }
  battle.enemy.result = reversed(battle.mover.result);
  war.note_game(mover.faction, enemy.faction, battle.mover.result);

  DiceStream purse = war.dice(Purpose::pay);
  pay(war, battle.mover, battle.enemy, purse);
  pay(war, battle.enemy, battle.mover, purse);
  war.tell(battle);
  take_toll(war, battle.mover);
  take_toll(war, battle.enemy);
  return battle.mover.result;
}

BattleReport battle_report(const Config& config, std::uint64_t seed) {
  return unequal::report_examples(*unequal::make_model(config.battle), example_battles(config),
                                  !config.carry_over, seed);
}

[[gnu::flatten]] void spread_losses(War& war, const Combatant& side, double share, DiceStream& dice) {
  Pool& pool = side.army->pool;
  const double ring = side.fielded.worth;
  double position = roll_fraction(dice) * ring;
  Sieve fielded(war.scratch.order);
  for (int number = 0; const Entry& entry : pool) fielded.add_if(entry.fielded, number++);
  std::span<int> order = fielded.items();
  shuffle(order, dice);
  for (const int i : order) {
    const int models = war.roster.models(pool[i]);
    const double width = war.roster.worth_of_model(pool[i]);
    // Of its models' middles, those that come before a point of the ring.
    const auto before = [&](double point) {
      const double middles = (point - position) / width + 0.5;
      return std::min(std::max(static_cast<int>(middles), 0), models);
    };
    pool[i].dead = before(share * ring) + before((1 + share) * ring) - before(ring);
    position += models * width;
  }
}

void take_toll(War& war, const Combatant& side) {
  const Config& rules = war.rules;
  Army& army = *side.army;
  const bool lost = side.result == Result::lost;
  if (side.result != Result::even) army.run = lost ? 0 : army.run + 1;

  const int before = army.pool.worth();
  if (rules.casualties == Casualties::permanent) army.pool.remove_destroyed();
  const bool wears =
      rules.attrition && (side.result == Result::won || (lost && rules.wearers == Wearers::both));
  const bool clears = (lost && rules.on_defeat == OnDefeat::reset) || (wears && !rules.wear_piles_up);
  if (wears) {
    army.pool.set_all_wear([&](const Entry& entry) {
      return wear_on_top_of(clears ? 0 : entry.wear, rules, war.roster, entry);
    });
  } else if (clears && army.pool.is_worn()) {
    army.pool.set_all_wear([](const Entry&) { return 0; });
  }
  const int after = army.pool.worth();
  if (after != before) war.tell(after < before ? Deed::worn : Deed::refreshed, army, army.territory);
}

}  // namespace wargauge::sand
