#include "models/campaigns/total_war/casual.hpp"

#include <algorithm>

#include "models/campaigns/total_war/games.hpp"
#include "models/campaigns/total_war/targeting.hpp"

namespace wargauge::total_war {
namespace {

std::optional<Attack> propose(const League& league, int attacker, int defender, DiceStream& dice) {
  return choose_attack(league, league.members[attacker], Factions().set(league.members[defender].side), false,
                       dice);
}

void meet(League& league, int one, int other, int sitting) {
  const int index = sitting * kMostMembers + std::min(one, other);
  DiceStream dice = league.dice(Purpose::proposal, index);
  const bool consents = happens(dice, league.rules.consent_rate);
  if (happens(dice, 0.5)) std::swap(one, other);
  std::optional<Attack> attack = propose(league, one, other, dice);
  if (!attack) {
    std::swap(one, other);
    attack = propose(league, one, other, dice);
  }
  if (!attack) return;
  if (!consents) return league.tell(Event{Deed::declined, other, &*attack});
  DiceStream table = league.dice(Purpose::casual_game, index);
  play_game(league, *attack, one, other, table);
}

// Each in turn plays the next of another faction. A conquest takes effect for those who have yet to sit down.
void play_sitting(League& league, int sitting) {
  std::vector<int>& waiting = league.queue;
  waiting = league.attendees;
  DiceStream dice = league.dice(Purpose::pairing, sitting);
  shuffle(waiting, dice);
  while (!waiting.empty()) {
    const int one = waiting.back();
    waiting.pop_back();
    const int side = league.members[one].side;
    const auto rival = std::ranges::find_if(waiting, [&](int other) {
      return league.members[other].side != side && league.members[other].is_active();
    });
    if (rival == waiting.end() || side == kNobody) continue;
    const int other = *rival;
    waiting.erase(rival);
    meet(league, one, other, sitting);
  }
}

}  // namespace

bool plays_casual_games(const Config& rules, const Member& member) {
  return rules.casual && member.is_active() && member.games_wanted > 0 && member.policy != Policy::refuser;
}

void play_casual_games(League& league) {
  DiceStream dice = league.dice(Purpose::attendance);
  league.attendees.clear();
  for (int number = 0; number < std::ssize(league.members); ++number) {
    const Member& member = league.members[number];
    if (happens(dice, member.attendance) && plays_casual_games(league.rules, member))
      league.attendees.push_back(number);
  }
  for (int sitting = 0; league.attendees.size() > 1; ++sitting) {
    play_sitting(league, sitting);
    std::erase_if(league.attendees,
                  [&](int number) { return league.members[number].games_wanted <= sitting + 1; });
  }
}

}  // namespace wargauge::total_war
