#include "models/campaigns/total_war/league.hpp"

#include <algorithm>
#include <numeric>

namespace wargauge::total_war {

League::League(const World& setting)
    : world(setting),
      rules(setting.config),
      map(setting.map),
      live(setting),
      factions(rules.players),
      published_(setting) {
  members.reserve(kMostMembers);
  attendees.reserve(kMostMembers);
  queue.reserve(kMostMembers * rules.challenges_per_player);
  challenges.reserve(kMostMembers * rules.challenges_per_player * (rules.challenge_delay + 1));
  decays.reserve(rules.players * map.size());
}

void League::clear(Luck luck, Watcher& watcher) {
  luck_ = luck;
  watcher_ = &watcher;
  round = 0;
  capital_is_low = false;
  members.clear();
  challenges.clear();
  live.clear();

  queue.resize(rules.players);
  std::iota(queue.begin(), queue.end(), 0);
  DiceStream lots = dice(Purpose::seats);
  if (rules.shuffle_seats && !world.homelands.are_assigned) shuffle(queue, lots);
  for (int number = 0; number < rules.players; ++number) {
    const Homeland& homeland = world.homelands.all[queue[number]];
    factions[number] = {queue[number], homeland.capital, number};
    for (const int territory : homeland.territories) live.add(number, territory, kWhole);
  }
  publish();
}

int League::take(Transfer transfer) {
  transfer.amount = std::min(transfer.amount, live.share(transfer.from, transfer.territory));
  if (transfer.amount == 0) return 0;
  live.add(transfer.from, transfer.territory, -transfer.amount);
  live.add(transfer.to, transfer.territory, transfer.amount);
  if (transfer.territory == factions[transfer.from].capital) {
    factions[transfer.from].last_striker = transfer.to;
    if (live.share(transfer.from, transfer.territory) <= rules.fatal_share) capital_is_low = true;
  }
  tell(transfer);
  return transfer.amount;
}

void League::merge_land(int from, int to) {
  for (int territory = 0; territory < map.size(); ++territory) {
    take({Cause::conquest, from, to, territory, kWhole});
    const int shown = published_.share(from, territory);
    published_.add(from, territory, -shown);
    published_.add(to, territory, shown);
  }
}

int League::survivors() const { return static_cast<int>(std::ranges::count(factions, false, &Faction::out)); }

bool League::consistent() const {
  int total = 0;
  for (int number = 0; number < rules.players; ++number) {
    const Faction& faction = factions[number];
    total += live.total(number);
    if (faction.members != std::ranges::count(members, number, &Member::side) ||
        (faction.out && live.total(number) > 0))
      return false;
  }
  return total == kWhole * map.size();
}

}  // namespace wargauge::total_war
