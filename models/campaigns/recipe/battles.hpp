// Fights the battles that are set up on a table top, and forces a player's first if the block asks.
#pragma once

#include <bitset>

#include "models/campaigns/recipe/table_top.hpp"
#include "sim/first_battle.hpp"

namespace wargauge::recipe {

class Battles {
 public:
  explicit Battles(TableTop& top);

  void fight(const Block& block);

 private:
  using Ending =
      std::array<double, 6>;  // of a battle: the outcome's columns, for the player and for the enemy

  void decide();
  void fight_one_at_a_time();
  void force(const Block& block);
  std::bitset<kBlock> find_awaited(const Block& block) const;
  void fill_cards(const Block& block) const;
  int round_in_history() const;
  template <class Visit>
  void for_each_part(int seat, int lane, const Visit& visit);

  TableTop& top_;
  const State& state_;
  const std::array<Column, 3> outcome_;
  std::vector<columns::Reals> kept_;  // the outcome's rows, while spare dice are rolled
};

}  // namespace wargauge::recipe
