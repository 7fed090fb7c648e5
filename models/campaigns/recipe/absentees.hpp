// Who is away in each campaign of a block, and what becomes of their games.
#pragma once

#include "models/campaigns/recipe/table_top.hpp"

namespace wargauge::recipe {

class Absentees {
 public:
  // One that is not played. It is forfeited if just one side is away.
  struct MissedGame {
    int lane = 0;
    Pair pair;
    bool is_forfeited = false;
  };

  explicit Absentees(TableTop& top);

  void begin();

  // As a round begins. It counts from the campaign's very first, which is 1.
  void call_roll(const Block& block, int round);

  // Once pairs are made, games that come to nothing are cancelled. Once meetings are counted, forfeits are
  // set aside, until the battles have been fought.
  void cancel_games();
  void set_forfeits_aside();
  void award_forfeits();

  void note_results();

  // A campaign with no set length is done when too few are left for anything to happen. Returns whether any
  // is.
  bool end_deserted();

  void score(Scores& scores) const { roll_.score(scores); }

  const Roll& roll(int lane) const { return roll_[lane]; }
  const SeatFlags& uncalled(int lane) const { return uncalled_[lane]; }
  const std::vector<MissedGame>& missed_games() const { return missed_; }

 private:
  void miss_game(int lane, int absentee);
  void part(int lane, Pair pair);

  TableTop& top_;
  const State& state_;
  const Attendance& attendance_;
  BlockRoll roll_;
  std::array<SeatFlags, kBlock> uncalled_;  // they are out, or have no part in the play-off
  std::vector<MissedGame> missed_;          // of the latest pairing
};

}  // namespace wargauge::recipe
