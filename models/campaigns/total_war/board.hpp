// Who has what share of each territory, and the sets of territories that follow from that.
#pragma once

#include <bitset>

#include "models/campaigns/total_war/world.hpp"

namespace wargauge::total_war {

// A set of factions.
using Factions = std::bitset<kMaxPlayers>;

template <class Visit>
void for_each_of(Factions factions, const Visit& visit) {
  for_each_bit(factions.to_ullong(), visit);
}

// What the rules often ask of a faction's land as a whole.
struct Realm {
  int capital = 0;
  int total = 0;
  int outer_footholds = 0;  // territories that count as other land, for the safety of its capital
  int raid_origins = 0;
};

// What they ask of its land in one sector.
struct Estate {
  Territories land = 0;
  Territories attackable = 0;  // where it has enough to be named as the defender
  Territories raid_origins = 0;
  Territories held = 0;
  Territories beside_held = 0;
  Territories beside_outposts = 0;  // an outpost is any that it Holds but its capital
};

class Board {
 public:
  explicit Board(const World& world);

  void clear();

  // Before it has land.
  void set_capital(int faction, int territory) { realms_[faction].capital = territory; }
  void add(int faction, int territory, int amount);

  int share(int faction, int territory) const { return shares_[faction * size_ + territory]; }
  std::span<const std::int16_t> shares(int faction) const {
    return std::span(shares_).subspan(faction * size_, size_);
  }
  Factions present(int territory) const { return present_[territory]; }
  int total(int faction) const { return realms_[faction].total; }
  const Realm& realm(int faction) const { return realms_[faction]; }
  const Estate& estate(int faction, int sector) const { return estates_[faction * sectors_ + sector]; }

  // The capitals whose factions have other land.
  Territories shielded(int sector) const { return shielded_[sector]; }

  // The sets agree with the shares.
  bool consistent() const;

 private:
  Estate& estate_at(int faction, int territory) {
    return estates_[faction * sectors_ + sector_of(territory)];
  }
  void note_crossings(int faction, int territory, int before, int after);
  void note_holds_beside(int faction, int territory);

  const World* world_;
  int size_;
  int sectors_;
  std::vector<std::int16_t> shares_;
  std::vector<Factions> present_;
  std::vector<Realm> realms_;
  std::vector<Estate> estates_;
  std::array<Territories, kMostSectors> shielded_{};
};

}  // namespace wargauge::total_war
