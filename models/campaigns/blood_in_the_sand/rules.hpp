// The rules, and the choices that they leave to the players. The busiest are marked `flatten`: left to
// itself, GCC stops inlining early in a folder of this size.
#pragma once

#include <bitset>

#include "models/campaigns/blood_in_the_sand/war.hpp"

namespace wargauge::sand {

// The order of play (system.cpp).

void set_up(War& war);

// A week: each faction that has come takes its turn. Then it is the next round.
void play_round(War& war);

// Puts out the factions that the rules say are finished.
void eliminate(War& war);

bool is_over(const War& war);

// The faction's share of the victory, which goes to the survivors with the most territory.
double share_of_victory(const War& war, int faction);

// The factions that the rules let intercept that one's move there, if no enemy holds it.
Factions may_intercept(const War& war, int faction, int destination);

// The army crosses one border: it attacks, is intercepted, or marches in. Returns whether there was a battle.
bool move(War& war, Army& army, int destination);

// A battle: its size, who plays, who falls, and what that leaves behind (battle.cpp).

// The chance that a d6 with this modifier beats a plain one, with ties rolled again.
double chance_to_go_first(int modifier);

// The points that a side earns, besides its roll.
int bounties(const War& war, const Combatant& side, const Combatant& other);

// Both shop, muster, fight, are paid and take their wear. Nobody moves. Returns the mover's result. A forfeit
// is a win with no shopping and no casualties.
Result fight(War& war, Army& mover, Army& enemy, int territory, bool is_interception);

// Fields the strongest entries that fit the size, or by the rules the oldest, and benches the rest.
void muster(War& war, Combatant& side, int size);

// The fielded entries stand in a ring, in random order, each as wide as its worth. An arc of `share` of the
// ring falls. So every model dies with that chance, the total is close to it, and units tend to die whole.
void spread_losses(War& war, const Combatant& side, double share, DiceStream& dice);

// Wear, its clearing, lasting losses and the winning run.
void take_toll(War& war, const Combatant& side);

// One army's chance to spend, just before a battle.
class Shop {
 public:
  // A visit on paper changes only a copy of the list and the bank, in the scratchpad, and nobody is told.
  enum class Visit { real, on_paper };

  // `ceiling` is the most points that the battle could have.
  Shop(War& war, const Combatant& shopper, bool is_mover, int ceiling, Visit visit = Visit::real);

  const Pool& pool() const { return pool_; }
  std::int64_t bank() const { return bank_; }

  bool has_room_for(Kind kind) const;
  bool has_room() const;  // for anything
  bool mends(bool hired) const;

  // What the bank would pay, once the sites have; none if the rules or the bank forbid it.
  std::optional<int> cost_to_buy(Kind kind, bool hired) const;
  std::optional<int> cost_to_mend(int entry, int pieces) const;

  void buy(Kind kind, bool hired);
  void mend(int entry, int pieces);

 private:
  bool sells(bool hired) const;
  void count_discounts();
  int bill_for(int price, bool hired) const;
  void use_sites(int price, bool hired);
  std::optional<int> if_affordable(int price, bool hired) const;
  void pay(int price, const Entry& entry, int mended);

  War& war_;
  const Army& army_;
  const Faction& faction_;
  Visit visit_;
  Pool& pool_;
  std::int64_t& bank_;
  bool at_home_;
  bool is_mover_;
  int room_;  // in points
  std::array<int, kSiteKinds> sites_left_;
  std::array<int, 2> discounts_{};  // the most that those would take off a price: own, then hired
};

// Where players move, and which battles they seek or throw (players.cpp).

struct Move {
  int army = 0;  // from 0
  int destination = kNowhere;
};

// The next step of one of the armies that are `ready`; none is a pass.
std::optional<Move> choose_move(const War& war, int faction, std::bitset<kMostArmies> ready);

bool will_intercept(const War& war, const Army& army, const Army& mover, int destination);

// Of the refuges that the rules leave a beaten faction, it takes the one for which this is highest.
int appeal_of_refuge(const War& war, int faction, int refuge);

// It is worn enough to concede, for the sake of being refreshed.
bool wants_to_lose(const War& war, const Army& army);

// What they buy and mend (spending.cpp).

// The faction mends and buys as its policy says.
void spend(const War& war, int faction, Shop& shop);

// A size that both sides are willing and able to buy up to: the smaller list's, if there is no larger.
int agree_size(War& war, const Battle& battle);

}  // namespace wargauge::sand
