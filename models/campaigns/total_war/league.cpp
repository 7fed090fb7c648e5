#include "models/campaigns/total_war/league.hpp"

#include <algorithm>
#include <numeric>

namespace wargauge::total_war {

League::League(const World& setting)
    : MapState(setting),
      live(setting),
      factions(rules.players),
      teams(rules.players),
      attendees(kMostMembers),
      queue(kMostMembers * rules.challenges_per_player),
      published_(setting),
      run_(2 * kMostMembers * rules.challenges_per_player),
      likely_owners_(map.size()) {
  members.reserve(kMostMembers);
  for (std::vector<int>& team : teams) team.reserve(kMostMembers);
  challenges.reserve(kMostMembers * rules.challenges_per_player * (rules.challenge_delay + 1));
  decays.reserve(rules.players * map.size());
}

void League::clear() {
  capital_is_low = false;
  members.clear();
  for (std::vector<int>& team : teams) team.clear();
  challenges.clear();
  live.clear();

  std::span<int> homes = numbers_below(rules.players);
  DiceStream lots = dice(Purpose::seats);
  if (rules.shuffle_seats && !world.homelands.are_assigned) shuffle(homes, lots);
  for (int number = 0; number < rules.players; ++number) {
    const Homeland& homeland = world.homelands.all[homes[number]];
    factions[number] = {homes[number], homeland.capital,
                        rules.seats[number].conqueror.value_or(number + 1) - 1, homeland.territories.empty()};
    live.set_capital(number, homeland.capital);
    for (const int territory : homeland.territories) live.add(number, territory, kWhole);
  }
  publish();
}

std::span<int> League::numbers_below(int count) {
  const std::span<int> numbers = std::span(queue).first(count);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

int League::owner_of(int territory) const {
  int& owner = likely_owners_[territory];
  if (2 * live.share(owner, territory) > kWhole) return owner;
  owner = 0;
  for_each_of(live.present(territory), [&](int number) {
    if (live.share(number, territory) > live.share(owner, territory)) owner = number;
  });
  return owner;
}

[[gnu::flatten, gnu::noinline]] int League::take(Transfer transfer) {
  transfer.amount = std::min(transfer.amount, live.share(transfer.from, transfer.territory));
  if (transfer.amount == 0) return 0;
  live.add(transfer.from, transfer.territory, -transfer.amount);
  live.add(transfer.to, transfer.territory, transfer.amount);
  Faction& loser = factions[transfer.from];
  const bool is_capital = transfer.territory == loser.capital;
  loser.last_striker += one_if(is_capital) * (transfer.to - loser.last_striker);
  if (all_hold(is_capital, live.share(transfer.from, transfer.territory) <= rules.fatal_share))
    capital_is_low = true;
  tell(transfer);
  return transfer.amount;
}

void League::merge_land(int from, int to) {
  const auto land = [&](int sector) {
    return live.estate(from, sector).land | published_.estate(from, sector).land;
  };
  world.for_each_in(land, [&](int territory) {
    take({Cause::conquest, from, to, territory, kWhole});
    const int shown = published_.share(from, territory);
    published_.add(from, territory, -shown);
    published_.add(to, territory, shown);
  });
}

int League::survivors() const { return static_cast<int>(std::ranges::count(factions, false, &Faction::out)); }

bool League::consistent() const {
  int total = 0;
  for (int number = 0; number < rules.players; ++number) {
    const Faction& faction = factions[number];
    total += live.total(number);
    const auto plays_for_it = [number](const Member& member) {
      return member.side == number && member.is_active();
    };
    if (faction.members != std::ranges::count(members, number, &Member::side) ||
        active(number) != std::ranges::count_if(members, plays_for_it) ||
        !std::ranges::is_sorted(teams[number]) || (faction.out && live.total(number) > 0))
      return false;
  }
  return total == kWhole * map.size() && live.consistent();
}

}  // namespace wargauge::total_war
