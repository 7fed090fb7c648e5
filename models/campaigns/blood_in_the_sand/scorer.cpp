#include "models/campaigns/blood_in_the_sand/scorer.hpp"

#include <algorithm>

#include "models/campaigns/blood_in_the_sand/own_measures.hpp"
#include "models/campaigns/blood_in_the_sand/play.hpp"

namespace wargauge::sand {
namespace {

int sole_leader_in_sites(const War& war) {
  const auto most = std::ranges::max_element(war.factions, {}, &Faction::site_count);
  return std::ranges::count(war.factions, most->site_count(), &Faction::site_count) == 1
             ? static_cast<int>(most - war.factions.begin())
             : kNobody;
}

}  // namespace

void Scorer::see(const Event& event) {
  if (event.deed == Deed::captured) log_.add(own::captures, 1);
  if (event.deed == Deed::destroyed) log_.add(own::armies_destroyed, 1);
  if (event.deed == Deed::week_ended) end_week();
  if (event.deed != Deed::week_began) return;
  for (int faction = 0; faction < war_.rules.players; ++faction) {
    standings_[faction].condition = war_.condition(faction);
    results_[faction] = {};
  }
}

void Scorer::end_week() {
  for (int faction = 0; faction < war_.rules.players; ++faction) {
    standings_[faction].result = results_[faction].result();
    standings_[faction].holdings = war_.factions[faction].territories;
    standings_[faction].out = war_.factions[faction].out;
  }
  log_.end_round(std::span(standings_).first(war_.rules.players));
  if (war_.round + 1 == war_.rules.early_weeks) early_leader_ = sole_leader_in_sites(war_);
}

void Scorer::see(const Purchase& purchase) {
  log_.observe(own::repair_share, purchase.mended > 0 ? purchase.paid : 0, purchase.paid);
  log_.add(own::site_points, purchase.free);
  if (purchase.mended > 0) return;
  const int price = purchase.paid + purchase.free;
  log_.observe(purchase.is_mover ? own::hired_recruit_share_attack : own::hired_recruit_share_defence,
               purchase.entry.hired ? price : 0, price);
}

void Scorer::see(const Battle& battle) {
  log_.battle(battle.mover.result);
  log_.add(own::battles, 1);
  log_.observe(own::battle_size, battle.size);
  log_.observe_if(own::thrown_rate, battle.is_thrown());
  log_.observe(own::hireling_share_attack, battle.mover.hired_price, battle.mover.price);
  log_.observe(own::hireling_share_defence, battle.enemy.hired_price, battle.enemy.price);
  log_.observe_if(own::empty_battle_rate, battle.mover.price == 0 || battle.enemy.price == 0);
  for (const Combatant* side : {&battle.mover, &battle.enemy}) score_side(*side);
  if (battle.is_interception) log_.add(own::interceptions, 1);
  if (battle.is_thrown()) return;
  score_run(battle.mover, battle.enemy);
  score_run(battle.enemy, battle.mover);
  if (battle.is_interception) log_.observe_if(own::interceptor_win_rate, battle.enemy.result == Result::won);
}

void Scorer::score_side(const Combatant& side) {
  const Army& army = *side.army;
  results_[army.faction].add(side.result);
  log_.add(own::points_earned, side.pay);
  if (army.faction == 0) log_.add(own::first_seat_points, side.pay);
  log_.observe(side.at_home ? own::hireling_share_home : own::hireling_share_away, side.hired_price,
               side.price);
  if (army.run > 0 && side.result == Result::lost) log_.observe(own::run_length, army.run);
}

void Scorer::score_run(const Combatant& side, const Combatant& other) {
  const int run = side.army->run;
  log_.observe_if(std::min<int>(own::win_rate_run_0 + run, own::win_rate_run_4), side.result == Result::won);
  if (run == 0) return;
  if (other.army->run == 0) log_.observe_if(own::winner_wins_again_rate, side.result == Result::won);
  log_.observe(own::run_condition, 100.0 * side.worth / kPoint, side.price);
}

void Scorer::score_faction(int number) {
  const Faction& faction = war_.factions[number];
  const double victory = share_of_victory(war_, number);
  log_.count_case({own::points_earned, own::site_points});
  log_.observe(own::unspent_points, static_cast<double>(faction.bank));
  for (const Army& army : faction.armies) {
    if (army.is_alive()) log_.observe(own::army_points, war_.roster.price(army.pool));
  }
  log_.observe(own::winner_territories, victory * faction.territories, victory);
  log_.observe(own::winner_sites, victory * faction.site_count(), victory);
  log_.observe(faction.nature == Nature::undead ? own::undead_win_rate : own::living_win_rate, victory);
  if (number == early_leader_) log_.observe(own::early_sites_win_rate, victory);
}

void Scorer::finish() {
  log_.count_case(
      {own::battles, own::interceptions, own::captures, own::armies_destroyed, own::first_seat_points});
  for (int faction = 0; faction < war_.rules.players; ++faction) score_faction(faction);
  log_.observe(own::neutral_territories,
               static_cast<double>(std::ranges::count(war_.territories, kNobody, &Territory::owner)));
  log_.observe(own::first_seat_win_rate, share_of_victory(war_, 0));
  log_.observe(own::first_seat_territories, war_.factions.front().territories);
}

}  // namespace wargauge::sand
