// Challenges, and the forfeits for those that are not played.
#include <algorithm>
#include <cmath>

#include "models/campaigns/total_war/players.hpp"
#include "models/campaigns/total_war/rules.hpp"

namespace wargauge::total_war {
namespace {

int counted_members(const League& league, int faction) {
  return league.rules.count_idle_players ? league.factions[faction].members : league.active(faction);
}

bool has_had_quota(const League& league, int faction) {
  const std::int64_t quota =
      std::int64_t{counted_members(league, faction)} * league.rules.challenges_per_defender;
  return league.factions[faction].challenged >= std::max<std::int64_t>(1, quota);
}

template <class Test>
int any_member(const League& league, int faction, DiceStream& dice, const Test& is_willing) {
  Favourite anyone(dice());
  for (const int number : league.teams[faction]) offer_if(is_willing(league.members[number]), anyone, number);
  return anyone.chosen().value_or(kNobody);
}

// Who can be challenged this week.
struct Prospects {
  Factions within_quota;
  Factions with_volunteers;  // exposed, with anyone to ask
};

void issue(League& league, int challenger, int number, Prospects& prospects) {
  const Member& member = league.members[challenger];
  DiceStream dice = league.dice(Purpose::challenge, number);
  Factions open = prospects.within_quota;
  const double reluctance = roll_fraction(dice);
  for_each_of(prospects.with_volunteers & ~open,
              [&](int faction) { open[faction] = reluctance < league.habits_of(faction).volunteer_rate; });
  open.reset(member.side);
  const std::optional<Attack> attack = choose_attack(league, member, open, {.is_challenge = true}, dice);
  if (!attack) return;
  Challenge& challenge = league.challenges.emplace_back(
      Challenge{*attack, challenger, number, league.round + league.rules.challenge_delay});
  league.tell(Event{Deed::challenged, challenger, &*attack});
  if (!prospects.within_quota[attack->defender]) {
    challenge.volunteer = any_member(league, attack->defender, dice, [](const Member&) { return true; });
    league.tell(Event{Deed::volunteered, challenge.volunteer, &*attack});
  }
  ++league.factions[attack->defender].challenged;
  prospects.within_quota[attack->defender] = !has_had_quota(league, attack->defender);
}

// Returns whether it is off.
bool call_off_if_void(const League& league, Challenge& challenge) {
  if (challenge.is_off) return true;
  challenge.is_off =
      league.factions[challenge.attack.attacker].out || league.factions[challenge.attack.defender].out;
  if (challenge.is_off) league.tell(Event{Deed::voided, challenge.challenger, &challenge.attack});
  return challenge.is_off;
}

int find_defender(const League& league, const Challenge& challenge) {
  const Config& rules = league.rules;
  const auto is_barred = [&rules](const Member& member) {
    return all_hold(member.commitments > 0, !rules.challenger_can_defend);
  };
  if (challenge.volunteer != kNobody && league.members[challenge.volunteer].is_active() &&
      !is_barred(league.members[challenge.volunteer]))
    return challenge.volunteer;
  DiceStream dice = league.dice(Purpose::answer, challenge.number);
  return any_member(league, challenge.attack.defender, dice, [&](const Member& member) {
    return all_hold(happens(dice, member.habits->accept_rate), member.defences < rules.defences_per_player,
                    !is_barred(member));
  });
}

bool would_withdraw(const Config& rules, const Member& challenger) {
  return rules.can_withdraw && challenger.habits->withdraws == Withdraws::to_defend;
}

void answer(League& league, Challenge& challenge) {
  const Config& rules = league.rules;
  Member& challenger = league.members[challenge.challenger];
  if (!would_withdraw(rules, challenger)) --challenger.commitments;
  if (call_off_if_void(league, challenge)) return;
  if (rules.can_withdraw &&
      (challenger.has_quit || (challenger.defences > 0 && !rules.challenger_can_defend))) {
    challenge.is_off = true;
    return league.tell(Event{Deed::withdrawn, challenge.challenger, &challenge.attack});
  }
  challenge.defender = find_defender(league, challenge);
  if (challenge.defender == kNobody) return;
  ++challenger.commitments;
  ++league.members[challenge.defender].defences;
}

// One of the two has failed to appear, or both have.
[[gnu::noinline]] void miss_challenge(League& league, const Challenge& challenge, Absentees absent,
                                      DiceStream& dice) {
  Deed why = absent.attacker ? Deed::challenger_absent : Deed::defender_absent;
  if (absent.attacker && absent.defender) why = Deed::both_absent;
  if (league.rules.absent == Absence::forfeit && why != Deed::both_absent)
    return forfeit(league, challenge, why, dice);
  league.tell(Event{why, absent.attacker ? challenge.challenger : challenge.defender, &challenge.attack});
  if (league.rules.absent == Absence::stand_in)
    play_game(league, challenge.attack, challenge.challenger, challenge.defender, dice, absent);
}

void play_challenge(League& league, Challenge& challenge) {
  if (call_off_if_void(league, challenge)) return;
  DiceStream dice = league.dice(Purpose::challenge_game, challenge.number);
  const bool challenger_absent =
      happens(dice, league.rules.absent_rate) || league.members[challenge.challenger].has_quit;
  const bool defender_absent = happens(dice, league.rules.absent_rate);
  if (challenge.defender == kNobody) return forfeit(league, challenge, Deed::unanswered, dice);
  if (challenger_absent || defender_absent)
    return miss_challenge(league, challenge, {challenger_absent, defender_absent}, dice);
  play_game(league, challenge.attack, challenge.challenger, challenge.defender, dice);
}

// The defender takes the capital first, if it may and will; then where it is itself strongest.
void take_anywhere(League& league, int from, int to, int owed, DiceStream& dice) {
  const int capital = league.factions[from].capital;
  const bool may_take_capital = league.rules.forfeit_takes_capital;
  if (may_take_capital && league.habits_of(to).takes_penalty == Penalty::capital)
    owed -= league.take({Cause::forfeit, from, to, capital, owed});
  const auto others = [&](int sector) {
    return league.live.estate(from, sector).land & ~only(capital, sector);
  };
  while (owed > 0) {
    Favourite best(dice());
    league.world.for_each_in(others,
                             [&](int territory) { best.offer(territory, league.live.share(to, territory)); });
    const std::optional<int> territory = best.chosen();
    if (!territory) break;
    owed -= league.take({Cause::forfeit, from, to, *territory, owed});
  }
  if (may_take_capital) league.take({Cause::forfeit, from, to, capital, owed});
}

int stakes_for(const Config& rules, Deed why) {
  if (why == Deed::unanswered) return rules.forfeit_unanswered;
  return why == Deed::defender_absent ? rules.forfeit_defender_absent : rules.forfeit_challenger_absent;
}

}  // namespace

bool is_exposed(const League& league, int faction) {
  return all_hold(league.rules.challenges, !league.factions[faction].out,
                  counted_members(league, faction) >= league.rules.min_target_players);
}

[[gnu::flatten]] void issue_challenges(League& league) {
  const Config& rules = league.rules;
  Prospects prospects;
  for (int faction = 0; faction < rules.players; ++faction) {
    league.factions[faction].challenged = 0;
    const bool exposed = is_exposed(league, faction);
    prospects.within_quota |= bit_if(exposed, faction);
    prospects.with_volunteers |= bit_if(all_hold(exposed, league.active(faction) > 0), faction);
  }
  const int allowed = rules.challenges_per_player;
  const auto draws = league.draws(Purpose::issuing, 2 * allowed * league.member_count());  // half to shuffle
  Sieve wished(league.queue);
  int number = 0;
  for (const Member& member : league.members) {
    const double rate = challenge_rate(league, member);
    for (const int end = number + allowed; number < end; ++number)
      wished.add_if(happens_by(draws[number], rate), number);
  }
  shuffle_by(draws.subspan(number), wished.items());  // the early ones use up the quotas
  for (const int one : wished.items()) issue(league, one / allowed, one, prospects);
}

[[gnu::flatten]] void resolve_challenges(League& league) {
  const auto later = std::ranges::upper_bound(league.challenges, league.round, {}, &Challenge::due);
  const std::span<Challenge> due(league.challenges.begin(), later);
  if (due.empty()) return;
  for (Member& member : league.members) member.defences = member.commitments = 0;
  // A Challenge that will not be withdrawn binds its maker until it is answered.
  for (const Challenge& challenge : due) {
    Member& challenger = league.members[challenge.challenger];
    challenger.commitments += would_withdraw(league.rules, challenger) ? 0 : 1;
  }
  DiceStream dice = league.dice(Purpose::answering);
  std::span<int> order = league.numbers_below(static_cast<int>(due.size()));
  shuffle(order, dice);
  for (const int next : order) answer(league, due[next]);
  shuffle(order, dice);
  for (const int next : order) play_challenge(league, due[next]);
  league.challenges.erase(league.challenges.begin(), later);
}

[[gnu::noinline]] void forfeit(League& league, const Challenge& challenge, Deed why, DiceStream& dice) {
  const Config& rules = league.rules;
  const Attack& attack = challenge.attack;
  const int member = why == Deed::defender_absent ? challenge.defender : challenge.challenger;
  league.tell(Event{why, member, &attack});

  const bool has_scenario = happens(dice, rules.scenario_rate) && rules.forfeit_includes_bonus;
  int owed = stakes_for(rules, why) * stake_of(rules, attack, attack.size, has_scenario);
  if (why != Deed::unanswered && happens(dice, rules.excused_rate)) {
    owed = static_cast<int>(std::lround(owed * rules.excused_multiplier));
    league.tell(Event{Deed::excused, member, &attack});
  }
  if (why == Deed::challenger_absent) {
    take_anywhere(league, attack.attacker, attack.defender, owed, dice);
  } else {
    league.take({Cause::forfeit, attack.defender, attack.attacker, attack.target, owed});
  }
  if (rules.check == Check::immediate) conquer_fallen(league);
}

}  // namespace wargauge::total_war
