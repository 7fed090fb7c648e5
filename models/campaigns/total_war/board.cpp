#include "models/campaigns/total_war/board.hpp"

#include <algorithm>
#include <cassert>

namespace wargauge::total_war {

Board::Board(const World& world)
    : world_(&world),
      size_(world.map.size()),
      sectors_(world.sectors),
      shares_(world.config.players * size_),
      present_(size_),
      realms_(world.config.players),
      estates_(world.config.players * sectors_) {}

void Board::clear() {
  std::ranges::fill(shares_, 0);
  std::ranges::fill(present_, Factions());
  std::ranges::fill(realms_, Realm());
  std::ranges::fill(estates_, Estate());
  shielded_ = {};
}

void Board::add(int faction, int territory, int amount) {
  const int before = share(faction, territory);
  const int after = before + amount;
  assert(after >= 0 && after <= kWhole);
  shares_[faction * size_ + territory] = static_cast<std::int16_t>(after);
  realms_[faction].total += amount;
  if (world_->band_of(before) != world_->band_of(after)) note_crossings(faction, territory, before, after);
}

void Board::note_crossings(int faction, int territory, int before, int after) {
  const Config& rules = world_->config;
  const auto rise_past = [=](int least) { return one_if(after >= least) - one_if(before >= least); };
  const int land = rise_past(1);
  const int attackable = rise_past(rules.min_defender_share);
  const int raid_origin = rise_past(rules.raid_origin_share);
  const int foothold = rise_past(rules.other_territory_share);
  const int hold = rise_past(rules.hold);

  // It comes into a set by 1, and leaves by -1.
  const Territories here = bit_if(true, territory);
  Estate& estate = estate_at(faction, territory);
  estate.land += land * here;
  estate.attackable += attackable * here;
  estate.raid_origins += raid_origin * here;
  present_[territory] ^= bit_if(land != 0, faction);

  Realm& realm = realms_[faction];
  realm.raid_origins += raid_origin;
  realm.outer_footholds += one_if(territory != realm.capital) * foothold;
  put(shielded_[sector_of(realm.capital)], realm.capital, realm.outer_footholds > 0);

  if (hold == 0) return;
  estate.held ^= here;
  for (const int next : world_->map.borders(territory)) note_holds_beside(faction, next);
}

void Board::note_holds_beside(int faction, int territory) {
  Territories holds = 0;
  Territories outposts = 0;
  for (int sector = 0; sector < sectors_; ++sector) {
    const Territories near = world_->borders(territory, sector) & estate(faction, sector).held;
    holds |= near;
    outposts |= near & ~only(realms_[faction].capital, sector);
  }
  Estate& there = estate_at(faction, territory);
  put(there.beside_held, territory, holds != 0);
  put(there.beside_outposts, territory, outposts != 0);
}

bool Board::consistent() const {
  const Config& rules = world_->config;
  bool agrees = true;
  for (int faction = 0; faction < rules.players; ++faction) {
    const auto is_held = [&](int territory) { return share(faction, territory) >= rules.hold; };
    const auto is_outpost = [&](int territory) {
      return is_held(territory) && territory != realm(faction).capital;
    };
    int raid_origins = 0;
    for (int territory = 0; territory < size_; ++territory) {
      const Estate& there = estate(faction, sector_of(territory));
      const int own = share(faction, territory);
      const std::span<const int> borders = world_->map.borders(territory);
      const auto check = [&](Territories set, bool is_in) {
        agrees = agrees && has(set, territory) == is_in;
      };
      check(there.land, own > 0);
      check(there.attackable, own >= rules.min_defender_share);
      check(there.raid_origins, own >= rules.raid_origin_share);
      check(there.held, is_held(territory));
      check(there.beside_held, std::ranges::any_of(borders, is_held));
      check(there.beside_outposts, std::ranges::any_of(borders, is_outpost));
      raid_origins += one_if(own >= rules.raid_origin_share);
    }
    agrees = agrees && raid_origins == realm(faction).raid_origins;
  }
  return agrees;
}

}  // namespace wargauge::total_war
