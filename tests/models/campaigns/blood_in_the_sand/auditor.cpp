#include "tests/models/campaigns/blood_in_the_sand/auditor.hpp"

#include <algorithm>
#include <utility>

namespace wargauge::sand {
namespace {

// By trying every choice of entries.
int strongest_within(const Roster& roster, std::span<const Entry> entries, int points) {
  if (entries.empty()) return 0;
  const int without = strongest_within(roster, entries.subspan(1), points);
  const int left = points - roster.price(entries[0].kind);
  return left < 0 ? without
                  : std::max(without, roster.strength(entries[0]) +
                                          strongest_within(roster, entries.subspan(1), left));
}

int count_destroyed(const Roster& roster, const Combatant& side, bool units) {
  return static_cast<int>(std::ranges::count_if(side.army->pool, [&](const Entry& entry) {
    return (units ? entry.is_unit() : entry.kind == Kind::heavy) && entry.dead == roster.models(entry);
  }));
}

}  // namespace

void Auditor::expect(bool holds, const char* invariant) {
  if (!holds) faults.insert(invariant);
}

void Auditor::note(bool used, const char* rule) {
  if (used) rules_used.insert(rule);
}

void Auditor::see(const Event& event) {
  deeds.insert(event.deed);
  if (event.deed == Deed::campaign_began) {
    for (int number = 0; number < war_.rules.players; ++number)
      banks_[number] = war_.rules.seats[number].starting_bank.value_or(0);
  }
  if (event.deed == Deed::attacked || event.deed == Deed::set_out) {
    field_ = event.territory;
    expect(war_.map.distance(event.army->territory, field_) == 1, "an army crosses one border at a time");
    expect(war_.factions[event.faction].present, "absentees do not move");
  }
  if (event.deed == Deed::attacked)
    expect(war_.choice(event.faction, &Seat::attack, &Config::attack) != AttackPolicy::never,
           "a player who declines to attack never does");
  if (event.deed == Deed::intercepted) {
    expect(war_.map.distance(event.army->territory, field_) <= war_.rules.interception_range,
           "an interceptor is in range");
    expect(war_.factions[event.faction].present, "absentees do not intercept");
  }
  if (event.deed == Deed::withdrew) {
    expect(war_.map.distance(field_, event.territory) == 1, "a withdrawal is to a neighbour");
    note(war_.territories[event.territory].owner == event.faction, "a withdrawal to own land");
    note(war_.territories[event.territory].owner != event.faction, "a withdrawal to other land");
  }
  if (event.deed != Deed::week_ended) return;
  expect(war_.consistent(), "what is kept up to date agrees with the board and the lists");
  check_board();
  check_lists();
}

void Auditor::check_board() {
  const auto neutral = std::ranges::count(war_.territories, kNobody, &Territory::owner);
  expect(neutral <= std::exchange(neutral_, neutral), "neutral land never grows");
  auto counted = neutral;
  std::map<int, int> occupiers;
  for (int number = 0; number < war_.rules.players; ++number) {
    const Faction& faction = war_.factions[number];
    counted += faction.territories;
    expect(faction.bank == banks_[number] && faction.bank >= 0,
           "a bank is what was earned less what was paid");
    expect(faction.site_count() == std::ranges::count_if(war_.territories,
                                                         [number](const Territory& land) {
                                                           return land.owner == number &&
                                                                  land.site != Site::none;
                                                         }),
           "sites go with their territories");
    for (const Army& army : faction.armies) {
      if (army.is_alive())
        expect(occupiers.emplace(army.territory, number).first->second == number,
               "enemies never share a territory");
    }
  }
  expect(counted == war_.map.size(), "no territory is made or lost");
}

void Auditor::check_lists() {
  const Config& rules = war_.rules;
  for (const Faction& faction : war_.factions) {
    for (const Army& army : faction.armies) {
      const int price = army.pool.price();
      const int worth = army.pool.worth();
      expect(worth <= price * kPoint && (worth > 0 || price == 0), "condition is above 0 and at most 1");
      expect(price <= std::max(rules.start_points, rules.can_grow ? rules.max_points : 0),
             "no list passes the ceiling");
      expect(price >= std::exchange(prices_[&army], price) || rules.casualties == Casualties::permanent,
             "a list never shrinks");
      if (last_lost_.contains(&army) && rules.on_defeat == OnDefeat::reset &&
          rules.wearers == Wearers::winner)
        expect(worth == price * kPoint, "a defeat leaves an army fresh");
      note(std::ranges::any_of(
               army.pool, [](const Entry& entry) { return entry.kind == Kind::heavy && entry.wear > 1; }),
           "wear piles up");
      note(
          std::ranges::any_of(army.pool, [](const Entry& entry) { return !entry.fielded && entry.wear > 0; }),
          "a worn entry is benched");
    }
  }
}

void Auditor::see(const Purchase& purchase) {
  const Config& rules = war_.rules;
  const int number = purchase.army->faction;
  const Faction& faction = war_.factions[number];
  banks_[number] -= purchase.paid;
  check_choices(purchase);
  if (purchase.mended == 0) buyers_.insert(purchase.army);
  const int price =
      purchase.mended > 0 ? purchase.mended * rules.repair_cost : war_.roster.price(purchase.entry.kind);
  expect(rules.recruit && purchase.paid + purchase.free == price && purchase.free >= 0, "the price is paid");
  expect(purchase.paid >= std::min(price, rules.min_paid), "the bank pays its part");
  const bool at_home = war_.territories[field_].owner == number;
  const bool is_allowed_away = rules.recruit_away == AwayRule::anything ||
                               (purchase.mended > 0 && rules.repair_away) ||
                               (purchase.entry.hired && rules.recruit_away == AwayRule::hirelings_only);
  expect(at_home || is_allowed_away, "no faction entry is bought or mended away from home");

  const bool hired = purchase.entry.hired;
  const bool undead = !hired && faction.nature == Nature::undead;
  const std::array matches = {undead, !undead, hired && faction.hires == Hirelings::mercenaries,
                              hired && faction.hires == Hirelings::minions};
  const std::array bonuses = {rules.graveyard_bonus, rules.farmland_bonus, rules.mercenary_camp_bonus,
                              rules.minion_village_bonus};
  std::array<int, kSiteKinds> offers{};
  for (int site = 0; site < kSiteKinds; ++site)
    offers[site] = matches[site] ? faction.sites[site] * bonuses[site] : 0;
  const int offered = offers[0] + offers[1] + offers[2] + offers[3];
  expect(purchase.free <= offered, "only matching sites pay");
  for (int site = 0; site < kSiteKinds; ++site)
    note(purchase.free > 0 && offers[site] == offered, kSiteNames[site]);
  note(purchase.free > 1, "site bonuses add up");
  note(purchase.mended > 0, "a repair");
  note(purchase.mended == 0 && !hired, "a faction entry is bought");
  note(purchase.mended == 0 && !at_home, "a hireling is bought abroad");
}

void Auditor::check_choices(const Purchase& purchase) {
  const int number = purchase.army->faction;
  expect(war_.choice(number, &Seat::spend, &Config::spend) != SpendPolicy::hoard, "a hoarder spends nothing");
  if (purchase.mended > 0) return;
  expect(banks_[number] >= war_.choice(number, &Seat::reserve, &Config::reserve),
         "a reserve is only for repairs");
  expect(!purchase.entry.hired || war_.choice(number, &Seat::hire, &Config::hire) != HirePolicy::never,
         "a player who declines to hire never does");
}

void Auditor::see(const Battle& battle) {
  const bool is_missed = !war_.factions[battle.enemy.army->faction].present;
  expect(!is_missed || war_.rules.turnout.absent != Absence::bye, "a player who has a bye is not attacked");
  expect(battle.is_forfeit == (is_missed && war_.rules.turnout.absent == Absence::forfeit),
         "only an absentee forfeits");
  expect(!battle.is_forfeit || (battle.mover.result == Result::won && battle.mover.pay == battle.mover.roll),
         "a forfeit is a win with no kills");
  for (const auto& [side, other] :
       {std::pair(&battle.mover, &battle.enemy), std::pair(&battle.enemy, &battle.mover)}) {
    if (!battle.is_forfeit) check_size(battle, *side);
    check_muster(battle, *side);
    check_pay(*side, *other);
    note_losses(*side);
    if (side->result == Result::lost) last_lost_.insert(side->army);
    if (side->result == Result::won) last_lost_.erase(side->army);
  }
  note(battle.size == war_.rules.max_points, "a battle is at the ceiling");
  note(!battle.is_interception && battle.mover.result == Result::lost, "an attack is repelled");
}

void Auditor::check_size(const Battle& battle, const Combatant& side) {
  const Config& rules = war_.rules;
  const int price = side.army->pool.price();
  expect(battle.size >= rules.min_points && battle.size <= rules.max_points, "a battle is within its limits");
  expect(battle.size <= std::max(price, rules.min_points), "a battle is within both lists");
  if (buyers_.erase(side.army) > 0 && rules.size_rule != SizeRule::after_purchase && rules.size_ignores_wear)
    expect(price <= battle.size, "purchases stop at the battle's size");
}

void Auditor::check_muster(const Battle& battle, const Combatant& side) {
  const Config& rules = war_.rules;
  const Pool& pool = side.army->pool;
  for (const Entry& entry : pool)
    expect(entry.dead >= 0 && entry.dead <= (entry.fielded ? war_.roster.models(entry) : 0),
           "only fielded models die");
  if (!rules.size_ignores_wear) return;
  expect(side.fielded.price <= battle.size, "an army fields no more than the size");
  if (rules.rotate_bench && pool.size() <= 9)
    expect(side.fielded.strength == strongest_within(war_.roster, {pool.begin(), pool.end()}, battle.size),
           "an army fields its strongest entries");
  note(side.fielded.worth < side.fielded.price * kPoint, "an army fights worn");
}

void Auditor::check_pay(const Combatant& side, const Combatant& other) {
  const Config& rules = war_.rules;
  banks_[side.army->faction] += side.pay;
  const Dice& dice = side.result == Result::won ? rules.victor_pay : rules.loser_pay;
  expect(side.roll >= dice.count + dice.bonus && side.roll <= dice.count * dice.sides + dice.bonus,
         "each side rolls its own dice");
  if (rules.kills == Kills::all || rules.count_inert) return;
  expect(side.pay == side.roll + rules.pay_per_unit * count_destroyed(war_.roster, other, true) +
                         rules.pay_per_heavy * count_destroyed(war_.roster, other, false) +
                         (side.has_objective ? rules.objective_pay : 0),
         "pay is the roll, the kills and the objective");
}

void Auditor::note_losses(const Combatant& side) {
  note(side.has_objective, "an objective is taken");
  note(side.lost_commander && count_destroyed(war_.roster, side, false) == 0, "heavies go inert");
  if (side.result != Result::won) return;
  note(count_destroyed(war_.roster, side, true) > 0, "a winner's unit is wiped out");
  note(count_destroyed(war_.roster, side, false) > 0, "a winner's heavy is wrecked");
  for (const Entry& entry : side.army->pool)
    note(2 * entry.dead >= war_.roster.models(entry) && !war_.roster.is_destroyed(entry),
         "a winner's unit is halved");
}

}  // namespace wargauge::sand
