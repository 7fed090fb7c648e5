#pragma once

#include <bitset>

#include "models/campaigns/total_war/territories.hpp"
#include "models/campaigns/total_war/world.hpp"

namespace wargauge::total_war {

// A set of factions.
using Factions = std::bitset<kMaxPlayers>;

template <class Visit>
void for_each_of(Factions factions, const Visit& visit) {
  for (std::uint64_t left = factions.to_ullong(); left != 0; left &= left - 1) visit(std::countr_zero(left));
}

// What the rules often ask of a faction's land.
struct Realm {
  int total = 0;
  int footholds = 0;  // territories that count as land, for the safety of a capital
  Territories land;
  Territories attackable;  // where it has enough to be named as the defender
  Territories held;
  Territories beside_held;
  Territories raid_origins;
};

// Who has what share of each territory.
class Board {
 public:
  explicit Board(const World& world);

  void clear();
  void add(int faction, int territory, int amount);

  int share(int faction, int territory) const { return shares_[faction * size_ + territory]; }
  Factions present(int territory) const { return present_[territory]; }
  int total(int faction) const { return realms_[faction].total; }
  const Realm& realm(int faction) const { return realms_[faction]; }

 private:
  const World* world_;
  int size_;
  std::vector<std::uint8_t> shares_;
  std::vector<Factions> present_;
  std::vector<Realm> realms_;
};

}  // namespace wargauge::total_war
