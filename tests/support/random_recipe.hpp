// Seeded recipes, as trees and as text.
#pragma once

#include "tests/reference/recipe_tree.hpp"

namespace wargauge::test {

// It loads, but some of its campaigns may fail.
reference::plain::Recipe random_recipe(DiceStream& dice);

// A rule file, and one that extends it with the last of the rules.
struct RecipeText {
  static constexpr const char* kBaseName = "base.toml";

  std::string base;
  std::string extension;
};

// Formulas have as few brackets as precedence allows. The dice choose among spellings.
RecipeText write_recipe(const reference::plain::Recipe& recipe, DiceStream& dice);

}  // namespace wargauge::test
