#include "tests/models/campaigns/total_war/auditor.hpp"

#include <algorithm>
#include <utility>

namespace wargauge::total_war {

void Auditor::expect(bool holds, const char* invariant) {
  if (!holds) faults.insert(invariant);
}

void Auditor::note(bool used, const char* rule) {
  if (used) rules_used.insert(rule);
}

void Auditor::see(const Event& event) {
  deeds.insert(event.deed);
  if (event.deed == Deed::league_began) read_map();
  if (event.deed == Deed::published) published_ = live_;
  if (event.deed == Deed::joined) last_played_[event.member] = league_.round - 1;
  if (event.deed == Deed::declined) check_legal(*event.attack);
  if (event.deed == Deed::challenged) check_challenge(event.member, *event.attack);
  if (event.deed == Deed::volunteered) --received_[event.attack->defender];
  if (event.deed == Deed::conquered) check_conquest(event.faction, event.conqueror);
  if (event.deed == Deed::week_ended) check_week();
}

void Auditor::read_map() {
  live_.assign(rules_.players, std::vector<int>(league_.map.size()));
  for (int faction = 0; faction < rules_.players; ++faction) {
    for (const int territory : league_.world.homelands.all[league_.factions[faction].homeland].territories)
      live_[faction][territory] = 100;
    if (std::ranges::count(live_[faction], 100) == 0) fallen_.insert(faction);
  }
  published_ = live_;
  for (int member = 0; member < std::ssize(league_.members); ++member)
    last_played_[member] = league_.round - 1;
}

void Auditor::check_legal(const Attack& attack) {
  const Shares& shown = rules_.publish_every == 0 ? live_ : published_;
  const std::vector<int>& theirs = shown[attack.defender];
  const int base = shown[attack.attacker][attack.origin];
  expect(attack.attacker != attack.defender && theirs[attack.target] >= rules_.min_defender_share,
         "the defender has a share of the target");
  expect(!fallen_.contains(attack.attacker) && !fallen_.contains(attack.defender),
         "the conquered do not play");
  const bool is_barred_within =
      (rules_.same_territory == SameTerritory::raid_only && attack.type == Type::battle) ||
      (rules_.same_territory == SameTerritory::challenge_only && !attack.is_challenge);
  expect(attack.origin != attack.target || !is_barred_within, "an attack within a territory is allowed");
  note(attack.origin == attack.target, "an attack within a territory");
  note(live_[attack.defender][attack.target] == 0, "the published map is out of date");
  if (attack.type == Type::battle) {
    expect(base >= rules_.hold && league_.map.distance(attack.origin, attack.target) <= 1,
           "a Battle starts from a Hold next door");
    expect(attack.size >= rules_.battle_min_points && attack.size <= rules_.battle_max_points,
           "a Battle is of a legal size");
    return;
  }
  expect(base >= rules_.raid_origin_share, "a Raid has an origin");
  expect(attack.size >= rules_.raid_min_points && attack.size <= rules_.raid_max_points,
         "a Raid is of a legal size");
  note(league_.map.distance(attack.origin, attack.target) > 1, "a distant Raid");
  for (int owner = 0; owner < rules_.players && rules_.capital_protected; ++owner) {
    if (attack.target != league_.factions[owner].capital ||
        (owner != attack.defender && rules_.capital_shields == Shields::owner))
      continue;
    for (int other = 0; other < league_.map.size(); ++other)
      expect(other == attack.target || shown[owner][other] < rules_.other_territory_share,
             "a capital is safe from Raids");
  }
}

void Auditor::check_habits(const Game& game) {
  const Shares& shown = rules_.publish_every == 0 ? live_ : published_;
  const Attack& attack = game.attack;
  const Habits& attacker = league_.habits_of(league_.members[game.attacker].army);
  const Habits& defender = league_.habits_of(league_.members[game.defender].army);
  expect(attacker.attacks != Attacks::never, "a member who never attacks does not");
  expect(!game.has_scenario || std::max(attacker.scenario, defender.scenario) != Scenario::never,
         "a scenario needs both members");
  if (game.thrower != kNobody) {
    const bool by_attacker = game.thrower == game.attacker;
    expect(game.result == (by_attacker ? Result::lost : Result::won) &&
               league_.habits_of(by_attacker ? attack.attacker : attack.defender).throws != Throws::never,
           "a thrown game is lost, by one who would throw it");
  }
  if (attack.is_challenge) return;
  expect(attack.target != league_.factions[attack.defender].capital ||
             shown[attack.defender][attack.target] > defender.guards_capital,
         "a guarded capital is kept out of casual games");
  const bool can_overflow = attack.type == Type::battle ? rules_.battle_overflow : rules_.raid_overflow;
  expect(std::max(attacker.terms, defender.terms) != Terms::even_only || can_overflow ||
             shown[attack.attacker][attack.target] >= std::min(game.stake, rules_.hold),
         "the attacker risks the whole of an even stake");
}

void Auditor::check_challenge(int challenger, const Attack& attack) {
  check_legal(attack);
  const int members = static_cast<int>(std::ranges::count_if(league_.members, [&](const Member& member) {
    return member.side == attack.defender && (rules_.count_idle_players || member.is_active());
  }));
  expect(attack.size <= rules_.challenge_max_points, "a Challenge is of a legal size");
  expect(members >= rules_.min_target_players, "a small faction is not challenged");
  expect(++issued_[challenger] <= rules_.challenges_per_player, "a member's Challenges are limited");
  ++received_[attack.defender];
  quotas_[attack.defender] = std::max(1, members * std::min(rules_.challenges_per_defender, 10'000));
  note(received_[attack.defender] == quotas_[attack.defender], "a faction has had its quota");
}

void Auditor::check_conquest(int fallen, int conqueror) {
  const int capital = league_.factions[fallen].capital;
  expect(live_[fallen][capital] <= rules_.fatal_share, "a faction falls only with its capital");
  expect(fallen_.insert(fallen).second && !fallen_.contains(conqueror), "conquest is final");
  for (int rival = 0; rival < rules_.players && rules_.credit == Credit::largest; ++rival)
    expect(rival == fallen || live_[rival][capital] <= live_[conqueror][capital],
           "the largest owner conquers");
  for (int territory = 0; territory < league_.map.size(); ++territory)
    published_[conqueror][territory] += std::exchange(published_[fallen][territory], 0);
}

void Auditor::see(const Game& game) {
  game_ = game;
  moved_ = 0;
  check_habits(game);
  for (const auto& [number, side] :
       {std::pair(game.attacker, game.attack.attacker), std::pair(game.defender, game.attack.defender)}) {
    const Member& member = league_.members[number];
    const bool has_stand_in =
        number == game.attacker ? game.stood_in_for.attacker : game.stood_in_for.defender;
    expect(!has_stand_in || (game.attack.is_challenge && rules_.absent == Absence::stand_in),
           "a stand-in plays only a Challenge, if the rules allow");
    expect(member.side == side && (!member.has_quit || has_stand_in),
           "members play for their own side, until they quit");
    if (!game.attack.is_challenge)
      expect(++casual_games_[number] <= rules_.casual_limit && member.policy != Policy::refuser,
             "casual games are willing and limited");
    note(member.army != side, "a member plays for a conqueror");
    last_played_[number] = league_.round;
  }
  if (game.attack.is_challenge) {
    challengers_.insert(game.attacker);
    defenders_.insert(game.defender);
  } else {
    check_legal(game.attack);
  }
  note(game.has_scenario, "a scenario adds its bonus");
  note(game.was_tied && game.result != Result::even, "a tie is broken");
  note(game.result == Result::even, "a game stays tied");
}

void Auditor::see(const Transfer& transfer) {
  if (transfer.cause == Cause::game) check_game_transfer(transfer);
  if (transfer.cause == Cause::decay) check_decay(transfer);
  note(transfer.cause == Cause::forfeit && transfer.territory == league_.factions[transfer.from].capital,
       "a forfeit is paid from a capital");
  live_[transfer.from][transfer.territory] -= transfer.amount;
  live_[transfer.to][transfer.territory] += transfer.amount;
  expect(transfer.amount > 0 && live_[transfer.from][transfer.territory] >= 0, "no share is negative");
  expect(transfer.from != transfer.to && !fallen_.contains(transfer.to), "land goes to a living rival");
}

void Auditor::check_game_transfer(const Transfer& transfer) {
  const Attack& attack = game_.attack;
  const bool won = game_.result == Result::won;
  expect(game_.result != Result::even, "a draw moves nothing");
  expect(transfer.to == (won ? attack.attacker : attack.defender) &&
             transfer.from == (won ? attack.defender : attack.attacker),
         "land goes from the loser to the winner");
  moved_ += transfer.amount;
  expect(moved_ <= game_.stake, "a game moves no more than its stake");
  const bool takes_all = transfer.amount == live_[transfer.from][transfer.territory];
  expect(moved_ == game_.stake || takes_all, "the winner takes all that it may");
  note(moved_ < game_.stake, "the stake is more than the loser has");
  if (transfer.territory == attack.target) return;
  expect(!won && transfer.territory == attack.origin && live_[attack.attacker][attack.target] == 0 &&
             (attack.type == Type::battle ? rules_.battle_overflow : rules_.raid_overflow),
         "only an overflow moves land outside the target");
  note(true, "a defender takes from the origin");
}

void Auditor::check_decay(const Transfer& transfer) {
  expect(transfer.amount <= rules_.decay_per_week, "decay is gradual");
  expect(rules_.capitals_decay || transfer.territory != league_.factions[transfer.from].capital,
         "a capital does not decay");
  for (const auto& [member, round] : last_played_)
    expect(league_.members[member].side != transfer.from || league_.round - round >= rules_.idle_weeks,
           "only the idle decay");
  note(live_[transfer.to][transfer.territory] == 0, "decay goes to a neighbour");
  note(live_[transfer.to][transfer.territory] > 0, "decay goes to a rival inside");
}

void Auditor::check_week() {
  for (int territory = 0; territory < league_.map.size(); ++territory) {
    int total = 0;
    int holders = 0;
    for (int faction = 0; faction < rules_.players; ++faction) {
      expect(league_.live.share(faction, territory) == live_[faction][territory],
             "every share is accounted for");
      total += league_.live.share(faction, territory);
      holders += one_if(has(league_.live.estate(faction, sector_of(territory)).held, territory));
    }
    expect(total == 100 && holders <= 100 / rules_.hold, "a territory adds up to 100");
    note(holders > 1, "several factions Hold a territory");
  }
  expect(league_.consistent(), "what is kept up to date agrees with the shares and the roll");
  int enrolled = 0;
  for (int number = 0; number < rules_.players; ++number) {
    const Faction& faction = league_.factions[number];
    enrolled += faction.members;
    expect(faction.out == fallen_.contains(number), "conquest is final");
    expect(
        faction.out ? league_.live.total(number) == 0 : live_[number][faction.capital] > rules_.fatal_share,
        "survivors keep their capitals");
    expect(received_[number] <= quotas_[number], "a faction's Challenges are limited");
  }
  expect(!rules_.join_conqueror || enrolled == std::ssize(league_.members), "conquest loses no member");
  for (const int member : challengers_)
    expect(rules_.challenger_can_defend || !defenders_.contains(member), "a challenger does not defend");
  issued_ = received_ = quotas_ = casual_games_ = {};
  challengers_ = defenders_ = {};
}

}  // namespace wargauge::total_war
