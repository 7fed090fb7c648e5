#include "models/campaigns/total_war/scorer.hpp"

#include <algorithm>

#include "models/campaigns/total_war/attacks.hpp"
#include "models/campaigns/total_war/own_measures.hpp"
#include "models/campaigns/total_war/play.hpp"

namespace wargauge::total_war {
namespace {

int gain_measure(const Attack& attack) {
  return attack.type == Type::battle ? own::battle_gain : own::raid_gain;
}

int count_battle_targets(const League& league, int faction) {
  Territories targets;
  for (int rival = 0; rival < league.rules.players; ++rival) {
    if (rival != faction) targets = targets | targets_of(league, {Type::battle, false, faction, rival});
  }
  return targets.count();
}

}  // namespace

void Scorer::see(const Event& event) {
  switch (event.deed) {
    case Deed::league_began:
      return note_founders();
    case Deed::roll_taken:
      return begin_week();
    case Deed::week_ended:
      return end_week();
    case Deed::joined:
      return log_.add(own::sign_ups, 1);
    case Deed::challenged:
      log_.add(own::challenges, 1);
      return log_.count_case({own::unanswered_rate, own::no_show_rate});
    case Deed::unanswered:
      return log_.add(own::unanswered_rate, 1);
    case Deed::defender_absent:
    case Deed::challenger_absent:
    case Deed::both_absent:
      return log_.add(own::no_show_rate, 1);
    case Deed::conquered:
      if (first_conqueror_ == kNobody) first_conqueror_ = event.conqueror;
      safe_now_[event.conqueror] = safe_throughout_[event.conqueror] = false;
      return;
    default:
      return;
  }
}

void Scorer::see(const Game& game) {
  last_game_ = game.attack;
  log_.battle(game.result);
  results_[game.attack.attacker].add(game.result);
  results_[game.attack.defender].add(reversed(game.result));
  log_.add(own::games, 1);
  log_.add(own::games_per_week, 1);
  log_.observe_if(own::casual_game_rate, !game.attack.is_challenge);
  log_.observe_if(own::raid_rate, game.attack.type == Type::raid);
  log_.observe_if(own::tied_game_rate, game.was_tied);
  log_.count_case({gain_measure(game.attack)});
}

void Scorer::see(const Transfer& transfer) {
  log_.add(own::land_by_games + static_cast<int>(transfer.cause), transfer.amount);
  if (transfer.cause == Cause::conquest) return;
  const bool by_game = transfer.cause == Cause::game;
  log_.observe(own::unplayed_land_share, by_game ? 0 : transfer.amount, transfer.amount);
  if (by_game)
    log_.add(gain_measure(last_game_),
             transfer.to == last_game_.attacker ? transfer.amount : -transfer.amount);
}

void Scorer::note_founders() {
  safe_throughout_.set();
  for (const Faction& faction : league_.factions) founders_[faction.homeland] = faction.members;
  const auto best = std::ranges::max_element(league_.members, {}, &Member::skill);
  if (best != league_.members.end() && std::ranges::count(league_.members, best->skill, &Member::skill) == 1)
    best_members_army_ = best->army;
}

void Scorer::begin_week() {
  safe_now_ = out_of_reach(league_);
  safe_throughout_ &= safe_now_;
  log_.count_case({own::games_per_week, own::active_members});
  for (int number = 0; number < league_.rules.players; ++number) {
    const Faction& faction = league_.factions[number];
    log_.add(own::active_members, faction.active);
    standings_[number].condition = league_.live.share(number, faction.capital);
    results_[number] = {};
  }
}

void Scorer::end_week() {
  for (int number = 0; number < league_.rules.players; ++number) {
    standings_[number].result = results_[number].result();
    standings_[number].holdings = league_.live.total(number);
    standings_[number].out = league_.factions[number].out;
  }
  log_.end_round(std::span(standings_).first(league_.rules.players));
}

void Scorer::score_ending() {
  const bool is_conquest = league_.survivors() == 1;
  log_.observe_if(own::conquest_rate, is_conquest);
  log_.observe_if(own::conquest_impossible_rate, !is_conquest && safe_throughout_.any());
  log_.observe_if(own::conquest_blocked_rate, !is_conquest && safe_now_.any());
  if (is_conquest) log_.observe(own::conquest_weeks, league_.round);
  log_.observe(own::factions_left, league_.survivors());
}

void Scorer::score_faction(int number, bool is_top) {
  const Faction& faction = league_.factions[number];
  const int holdings = league_.live.total(number);
  if (!faction.out) {
    log_.observe(own::territories_held, league_.live.realm(number).held.count());
    log_.observe(own::battle_targets, count_battle_targets(league_, number));
  }
  const auto borders = std::ssize(league_.world.homelands.all[faction.homeland].neighbours);
  const int seat = static_cast<int>(std::clamp<std::ptrdiff_t>(borders - 2, 0, 2));  // corner, edge or centre
  log_.observe_if(own::corner_top_rate + seat, is_top);
  log_.observe_if(own::corner_conquered_rate + seat, faction.out);
  if (number == best_members_army_) log_.observe_if(own::best_member_top_rate, is_top);
  if (number == first_conqueror_) log_.observe_if(own::first_conqueror_top_rate, is_top);
  if (number > 0) return;
  log_.observe_if(own::first_seat_top_rate, is_top);
  log_.observe_if(own::first_seat_conquered_rate, faction.out);
  log_.observe(own::first_seat_holdings, holdings);
}

// What came of the members that it and its neighbours began with.
void Scorer::score_company(int number, bool is_top) {
  const Faction& faction = league_.factions[number];
  const std::span<const int> all = std::span(founders_).first(league_.rules.players);
  const int founders = all[faction.homeland];
  log_.add(own::empty_factions, founders == 0 ? 1 : 0);
  if (founders == 0) return;
  if (founders <= 2) {
    log_.observe(own::lone_faction_holdings + founders - 1, league_.live.total(number));
    log_.observe_if(own::lone_faction_conquered_rate + founders - 1, faction.out);
  }
  if (std::ranges::count_if(all, [founders](int other) { return other >= founders; }) == 1)
    log_.observe_if(own::largest_faction_top_rate, is_top);
  if (std::ranges::count(all, 0) == 0) return;
  const bool beside_empty = std::ranges::any_of(league_.world.homelands.all[faction.homeland].neighbours,
                                                [all](int homeland) { return all[homeland] == 0; });
  log_.observe_if(beside_empty ? own::empty_neighbour_top_rate : own::full_neighbours_top_rate, is_top);
}

void Scorer::finish() {
  log_.count_case({own::games, own::challenges, own::land_by_games, own::land_by_forfeits, own::land_by_decay,
                   own::land_by_conquest, own::sign_ups, own::empty_factions});
  score_ending();
  const int most = std::ranges::max_element(standings_, {}, &Standing::holdings)->holdings;
  log_.observe(own::leader_map_share, most, kWhole * league_.map.size());
  for (int number = 0; number < league_.rules.players; ++number) {
    score_faction(number, standings_[number].holdings == most);
    score_company(number, standings_[number].holdings == most);
  }
  for (const Member& member : league_.members) log_.observe_if(own::quit_rate, member.has_quit);
}

}  // namespace wargauge::total_war
