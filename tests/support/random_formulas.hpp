// Seeded formulas for a recipe, each using only what is known where it will stand.
#pragma once

#include "tests/reference/recipe_tree.hpp"

namespace wargauge::test {

// What a formula may use, as bits.
namespace may {
constexpr unsigned kTracks = 1U << 0U;
constexpr unsigned kRoll = 1U << 1U;
constexpr unsigned kShare = 1U << 2U;
constexpr unsigned kRank = 1U << 3U;
constexpr unsigned kGather = 1U << 4U;
constexpr unsigned kFail = 1U << 5U;
constexpr unsigned kEnemy = 1U << 6U;
constexpr unsigned kTarget = 1U << 7U;
constexpr unsigned kNeutral = 1U << 8U;
constexpr unsigned kAttacker = 1U << 9U;
constexpr unsigned kOutcome = 1U << 10U;

constexpr unsigned kAnywhere = kTracks | kRoll | kShare | kRank | kGather | kFail;
constexpr unsigned kInBattle = kAnywhere | kEnemy | kTarget | kAttacker;
}  // namespace may

class RandomFormulas {
 public:
  using Formula = reference::plain::Formula;

  // The recipe's names are read as each formula is made, so it may grow meanwhile. Formulas are meant to fail
  // only if they are `risky`.
  RandomFormulas(reference::plain::Recipe& recipe, DiceStream& dice, bool risky)
      : recipe_(recipe), dice_(dice), risky_(risky) {}

  Formula amount(unsigned uses, int depth);
  Formula test(unsigned uses, int depth);
  Formula number();

  void add_named_formula(const std::string& name, unsigned uses);
  void add_table(const std::string& name, unsigned uses);

  static Formula constant(double value);
  static Formula named(const std::string& name) { return {Formula::Kind::name, name}; }
  static Formula rolled(DiceTerm term) { return {.kind = Formula::Kind::dice, .dice = term}; }
  static Formula call(const std::string& name, std::vector<Formula> arguments);
  static Formula within(Formula value, double least, double most);

  template <class Item>
  Item one_of(const std::vector<Item>& items) {
    return items[pick(dice_, static_cast<int>(items.size()))];
  }

 private:
  Formula name(unsigned uses, bool is_test);
  std::vector<std::string> names(unsigned uses, bool is_test) const;
  Formula dice();
  Formula sum(unsigned uses, int depth);
  Formula function(unsigned uses, int depth);
  Formula partial(unsigned uses, int depth);
  Formula luck(unsigned uses, int depth);
  Formula gathered(unsigned uses, int depth);
  Formula look_up(unsigned uses, int depth);
  Formula whole(unsigned uses, int depth, int least, int most);
  std::vector<Range> headings();
  bool dares(unsigned uses) { return risky_ && (uses & may::kFail) != 0 && happens(dice_, 0.3); }

  reference::plain::Recipe& recipe_;
  DiceStream& dice_;
  bool risky_;
  std::map<std::string, unsigned> uses_of_;  // each named formula and table
};

}  // namespace wargauge::test
