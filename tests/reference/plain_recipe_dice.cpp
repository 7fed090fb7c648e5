#include "tests/reference/plain_recipe_dice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace wargauge::reference::plain {
namespace {

void address_parts(const Recipe& recipe, const std::string& key, Formula& formula, int& rolls) {
  static const std::set<std::string> rolling = {"chance", "poisson", "binomial", "hits", "roll"};
  if (recipe.formulas.contains(formula.name)) formula.stands_for = {recipe.formulas.at(formula.name)};
  if (recipe.tables.contains(formula.name)) formula.stands_for = recipe.tables.at(formula.name).cells;
  for (Formula& part : formula.arguments) address_parts(recipe, key, part, rolls);
  for (Formula& part : formula.stands_for) address_parts(recipe, key, part, rolls);
  if (formula.kind == Formula::Kind::dice || rolling.contains(formula.name))
    formula.purpose = purpose_named(fmt::format("{} {}", key, rolls++));
}

void address(const Recipe& recipe, const std::string& key, Formula& formula) {
  int rolls = 0;
  address_parts(recipe, key, formula, rolls);
}

void address(const Recipe& recipe, const std::string& key, std::optional<Formula>& formula) {
  if (formula) address(recipe, key, *formula);
}

}  // namespace

std::uint32_t purpose_named(const std::string& name) {
  std::uint32_t hash = 0x811C9DC5;
  for (const char letter : name) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x01000193;
  return hash | 1U << 31U;
}

void address_rolls(Recipe& recipe) {
  address(recipe, "rounds", recipe.rounds);
  address(recipe, "until", recipe.until);
  address(recipe, "pairing.when", recipe.takes_part);
  address(recipe, "pairing.allow", recipe.allow);
  address(recipe, "pairing.prefer", recipe.prefer);
  address(recipe, "map.capture", recipe.capture);
  address(recipe, "battle.strength", recipe.strength);
  address(recipe, "battle.edge", recipe.edge);
  address(recipe, "battle.score", recipe.score);
  address(recipe, "standings.condition", recipe.condition);
  address(recipe, "standings.out", recipe.out);
  for (Formula& formula : recipe.by) address(recipe, "standings.by", formula);
  for (Track& track : recipe.tracks) {
    address(recipe, "tracks." + track.name + ".start", track.start);
    address(recipe, "tracks." + track.name + ".min", track.least);
    address(recipe, "tracks." + track.name + ".max", track.most);
  }
  for (Rule& rule : recipe.rules) {
    address(recipe, "rules." + rule.name + ".when", rule.when);
    address(recipe, "rules." + rule.name + ".repeat", rule.repeat);
    for (Change& change : rule.changes)
      address(recipe, fmt::format("rules.{}.{}.{}", rule.name, change.verb, change.track), change.amount);
  }
  for (OwnMeasure& measure : recipe.measures) {
    address(recipe, "measures." + measure.name + ".when", measure.when);
    address(recipe, "measures." + measure.name + ".value", measure.value);
  }
}

std::uint32_t RecipeDice::word(std::uint32_t purpose, int seat, int die) const {
  Handful handful;
  const std::uint64_t quarter = campaign % 64 / 16;  // four campaigns share a quad
  roll_handful({seed, campaign - 16 * quarter, round, purpose}, step * 65536U + die * 64 + seat, handful);
  return handful[quarter][0];
}

double RecipeDice::for_result(int attacker, int defender) const {
  const std::uint32_t purpose = purpose_named("battle");
  return ((word(purpose, attacker) ^ word(purpose, defender)) + 0.5) * 0x1p-32;
}

double RecipeDice::for_casualties(int seat) const {
  return (word(purpose_named("battle"), seat) % 65536 + 0.5) / 65536;
}

DiceStream RecipeDice::stream(std::uint32_t purpose, int seat) const {
  return DiceStream({seed, campaign, round, purpose + 0x9E3779B1U * (1 + seat + step * kMaxPlayers)});
}

std::vector<int> RecipeDice::shuffled(std::uint32_t purpose, std::vector<int> seats) const {
  std::ranges::sort(seats, {}, [&](int seat) { return std::pair(word(purpose, seat), seat); });
  return seats;
}

}  // namespace wargauge::reference::plain
