// Land that moves without a game: by decay, and by conquest.
#include <algorithm>
#include <utility>

#include "models/campaigns/total_war/rules.hpp"

namespace wargauge::total_war {
namespace {

Factions find_dormant(const League& league) {
  const Config& rules = league.rules;
  Factions dormant;
  for (int number = 0; number < rules.players; ++number) {
    const Faction& faction = league.factions[number];
    const bool is_idle =
        any_holds(faction.members == 0, league.round - faction.last_played >= rules.idle_weeks);
    dormant |= bit_if(all_hold(!faction.out, is_idle), number);
  }
  if (rules.idle_enforced_rate == 1) return dormant;
  for_each_of(dormant, [&](int number) {
    DiceStream dice = league.dice(Purpose::enforcement, number);
    dormant[number] = league.factions[number].members == 0 || happens(dice, rules.idle_enforced_rate);
  });
  return dormant;
}

bool is_immune(const League& league, int faction, int territory) {
  if (league.rules.capitals_decay) return false;
  if (league.rules.immune == Immune::own_capital) return territory == league.factions[faction].capital;
  return std::ranges::any_of(
      league.factions, [territory](const Faction& one) { return !one.out && one.capital == territory; });
}

// Those with a share of it that counts from next door.
Factions neighbours_in(const League& league, int territory) {
  const Factions present = league.live.present(territory);
  if (league.rules.neighbour_share == 1) return present;
  Factions large;
  for_each_of(present, [&](int rival) {
    large[rival] = league.live.share(rival, territory) >= league.rules.neighbour_share;
  });
  return large;
}

bool is_frontier(const League& league, int faction, int territory) {
  Factions neighbours;
  for (const int next : league.map.borders(territory)) neighbours |= neighbours_in(league, next);
  return neighbours.reset(faction).any();
}

// The largest rival there; failing that, the largest next door.
std::optional<int> find_heir(const League& league, int faction, int territory, Factions dormant,
                             std::uint32_t draw) {
  if (league.rules.decay_needs_border && !is_frontier(league, faction, territory)) return std::nullopt;
  const Factions heirs = (league.rules.decay_to_dormant ? ~Factions() : ~dormant).reset(faction);
  Favourite heir(draw);
  const auto offer = [&](Factions rivals, int where) {
    for_each_of(rivals & heirs, [&](int rival) {
      heir.offer(territory * kMaxPlayers + rival, league.live.share(rival, where));
    });
  };
  offer(league.live.present(territory), territory);
  if (!heir.chosen()) {
    for (const int next : league.map.borders(territory)) offer(neighbours_in(league, next), next);
  }
  const std::optional<int> chosen = heir.chosen();
  return chosen ? std::optional(*chosen % kMaxPlayers) : std::nullopt;
}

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
    if (member.side != fallen) continue;
    member.side = league.rules.join_conqueror ? conqueror : kNobody;
    if (member.side == kNobody) member.stop_playing();
  }
  Faction& vassal = league.factions[fallen];
  Faction& lord = league.factions[conqueror];
  if (league.rules.join_conqueror && vassal.members > 0) {
    lord.members += vassal.members;
    std::vector<int>& team = league.teams[conqueror];
    team.insert(team.end(), league.teams[fallen].begin(), league.teams[fallen].end());
    std::ranges::sort(team);
    lord.last_played = std::max(lord.last_played, vassal.last_played);
  }
  league.teams[fallen].clear();
  vassal.members = 0;
  vassal.out = true;
}

}  // namespace

void decay(League& league) {
  if (league.rules.decay_per_week == 0) return;
  const Factions dormant = find_dormant(league);
  league.decays.clear();
  for_each_of(dormant, [&](int faction) {
    const std::uint32_t draw = league.dice(Purpose::decay, faction)();
    const auto land = [&](int sector) { return league.live.estate(faction, sector).land; };
    league.world.for_each_in(land, [&](int territory) {
      if (is_immune(league, faction, territory)) return;
      if (const std::optional<int> heir = find_heir(league, faction, territory, dormant, draw))
        league.decays.push_back(
            {Cause::decay, faction, *heir, territory,
             std::min(league.rules.decay_per_week, league.live.share(faction, territory))});
    });
  });
  int told = kNobody;
  for (const Transfer& transfer : league.decays) {
    if (std::exchange(told, transfer.from) != transfer.from)
      league.tell(Event{.deed = league.factions[told].members == 0 ? Deed::lay_empty : Deed::lay_idle,
                        .faction = told});
    league.take(transfer);
  }
}

[[gnu::noinline]] void conquer_fallen(League& league) {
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
