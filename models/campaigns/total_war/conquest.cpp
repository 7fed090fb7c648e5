#include "models/campaigns/total_war/conquest.hpp"

#include <algorithm>
#include <utility>

#include "models/favourite.hpp"

namespace wargauge::total_war {
namespace {

bool has_fallen(const League& league, int number) {
  const Faction& faction = league.factions[number];
  return !faction.out && league.live.share(number, faction.capital) <= league.rules.fatal_share;
}

int find_conqueror(const League& league, int fallen, DiceStream& dice) {
  const Faction& faction = league.factions[fallen];
  const int striker = faction.last_striker == kNobody ? kNobody : league.factions[faction.last_striker].lord;
  Favourite claim(dice());
  for (int rival = 0; rival < league.rules.players; ++rival) {
    if (rival == fallen || league.factions[rival].out) continue;
    claim.offer(rival, ranked(league.rules.credit == Credit::last_blow && rival == striker,
                              league.live.share(rival, faction.capital), rival == striker));
  }
  return claim.chosen().value_or(fallen);  // someone has the rest of the capital
}

void conquer(League& league, int fallen, int conqueror) {
  league.tell(Event{.deed = Deed::conquered, .faction = fallen, .conqueror = conqueror});
  league.merge_land(fallen, conqueror);
  for (Faction& faction : league.factions) {
    if (faction.lord == fallen) faction.lord = conqueror;
  }
  for (Member& member : league.members) {
    if (member.side == fallen) member.side = league.rules.join_conqueror ? conqueror : kNobody;
  }
  Faction& vassal = league.factions[fallen];
  Faction& lord = league.factions[conqueror];
  if (league.rules.join_conqueror && vassal.members > 0) {
    lord.members += vassal.members;
    lord.active += vassal.active;
    lord.last_played = std::max(lord.last_played, vassal.last_played);
  }
  vassal.members = vassal.active = 0;
  vassal.out = true;
}

}  // namespace

void conquer_fallen(League& league) {
  // One at a time, since a conqueror may get its own capital back with the spoils.
  while (std::exchange(league.capital_is_low, false)) {
    DiceStream dice = league.dice(Purpose::conquest, league.survivors());
    Favourite first(dice());
    for (int number = 0; number < league.rules.players; ++number) {
      if (has_fallen(league, number)) first.offer(number);
    }
    if (const std::optional<int> fallen = first.chosen()) {
      conquer(league, *fallen, find_conqueror(league, *fallen, dice));
      league.capital_is_low = true;
    }
  }
}

}  // namespace wargauge::total_war
