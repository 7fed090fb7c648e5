#include "models/campaigns/total_war/board.hpp"

#include <algorithm>
#include <cassert>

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
  realm.land.set(territory, after > 0);
  realm.attackable.set(territory, after >= rules.min_defender_share);
  realm.raid_origins.set(territory, after >= rules.raid_origin_share);
  if ((before >= rules.hold) == (after >= rules.hold)) return;
  realm.held.set(territory, after >= rules.hold);
  for (const int next : world_->map.borders(territory))
    realm.beside_held.set(next, !(world_->borders[next] & realm.held).empty());
}

}  // namespace wargauge::total_war
