// Pairs a round in every campaign of a block, by the kit's pairings. Moves on a map are not its business.
#pragma once

#include "models/campaigns/recipe/chooser.hpp"

namespace wargauge::recipe {

class Matchmaker {
 public:
  explicit Matchmaker(TableTop& top);

  // Campaigns that are not in their play-off. `round` counts from 0, at the first that is played now.
  void pair_round(int round);

  // Once the table top has drawn the seeds.
  void seed_playoff(int lane);

  void pair_playoffs();

 private:
  // One who finds no target that is allowed stays free, and may yet be challenged.
  struct Challenges {
    SeatOrder free;
    SeatSet have_chosen = 0;
    Pairs pairs;
  };

  template <class PairUp>
  void pair_each(const PairUp& pair_up);
  void pair_by_rule(int round);
  void pair_by_seat(int round);
  Pairs pair_knockout(int round, int lane, std::span<const int> seats);
  void read_free(int lane, SeatOrder& order) const;
  void add_fixtures();
  void pair_by_challenge();
  bool find_challengers();

  TableTop& top_;
  const State& state_;
  const Position& position_;
  bool pairs_everyone_;  // by the rule: nobody is ever away, or has a fixture of their own
  League league_so_far_;
  Chooser chooser_;
  std::vector<League> leagues_;  // these are by lane
  std::vector<Bracket> brackets_;
  std::vector<Challenges> challenges_;
  std::array<int, kBlock> rounds_held_{};  // fixtures wait while everyone sits out
};

}  // namespace wargauge::recipe
