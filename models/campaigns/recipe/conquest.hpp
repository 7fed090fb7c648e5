// Moves on the map in every campaign of a block. The players take turns, so a turn has one battle at most.
#pragma once

#include "models/campaigns/recipe/chooser.hpp"

namespace wargauge::recipe {

class Conquest {
 public:
  struct Move {
    int seat = -1;    // if nobody has this turn
    int target = -1;  // if the player passes
    int owner = map::kUnowned;
  };

  Conquest(TableTop& top, const Atlas& atlas);

  void set_up();
  void draw_order();

  // Takes neutral land, or sets up a battle.
  void move(int turn);
  void take_what_was_won();

  // That of players who are out becomes neutral.
  void abandon_land();

  const Lands& lands(int lane) const { return lands_[lane]; }
  const Move& last_move(int lane) const { return moves_[lane]; }

 private:
  void count_land(int seat, int lane);
  void spare_absentees(int lane);
  void describe(int territory, int row, int lane);
  void describe_targets(const Row& territories, int row, Row& links);

  TableTop& top_;
  const State& state_;
  bool has_out_rule_;          // so that a player may go out with land
  std::vector<int> features_;  // those that any formula reads
  Chooser chooser_;
  std::vector<Lands> lands_;  // these are by lane
  std::vector<SeatOrder> orders_;
  std::array<Move, kBlock> moves_;
};

}  // namespace wargauge::recipe
