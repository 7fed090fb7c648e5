// Who joins the league, and who drifts away.
#include <algorithm>
#include <boost/random/normal_distribution.hpp>

#include "models/campaigns/total_war/players.hpp"
#include "models/campaigns/total_war/rules.hpp"

namespace wargauge::total_war {
namespace {

// A Poisson count, by inversion.
int count_newcomers(const World& world, DiceStream& dice) {
  double left = roll_fraction(dice);
  int count = 0;
  double chance = world.chance_of_no_newcomer;
  while (left > chance && chance > 0) {
    left -= chance;
    chance *= world.config.joins_per_week / ++count;
  }
  return count;
}

void welcome(League& league, int army, const SignUp* listed) {
  sign_up(league, army, listed);
  league.tell(Event{Deed::joined, league.member_count() - 1});
}

void admit_newcomers(League& league) {
  if (!league.rules.late_join) return;
  auto room = kMostMembers - std::ssize(league.members);
  for (const SignUp& listed : league.world.roster) {
    if (listed.round > 0 && listed.round >= league.round) --room;  // their places are kept
    if (listed.round > 0 && listed.round == league.round) welcome(league, listed.faction, &listed);
  }
  DiceStream dice = league.dice(Purpose::joins);
  for (auto left = std::min<std::ptrdiff_t>(room, count_newcomers(league.world, dice)); left > 0; --left)
    welcome(league, pick(dice, league.rules.players), nullptr);
}

void lose_quitters(League& league) {
  const auto draws = league.draws(Purpose::quitting, league.member_count());
  for (int number = 0; number < std::ssize(draws); ++number) {
    Member& member = league.members[number];
    if (!happens_by(draws[number], league.rules.turnout.chance_of_leaving(member.losing_run)) ||
        !member.is_active())
      continue;
    member.has_quit = true;
    member.stop_playing();
    std::erase(league.teams[member.side], number);
    league.tell(Event{Deed::quit, number});
  }
}

}  // namespace

void sign_up(League& league, int army, const SignUp* listed) {
  const Config& rules = league.rules;
  const Seat& seat = league.choices_of(army);
  const bool has_side = league.has_side(army);
  DiceStream dice = league.dice(Purpose::member, league.member_count());
  Member member{army,
                has_side ? league.factions[army].lord : kNobody,
                listed,
                rules.skill_sd * boost::random::normal_distribution<>()(dice),
                seat.attendance.value_or(rules.attendance),
                std::min(seat.games.value_or(rules.games_per_attendee), rules.casual_limit),
                seat.habits.policy,
                &seat.habits};
  if (listed != nullptr) {
    member.skill = listed->skill.value_or(member.skill);
    member.attendance = listed->attendance.value_or(member.attendance);
    member.policy = listed->policy.value_or(member.policy);
  }
  member.skill += league.skill_of(army);
  if (member.is_active()) {
    set_rates(rules, member);
    league.teams[member.side].push_back(league.member_count());
  }
  league.members.push_back(member);
  if (!has_side) return;
  Faction& faction = league.factions[member.side];
  ++faction.members;
  faction.last_played = std::max(faction.last_played, league.round - 1);
}

void enrol_founders(League& league) {
  const Config& rules = league.rules;
  for (const SignUp& listed : league.world.roster) {
    if (listed.is_founder(rules)) sign_up(league, listed.faction, &listed);
  }
  if (!rules.members_file.empty()) return;

  Sieve armies(league.queue);
  for (int army = 0; army < rules.players; ++army)
    armies.add_if(!rules.seats[army].members && league.has_side(army), army);
  std::span<int> open = armies.items();
  DiceStream dice = league.dice(Purpose::allocation);
  shuffle(open, dice);  // so that an uneven remainder favours no seat
  const int count = static_cast<int>(open.size());
  for (int i = 0; i < rules.members && count > 0; ++i)
    sign_up(league, open[rules.allocation == Allocation::even ? i % count : pick(dice, count)]);
  for (int army = 0; army < rules.players; ++army) {
    for (int i = 0; i < rules.seats[army].members.value_or(0); ++i) sign_up(league, army);
  }
}

void take_roll(League& league) {
  lose_quitters(league);
  admit_newcomers(league);
  league.tell(Event{Deed::roll_taken});
}

}  // namespace wargauge::total_war
