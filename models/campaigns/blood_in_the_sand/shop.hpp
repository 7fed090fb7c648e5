#pragma once

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

// One army's chance to spend, just before a battle.
class Shop {
 public:
  // `ceiling` is the most points that the battle could have.
  Shop(War& war, const Combatant& shopper, bool is_mover, int ceiling);

  const Pool& pool() const { return army_.pool; }

  bool has_room_for(Kind kind) const;

  // What the bank would pay, once the sites have; none if the rules or the bank forbid it.
  std::optional<int> cost_to_buy(Kind kind, bool hired) const;
  std::optional<int> cost_to_mend(int entry, int pieces) const;

  void buy(Kind kind, bool hired);
  void mend(int entry, int pieces);

 private:
  struct Bill {
    int paid = 0;
    std::array<int, kSiteKinds> sites_left{};
  };

  bool sells(bool hired) const;
  Bill bill_for(int price, bool hired) const;
  std::optional<int> if_affordable(int price, bool hired) const;
  void pay(int price, const Entry& entry, int mended);

  War& war_;
  Army& army_;
  Faction& faction_;
  bool at_home_;
  bool is_mover_;
  int room_;  // in points
  std::array<int, kSiteKinds> sites_left_;
};

}  // namespace wargauge::sand
