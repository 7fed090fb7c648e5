// Arguments are made within braces, which fix their order, so that a seed gives one recipe on any compiler.
#include "tests/support/random_formulas.hpp"

#include <algorithm>
#include <cmath>

namespace wargauge::test {

using reference::plain::Formula;

Formula RandomFormulas::constant(double value) {
  const Formula size = {.number = std::abs(value)};
  return value < 0 ? call("negate", {size}) : size;
}

Formula RandomFormulas::call(const std::string& name, std::vector<Formula> arguments) {
  return {Formula::Kind::call, name, std::move(arguments)};
}

Formula RandomFormulas::within(Formula value, double least, double most) {
  return call("clamp", {std::move(value), constant(least), constant(most)});
}

Formula RandomFormulas::number() {
  return constant(one_of<double>(
      {0, 1, 1, 2, 2, 3, 4, 5, 7, 10, 100, 0.5, 0.5, 1.5, 2.5, 0.1, 0.2, 0.3, 0.29, -1, -2.5}));
}

Formula RandomFormulas::amount(unsigned uses, int depth) {
  if (depth == 0) {
    if ((uses & may::kRoll) != 0 && happens(dice_, 0.15)) return dice();
    return happens(dice_, 0.25) ? number() : name(uses, false);
  }
  const int below = pick(dice_, depth);
  switch (pick(dice_, 12)) {
    case 0:
      return test(uses, depth);
    case 1:
      return call("if", {test(uses, below), amount(uses, depth - 1)});
    case 2:
      return call("if", {test(uses, below), amount(uses, depth - 1), amount(uses, below)});
    case 3:
    case 4:
      return function(uses, depth - 1);
    case 5:
      return partial(uses, depth - 1);
    case 6:
      return luck(uses, depth - 1);
    case 7:
      return gathered(uses, depth - 1);
    case 8:
      return look_up(uses, depth - 1);
    default:
      return sum(uses, depth - 1);
  }
}

Formula RandomFormulas::test(unsigned uses, int depth) {
  if (depth == 0 && happens(dice_, 0.6)) return name(uses, happens(dice_, 0.8));
  const int below = std::max(0, depth - 1);
  const int kind = depth == 0 ? 0 : pick(dice_, 8);
  if (kind == 7 && (uses & may::kRoll) != 0)
    return call(
        "chance",
        {happens(dice_, 0.5) ? constant(0.25) : call("/", {within(amount(uses, below), 0, 5), constant(5)})});
  if (kind == 6) return call("not", {happens(dice_, 0.7) ? test(uses, below) : amount(uses, below)});
  if (kind >= 4) {
    Formula joined = call(one_of<std::string>({"and", "or"}), {test(uses, below), test(uses, below)});
    if (happens(dice_, 0.2)) joined.arguments.push_back(amount(uses, below));
    return joined;
  }
  Formula compared =
      call(one_of<std::string>({"=", "<>", "<", "<=", ">", ">="}), {amount(uses, below), amount(uses, 0)});
  // 3d6 >= 4 is refused, since it may mean the dice one by one.
  if (compared.arguments[1].kind == Formula::Kind::number) compared.arguments[0].dice.count = 1;
  if (compared.arguments[0].dice.count == 1) compared.arguments[0].dice.keep = 0;
  return compared;
}

std::vector<std::string> RandomFormulas::names(unsigned uses, bool is_test) const {
  std::vector<std::string> names;
  const auto offer = [&](bool is_known, unsigned needs, std::initializer_list<const char*> some) {
    if (is_known && (needs & ~uses) == 0) names.insert(names.end(), some.begin(), some.end());
  };
  const bool has_map = !recipe_.map.empty();
  const bool has_features = recipe_.map.find("mine") != std::string::npos;
  offer(true, may::kTracks, {"bye", "playoff"});
  offer(true, may::kAttacker, {"attacker", "attacker"});
  offer(true, may::kOutcome, {"won", "won", "won", "lost", "lost", "drew"});
  offer(!recipe_.attendance.is_full(), may::kTracks, {"absent"});
  offer(!recipe_.attendance.is_full(), may::kOutcome, {"forfeit"});
  offer(has_features, may::kTarget, {"target.mine", "target.port"});
  offer(has_map, may::kNeutral, {"neutral", "neutral"});
  if (is_test && !names.empty()) return names;

  offer(true, 0, {"seat", "skill", "players", "round"});
  offer(recipe_.rounds || recipe_.pairing == "knockout", 0, {"rounds"});
  offer(true, may::kTracks, {"wins", "draws", "losses", "streak"});
  offer(recipe_.players < 20, may::kRank, {"rank", "rank"});
  offer(true, may::kEnemy, {"met"});
  offer(true, may::kOutcome, {"casualties", "casualties"});
  offer(recipe_.score.has_value(), may::kOutcome, {"scored", "scored"});
  offer(has_map, 0, {"land", "land"});
  offer(has_features, 0, {"land.mine", "land.port"});
  for (const auto& [name, value] : recipe_.custom) offer(true, 0, {name.c_str()});
  for (const auto& [name, choice] : recipe_.choices) offer(true, 0, {name.c_str()});
  for (const auto& [name, formula] : recipe_.formulas)
    offer(true, uses_of_.at(name), {name.c_str(), name.c_str()});
  for (const auto& track : recipe_.tracks)
    offer(true, 0, {track.name.c_str(), track.name.c_str(), track.name.c_str()});
  return names;
}

Formula RandomFormulas::name(unsigned uses, bool is_test) {
  if ((uses & may::kEnemy) == 0 || happens(dice_, 0.7)) return named(one_of(names(uses, is_test)));
  // Outside a battle, the enemy has no enemy.
  const unsigned theirs = (uses & may::kAttacker) != 0 ? uses : uses & may::kAnywhere;
  Formula formula = named(one_of(names(theirs, is_test)));
  const std::vector<std::string> nobodys = {"round", "rounds",      "playoff",    "players",
                                            "met",   "target.mine", "target.port"};
  formula.is_enemys =
      std::ranges::count(nobodys, formula.name) == 0 && !recipe_.custom.contains(formula.name);
  return formula;
}

Formula RandomFormulas::dice() {
  return rolled(one_of<DiceTerm>({{1, 6},
                                  {1, 6},
                                  {2, 6},
                                  {1, 3},
                                  {5, 4},
                                  {1, 100},
                                  {4, 6, 3},
                                  {2, 6, -1},
                                  {.least = 3},
                                  {.explodes = true},
                                  {.digits = 2}}));
}

Formula RandomFormulas::sum(unsigned uses, int depth) {
  if (happens(dice_, 0.1)) return call("negate", {amount(uses, depth)});
  if (happens(dice_, 0.15))
    return call(one_of<std::string>({"/", "//", "%"}),
                {amount(uses, depth), constant(one_of<double>({2, 3, 10, 0.1, -4}))});
  return call(one_of<std::string>({"+", "+", "-", "-", "*"}), {amount(uses, depth), amount(uses, depth)});
}

Formula RandomFormulas::function(unsigned uses, int depth) {
  Formula made = call(one_of<std::string>({"min", "max", "clamp", "abs", "floor", "ceil", "round"}),
                      {amount(uses, depth)});
  std::vector<Formula>& arguments = made.arguments;
  if (made.name == "clamp")
    return call("clamp", {arguments[0], call("min", {amount(uses, 0), constant(2)}), constant(9)});
  if (made.name == "min" || made.name == "max") {
    for (int more = 1 + pick(dice_, 2); more > 0; --more)
      arguments.push_back(amount(uses, pick(dice_, depth + 1)));
  } else if (made.name != "abs" && happens(dice_, 0.3)) {
    arguments.push_back(
        constant(made.name == "round" ? pick(dice_, 4) - 1 : one_of<double>({5, 50, 0.5, 0.1})));
  }
  return made;
}

// One that has no answer for some values. As a rule they are kept from it, often by a branch that is not
// taken.
Formula RandomFormulas::partial(unsigned uses, int depth) {
  const Formula other = amount(uses, depth);
  const Formula value = amount(uses & ~(may::kRoll | may::kShare), depth);
  const Formula zero = constant(0);
  const auto kind = one_of<std::string>({"/", "/", "//", "%", "sqrt", "ln", "exp", "^"});
  if (kind == "exp") return call(kind, {within(other, -3, 3)});
  if (kind == "^") {
    const Formula exponent =
        happens(dice_, 0.5) ? constant(one_of<double>({2, 3, 0.5, -1, 1.5})) : within(value, -2, 3);
    if (dares(uses)) return call(kind, {within(other, -9, 9), exponent});
    if (happens(dice_, 0.6)) return call(kind, {within(other, 0.5, 9), exponent});
    const Formula small = happens(dice_, 0.5) ? constant(one_of<double>({-2, 3})) : within(other, -9, 9);
    const Formula square = call(kind, {small, constant(2)});
    return one_of<Formula>({square, call("negate", {square}), call(kind, {square, constant(2)})});
  }
  const bool is_division = kind != "sqrt" && kind != "ln";
  Formula made = is_division ? call(kind, {other, value}) : call(kind, {value});
  if (dares(uses)) return made;
  const Formula size = call("abs", {value});
  const Formula is_safe =
      is_division ? call(">", {size, constant(0.01)}) : call(kind == "ln" ? ">" : ">=", {value, zero});
  const Formula is_big = call(">", {made, constant(1)});
  return one_of<Formula>({call("if", {is_safe, made}), call("if", {call("not", {is_safe}), number(), made}),
                          call("and", {is_safe, is_big}), call("or", {call("not", {is_safe}), is_big})});
}

Formula RandomFormulas::whole(unsigned uses, int depth, int least, int most) {
  if (dares(uses)) return call("min", {amount(uses, depth), constant(most)});
  if (happens(dice_, 0.3)) return constant(least + pick(dice_, most - least + 1));
  return within(call("round", {amount(uses, depth)}), least, most);
}

Formula RandomFormulas::luck(unsigned uses, int depth) {
  if ((uses & may::kRoll) == 0) return sum(uses, depth);
  switch (pick(dice_, 8)) {
    case 0:
      return call("poisson", {within(amount(uses, depth), dares(uses) ? -1 : 0, 40)});
    case 1:
      return call("binomial", {whole(uses, depth, 0, 30), within(amount(uses, 0), 0.1, 1)});
    case 2:
      return call("hits", {whole(uses, depth, 0, 12), whole(uses & ~may::kFail, 0, 0, 8)});
    case 3:
      return call("hits", {whole(uses, depth, 0, 12), constant(7), whole(uses, 0, 1, 12)});
    case 4:
      return call("roll", {whole(uses, depth, 0, 5), whole(uses, 0, 1, 20)});
    case 5:
      return call("roll", {whole(uses, depth, 0, 5), whole(uses, 0, 1, 20), whole(uses, 0, 0, 4)});
    default:
      break;
  }
  if ((uses & may::kShare) == 0) return dice();
  const unsigned inner = (uses & may::kAttacker) != 0 ? uses : uses & may::kAnywhere;
  return call("shared", {happens(dice_, 0.6) ? dice() : call("+", {dice(), amount(inner, depth)})});
}

// These are slow to work out plainly among many players, above all one within another.
Formula RandomFormulas::gathered(unsigned uses, int depth) {
  if ((uses & may::kGather) == 0 || (recipe_.players > 20 && recipe_.pairing == "challenge"))
    return function(uses, depth);
  const auto kind = one_of<std::string>({"highest", "lowest", "total", "average", "opponents"});
  unsigned inner = uses & (may::kTracks | may::kRoll | may::kFail | may::kAttacker | may::kOutcome);
  if (recipe_.players <= 5) inner |= uses & (may::kGather | may::kRank);
  if (kind == "opponents") inner &= ~(may::kRoll | may::kFail);  // it reads those who are out too
  Formula made = call(kind, {amount(inner, std::min(depth, 1))});
  if ((kind == "total" || kind == "average") && happens(dice_, 0.4))
    made.arguments.push_back(call("%", {named(one_of<std::string>({"seat", "wins"})), constant(2)}));
  return made;
}

Formula RandomFormulas::look_up(unsigned uses, int depth) {
  std::vector<std::string> known;
  for (const auto& [name, table] : recipe_.tables) {
    if ((uses_of_.at(name) & ~uses) == 0) known.push_back(name);
  }
  if (known.empty()) return sum(uses, depth);
  const auto heading = [&] {
    return (uses & may::kRoll) != 0 && happens(dice_, 0.4) ? rolled({2, 6}) : whole(uses, depth, 1, 12);
  };
  Formula made = call(one_of(known), {heading()});
  if (!recipe_.tables.at(made.name).columns.empty()) made.arguments.push_back(heading());
  return made;
}

// They cover 1 to 12.
std::vector<Range> RandomFormulas::headings() {
  std::vector<Range> ranges;
  while (ranges.empty() || ranges.back().high < 12) {
    const double low = ranges.empty() ? 1 : ranges.back().high + 1;
    ranges.push_back({low, low + pick(dice_, 9)});
  }
  if (happens(dice_, 0.5)) ranges.back().high = HUGE_VAL;
  if (ranges.size() > 1 && happens(dice_, 0.3)) ranges.front().low = -HUGE_VAL;
  return ranges;
}

void RandomFormulas::add_named_formula(const std::string& name, unsigned uses) {
  const Formula formula = amount(uses, 2);
  recipe_.formulas[name] = formula;
  uses_of_[name] = uses;
}

void RandomFormulas::add_table(const std::string& name, unsigned uses) {
  reference::plain::Table table = {headings()};
  if (happens(dice_, 0.4)) table.columns = headings();
  table.cells.resize(table.rows.size() * std::max<std::size_t>(1, table.columns.size()));
  for (Formula& cell : table.cells)
    cell = uses != 0 && happens(dice_, 0.4) ? amount(uses, pick(dice_, 2)) : number();
  recipe_.tables[name] = table;
  uses_of_[name] = uses;
}

}  // namespace wargauge::test
