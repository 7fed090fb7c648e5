#include "models/campaigns/total_war/decay.hpp"

#include <algorithm>

#include <utility>

#include "models/favourite.hpp"

namespace wargauge::total_war {
namespace {

Factions find_dormant(const League& league) {
  Factions dormant;
  for (int number = 0; number < league.rules.players; ++number) {
    const Faction& faction = league.factions[number];
    if (faction.out || (faction.members > 0 && league.round - faction.last_played < league.rules.idle_weeks))
      continue;
    DiceStream dice = league.dice(Purpose::enforcement, number);
    dormant[number] = faction.members == 0 || happens(dice, league.rules.idle_enforced_rate);
  }
  return dormant;
}

bool is_immune(const League& league, int faction, int territory) {
  if (league.rules.capitals_decay) return false;
  if (league.rules.immune == Immune::own_capital) return territory == league.factions[faction].capital;
  return std::ranges::any_of(
      league.factions, [territory](const Faction& one) { return !one.out && one.capital == territory; });
}

// The largest rival there; failing that, the largest next door.
std::optional<int> find_heir(const League& league, int faction, int territory, Factions dormant,
                             std::uint32_t draw) {
  const Board& board = league.live;
  const Factions heirs = league.rules.decay_to_dormant ? ~Factions() : ~dormant;
  Favourite heir(draw);
  const auto offer = [&](int rival, std::int64_t rank) {
    if (heirs[rival]) heir.offer(territory * kMaxPlayers + rival, rank);
  };
  bool is_frontier = false;
  for (const int next : league.map.borders(territory)) {
    for_each_of(board.present(next).reset(faction), [&](int rival) {
      if (board.share(rival, next) < league.rules.neighbour_share) return;
      is_frontier = true;
      offer(rival, ranked(0, board.share(rival, next)));
    });
  }
  if (!is_frontier && league.rules.decay_needs_border) return std::nullopt;
  for_each_of(board.present(territory).reset(faction),
              [&](int rival) { offer(rival, ranked(board.share(rival, territory), 0)); });
  const std::optional<int> chosen = heir.chosen();
  return chosen ? std::optional(*chosen % kMaxPlayers) : std::nullopt;
}

}  // namespace

void decay(League& league) {
  if (league.rules.decay_per_week == 0) return;
  const Factions dormant = find_dormant(league);
  league.decays.clear();
  for_each_of(dormant, [&](int faction) {
    const std::uint32_t draw = league.dice(Purpose::decay, faction)();
    league.live.realm(faction).land.for_each([&](int territory) {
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

}  // namespace wargauge::total_war
