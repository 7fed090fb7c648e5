#include "models/campaigns/total_war/league.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace wargauge::total_war {

Board::Board(const World& world)
    : world_(&world),
      size_(world.map.size()),
      shares_(world.config.players * size_),
      present_(size_),
      realms_(world.config.players) {}

void Board::clear() {
  std::ranges::fill(shares_, 0);
  std::ranges::fill(present_, Factions());
  std::ranges::fill(realms_, Realm());
  shielded_ = {};
}

void Board::add(int faction, int territory, int amount) {
  const int before = share(faction, territory);
  const int after = before + amount;
  assert(after >= 0 && after <= kWhole);
  shares_[faction * size_ + territory] = static_cast<std::uint8_t>(after);
  present_[territory][faction] = after > 0;

  const Config& rules = world_->config;
  Realm& realm = realms_[faction];
  realm.total += amount;
  realm.footholds +=
      (after >= rules.other_territory_share ? 1 : 0) - (before >= rules.other_territory_share ? 1 : 0);
  shielded_.set(realm.capital,
                realm.footholds > (share(faction, realm.capital) >= rules.other_territory_share ? 1 : 0));
  realm.land.set(territory, after > 0);
  realm.attackable.set(territory, after >= rules.min_defender_share);
  realm.raid_origins.set(territory, after >= rules.raid_origin_share);
  if ((before >= rules.hold) == (after >= rules.hold)) return;
  realm.held.set(territory, after >= rules.hold);
  for (const int next : world_->map.borders(territory))
    realm.beside_held.set(next, !(world_->borders[next] & realm.held).empty());
}

League::League(const World& setting)
    : MapState(setting), live(setting), factions(rules.players), published_(setting) {
  members.reserve(kMostMembers);
  attendees.reserve(kMostMembers);
  queue.reserve(kMostMembers * rules.challenges_per_player);
  challenges.reserve(kMostMembers * rules.challenges_per_player * (rules.challenge_delay + 1));
  decays.reserve(rules.players * map.size());
}

void League::clear() {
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
    factions[number] = {queue[number], homeland.capital,
                        rules.seats[number].conqueror.value_or(number + 1) - 1, homeland.territories.empty()};
    live.set_capital(number, homeland.capital);
    for (const int territory : homeland.territories) live.add(number, territory, kWhole);
  }
  publish();
}

int League::owner_of(int territory) const {
  int owner = 0;
  for_each_of(live.present(territory), [&](int number) {
    if (live.share(number, territory) > live.share(owner, territory)) owner = number;
  });
  return owner;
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
