// A battle: its size, who plays, who falls, the pay and the wear.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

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

int points_of(const War& war, const Entry& entry) {
  if (war.rules.size_ignores_wear) return war.roster.price(entry.kind);
  return std::max(1, (war.roster.worth(entry) + kPoint / 2) / kPoint);
}

void field_oldest(const War& war, Pool& pool, int size) {
  for (Entry& entry : pool) {
    entry.fielded = points_of(war, entry) <= size;
    if (entry.fielded) size -= points_of(war, entry);
  }
}

// A knapsack. Of lists that are as strong, it keeps the one with the older entries.
void field_strongest(War& war, Pool& pool, int size) {
  std::vector<int>& best = war.scratch.best;
  best.assign(size + 1, 0);
  const auto taken = [&war, size](std::ptrdiff_t entry) {
    return std::span(war.scratch.taken).subspan(entry * (size + 1), size + 1);
  };
  for (int i = 0; i < std::ssize(pool); ++i) {
    const int points = points_of(war, pool[i]);
    const int strength = war.roster.strength(pool[i]);
    const std::span<std::uint8_t> improves = taken(i);
    std::ranges::fill(improves, 0);
    for (int room = size; room >= points; --room) {
      const int with = best[room - points] + strength;
      improves[room] = with > best[room] ? 1 : 0;
      best[room] = std::max(best[room], with);
    }
  }
  for (auto i = std::ssize(pool) - 1; i >= 0; --i) {
    pool[i].fielded = taken(i)[size] != 0;
    if (pool[i].fielded) size -= points_of(war, pool[i]);
  }
}

int within_limits(const War& war, int size) {
  return std::clamp(size, war.rules.min_points, war.rules.max_points);
}

int smaller_army(const War& war, const Battle& battle) {
  return within_limits(war, std::min(muster_points(war, battle.mover.army->pool),
                                     muster_points(war, battle.enemy.army->pool)));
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
    return force_of(side.strength,
                    war.skill_of(side.army->faction) + (side.goes_first ? war.rules.first_turn_logit : 0));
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

bool is_halved(const Config& rules, int models, int dead) {
  constexpr double kSlack = 1e-9;  // 0.7 of 10 is 7
  const double share = rules.unit_threshold * models;
  return dead > 0 && models - dead <= (rules.rounding == Rounding::losses ? std::floor(share + kSlack)
                                                                          : std::ceil(share - kSlack));
}

int fresh_wear(const Config& rules, const Roster& roster, const Entry& entry) {
  if (entry.kind == Kind::heavy) return entry.dead > 0 ? rules.rows_if_wrecked : 0;
  if (!entry.is_unit()) return 0;
  if (roster.is_destroyed(entry))
    return rules.grunts_if_wiped + (rules.wipe_stacks ? rules.grunts_if_halved : 0);
  return is_halved(rules, roster.models(entry), entry.dead) ? rules.grunts_if_halved : 0;
}

int wear_on_top_of(int old_wear, const Config& rules, const Roster& roster, const Entry& entry) {
  const int fresh = fresh_wear(rules, roster, entry);
  const bool stacks = entry.kind != Kind::heavy || rules.rows_stack;
  return std::min(stacks ? old_wear + fresh : std::max(old_wear, fresh), roster.pieces(entry.kind) - 1);
}

}  // namespace

int muster_points(const War& war, const Pool& pool) {
  int points = 0;
  for (const Entry& entry : pool) points += points_of(war, entry);
  return points;
}

void muster(War& war, Combatant& side, int size) {
  Pool& pool = side.army->pool;
  if (war.rules.rotate_bench && muster_points(war, pool) > size) {
    field_strongest(war, pool, size);
  } else {
    field_oldest(war, pool, size);
  }
  for (Entry& entry : pool) {
    entry.dead = 0;
    if (!entry.fielded) continue;
    side.price += war.roster.price(entry.kind);
    side.hired_price += entry.hired ? war.roster.price(entry.kind) : 0;
    side.worth += war.roster.worth(entry);
    side.strength += war.roster.strength(entry);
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
         (side.has_objective ? war.rules.objective_pay : 0);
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

void spread_losses(War& war, const Combatant& side, double share, DiceStream& dice) {
  Pool& pool = side.army->pool;
  const double ring = side.worth;
  double position = roll_fraction(dice) * ring;
  std::vector<int>& order = war.scratch.order;
  order.clear();
  for (int i = 0; i < std::ssize(pool); ++i) {
    if (pool[i].fielded) order.push_back(i);
  }
  shuffle(order, dice);
  for (const int i : order) {
    const int models = war.roster.models(pool[i]);
    const double width = static_cast<double>(war.roster.worth(pool[i])) / models;
    // Of its models' middles, those that come before a point of the ring.
    const auto before = [&](double point) {
      return static_cast<int>(std::clamp((point - position) / width + 0.5, 0.0, static_cast<double>(models)));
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

  const int before = war.roster.worth(army.pool);
  if (rules.casualties == Casualties::permanent)
    std::erase_if(army.pool, [&war](const Entry& entry) { return war.roster.is_destroyed(entry); });
  const bool wears =
      rules.attrition && (side.result == Result::won || (lost && rules.wearers == Wearers::both));
  const bool clears = (lost && rules.on_defeat == OnDefeat::reset) || (wears && !rules.wear_piles_up);
  int after = 0;
  for (Entry& entry : army.pool) {
    const int old_wear = clears ? 0 : entry.wear;
    entry.wear = wears ? wear_on_top_of(old_wear, rules, war.roster, entry) : old_wear;
    after += war.roster.worth(entry);
  }
  if (after != before) war.tell(after < before ? Deed::worn : Deed::refreshed, army, army.territory);
}

}  // namespace wargauge::sand
