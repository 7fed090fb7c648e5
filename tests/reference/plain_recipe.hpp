// A second player of recipes, written plainly from docs/reference/recipes.md: one campaign at a time, with
// ordinary numbers, and no branch worked out unless it is taken. It shares with the product only the kit, the
// battle models and the addresses of its dice.
#pragma once

#include "tests/reference/plain_recipe_battles.hpp"

namespace wargauge::reference::plain {

struct Average {
  double total = 0;
  double cases = 0;
};

struct Chronicle {
  std::vector<std::vector<ExactStanding>> rounds = {};  // each by seat; one who is out has no condition
  Winners winners = {};
  bool is_cut_short = false;
  std::map<std::string, Average> measures = {};  // the recipe's own, `attacker_win_rate` and `draw_rate`
  std::vector<int> ranks = {};
  int games = 0;  // that were played
  int leavers = 0;
  std::string failure = {};  // if there is one, the rest means nothing
};

class PlainRecipe {
 public:
  // The atlas is null unless the recipe has a map.
  PlainRecipe(Recipe recipe, const Atlas* atlas);

  Chronicle play(std::uint64_t seed, std::uint64_t campaign);

  // The names, signs, functions, phases and failures that have come up in play.
  const std::set<std::string>& reached() const { return reached_; }

 private:
  Recipe recipe_;
  const Atlas* atlas_;
  PlainBattles battles_;
  std::set<std::string> reached_;
};

}  // namespace wargauge::reference::plain
