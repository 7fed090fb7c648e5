// Who meets whom in one campaign of a recipe.
#pragma once

#include "models/kit/pairings.hpp"
#include "tests/reference/plain_formulas.hpp"

namespace wargauge::reference::plain {

class Pairer {
 public:
  explicit Pairer(Position& position) : at_(position) {}

  // Those who take part in this round.
  const std::vector<int>& call_roll();

  // It also says who has a bye.
  Pairs pair_round();

  // The move, unless the player passes.
  std::optional<View> pick_territory(int turn, int seat);

  void seed_playoff();
  std::vector<int> contenders() const;

 private:
  struct Favourite {
    View option;
    double worth = 0;
  };

  bool is_passed_over(int seat) const;
  Pairs pair_by_rule();
  Pairs pair_by_challenge(std::vector<int> free);
  Favourite favourite(int turn, std::vector<View> options);
  std::vector<int> by_standing(const std::string& lots, const std::vector<int>& seats) const;

  Position& at_;
  std::vector<int> present_;
  int rounds_held_ = at_.recipe.played;
  League league_;
  Bracket bracket_;
};

}  // namespace wargauge::reference::plain
