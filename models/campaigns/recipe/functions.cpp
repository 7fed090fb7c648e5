// What each sign and function of a formula does, and the looking up of tables.
#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "models/campaigns/recipe/names.hpp"
#include "models/campaigns/recipe/translator.hpp"
#include "models/columns/machine.hpp"
#include "models/kit/factions.hpp"
#include "models/kit/table_rows.hpp"

namespace wargauge::recipe {
namespace {

constexpr double kMostTrials = 1e6;  // and the most sides, and the highest mean
constexpr double kOverflowing = 1e300;

Term floor_of(Term term) { return apply(Op::floor, term); }

// One use of a function. Its arguments are worked out in the order written, since that numbers their dice.
class Call {
 public:
  Call(Translator& translator, const Node& node, const Scope& scope)
      : in_(translator), node_(node), scope_(scope) {}

  template <Op kSign>
  Term sign() const {
    const auto [left, right] = both();
    return in_.builder.apply(kSign, {left, right});
  }

  template <Op kSign, bool kIsTurned = false>
  Term compare() const {
    const DiceTerm& dice = node_.arguments.front().dice;
    if (node_.arguments.back().number <= dice.count && dice.keep == 0) refuse_test_of_many_dice(node_);
    const auto [left, right] = both();
    return in_.builder.apply(kSign, {kIsTurned ? right : left, kIsTurned ? left : right}).as_test();
  }

  Term negate() const { return -argument(0); }
  Term divide() const {
    return std::apply([this](Term left, Term right) { return quotient(left, right); }, both());
  }
  Term divide_down() const { return floor_of(divide()); }

  Term remainder() const {
    const auto [left, right] = both();
    return left - right * floor_of(quotient(left, right));
  }

  Term raise() const {
    if (node_.arguments.front().calls("(-)"))
      in_.caution("a minus comes before ^, as in a spreadsheet: -2^2 is 4. For -4, write -(2^2)");
    const auto [base, exponent] = both();
    return finite(power(base, exponent), base, "{} to that power is too large, or is no number");
  }

  // Once the answer is known, the rest are branches that are not taken.
  template <bool kIsAnd>
  Term join() const {
    Term all = truth(argument(0));
    for (std::size_t i = 1; i < node_.arguments.size(); ++i)
      all = kIsAnd ? all & argument(i, scope_.where_also(all)) : all | argument(i, scope_.where_also(!all));
    return all;
  }

  Term deny() const { return !argument(0); }

  Term choose() const {
    const Term test = truth(argument(0));
    const Term yes = argument(1, scope_.where_also(test));
    return select(test, yes, has(2) ? argument(2, scope_.where_also(!test)) : number(0).as_test());
  }

  template <Op kPick>
  Term extreme() const {
    Term picked = argument(0);
    for (std::size_t i = 1; i < node_.arguments.size(); ++i)
      picked = in_.builder.apply(kPick, {picked, argument(i)});
    return picked;
  }

  Term clamp() const {
    const auto [value, least] = both();
    return lesser(greater(value, least), argument(2));
  }

  Term absolute() const { return apply(Op::absolute, argument(0)); }

  // To a multiple of any second argument.
  template <bool kIsUp>
  Term round_one_way() const {
    const Term value = argument(0);
    const Term step = has(1) ? argument(1) : number(1);
    return kIsUp ? -floor_of(-quotient(value, step)) * step : floor_of(quotient(value, step)) * step;
  }

  // Halves go away from 0. Any second argument is a number of decimals.
  Term round() const {
    const Term value = argument(0);
    const Term scale =
        has(1) ? power(number(10), lesser(greater(floor_of(argument(1)), number(-12)), number(12)))
               : number(1);
    const Term size = floor_of(apply(Op::absolute, value) * scale + number(0.5)) / scale;
    return select(number(0) > value, -size, size);
  }

  Term root() const {
    const Term value = argument(0);
    in_.check(scope_, number(0) > value, value, node_, "{} has no square root");
    return apply(Op::root, value);
  }

  Term exponential() const {
    const Term value = argument(0);
    return finite(apply(Op::exp, value), value, "exp({}) is too large");
  }

  Term logarithm() const {
    const Term value = argument(0);
    in_.check(scope_, !(value > number(0)), value, node_, "{} has no logarithm");
    return apply(Op::log, value);
  }

  Term highest() const { return highest_of(of_everyone()); }
  Term lowest() const { return -highest_of(-of_everyone()); }
  Term add_up() const { return sum_of(of_everyone(), group()); }

  Term average() const {
    const Term value = of_everyone();
    const std::optional<Term> alike = group();
    return sum_of(value, alike) / (alike ? greater(sum_of(number(1), alike), number(1)) : in_.players_left());
  }

  Term opponents() const {
    in_.note_use("met");
    return for_mover(apply(Op::opponents, in_.or_zero_if_out(of_everyone())), scope_);
  }

  // The attacker's value in a battle, and otherwise that of the first player who is still in.
  Term shared() const {
    if (scope_.sight >= Sight::battle) {
      const Term attacks = in_.test(in_.state.attacker);
      const Term value =
          argument(0, {scope_.sight, attacks & (scope_.where | apply(Op::look, scope_.where, kEnemy))});
      return select(attacks, value, apply(Op::look, value, kEnemy));
    }
    const Term earliness = -in_.seats();
    const Scope first = in_.among_players(scope_).where_also(is_equal(earliness, highest_of(earliness)));
    const Term value = argument(0, first);
    return {&in_.builder, total(first.where, value).node, value.is_test};
  }

  Term chance() const {
    const Term chance = likelihood(0);
    return chance > in_.roll(Op::fraction);
  }

  Term poisson() const {
    const Term mean = argument(0);
    in_.check(scope_, !((mean >= number(0)) & (number(kMostTrials + 1) > mean)), mean, node_,
              "the mean must be from 0 to 1,000,000, not {}");
    return in_.roll(Op::poisson, {select(scope_.where, greater(mean, number(0)), number(0))});
  }

  Term binomial() const {
    const Term trials = whole(0, "the number of tries", {0, kMostTrials});
    return successes(trials, likelihood(1));
  }

  Term hits() const {
    const Term dice = whole(0, "the number of dice", {0, kMostTrials});
    const Term misses = -floor_of(-argument(1)) - number(1);
    const Term sides = has(2) ? whole(2, "the number of sides", {1, kMostTrials}) : number(6);
    return successes(dice, (sides - misses) / sides);
  }

  Term roll() const {
    const Term dice = whole(0, "the number of dice", {0, columns::Machine::kMostDice});
    const Term sides = whole(1, "the number of sides", {1, kMostTrials});
    if (!has(2)) return in_.roll(Op::roll, {dice, sides});
    const Term kept = whole(2, "the number to keep", {0, columns::Machine::kMostDice});
    return in_.roll(Op::roll_each, {select(scope_.where & kept, dice, number(0)), sides, kept});
  }

  // Cells that are numbers come from one look-up, and any others are branches.
  Term look_up(const Part& part) const {
    in_.note_use(part.key());
    const Table table = read_table(in_.recipe, part);
    if (node_.arguments.size() != (table.columns.empty() ? 1 : 2)) {
      throw FormulaError(
          fmt::format(
              fmt::runtime(table.columns.empty() ? "{0} has no columns, so it takes one value, as in {0}(2d6)"
                                                 : "{0} takes a row and a column, as in {0}(2d6, d6)"),
              part.name),
          node_.mark);
    }
    Term cell = heading(part, 0, table.rows);
    if (has(1))
      cell = cell * number(static_cast<double>(table.columns.size())) + heading(part, 1, table.columns);
    std::vector<double> numbers;
    std::vector<std::pair<Term, Term>> branches;
    for (const std::string& key : table.cells) {
      const std::optional<double> plain = to_number(in_.recipe.rules.value(key));
      if (!plain) {
        const Term is_this = is_equal(cell, number(static_cast<double>(numbers.size())));
        branches.emplace_back(is_this, in_.expand(key, node_, scope_.where_also(is_this)));
      }
      numbers.push_back(plain.value_or(0));
    }
    Term found = in_.builder.entry(cell, std::move(numbers));
    for (const auto& [is_this, value] : branches) found = select(is_this, value, found);
    return found;
  }

 private:
  Term number(double value) const { return in_.number(value); }
  bool has(std::size_t place) const { return place < node_.arguments.size(); }
  Term argument(std::size_t place) const { return argument(place, scope_); }
  Term argument(std::size_t place, const Scope& scope) const {
    return in_.value_of(node_.arguments[place], scope);
  }
  std::array<Term, 2> both() const { return {argument(0), argument(1)}; }
  Term of_everyone() const { return argument(0, in_.among_players(scope_)); }

  // Any second argument parts the players into groups, such as teams.
  std::optional<Term> group() const {
    return has(1) ? std::optional(argument(1, in_.among_players(scope_))) : std::nullopt;
  }

  Term sum_of(Term value, const std::optional<Term>& group) const {
    const Term active = in_.test(in_.state.active);
    if (!group) return total(active, value);
    return for_mover(in_.builder.apply(Op::group_total, {select(active, value, number(0)), *group}), scope_);
  }

  Term highest_of(Term term) const {
    return {&in_.builder, in_.builder.apply(Op::highest, {in_.test(in_.state.active), term}).node,
            term.is_test};
  }

  Term whole(std::size_t place, std::string_view what, Range valid) const {
    return in_.whole(node_.arguments[place], argument(place), scope_, what, valid);
  }

  Term quotient(Term left, Term right) const {
    in_.check(scope_, is_equal(right, number(0)), right, node_, "this divides by zero");
    return left / right;
  }

  Term finite(Term result, Term quoted, const char* message) const {
    in_.check(scope_, !(number(kOverflowing) > apply(Op::absolute, result)), quoted, node_, message);
    return result;
  }

  Term likelihood(std::size_t place) const {
    if (const Node& given = node_.arguments[place]; given.kind == Node::Kind::number && given.number > 1)
      throw FormulaError("a chance is from 0 to 1: write 0.25, or 25%", given.mark);
    const Term chance = argument(place);
    if (chance.constant() > 1)
      in_.caution(fmt::format("a chance of {} is certain: chances are from 0 to 1", *chance.constant()));
    return chance;
  }

  Term successes(Term trials, Term chance) const {
    const Term bounded = select(chance > number(0), lesser(chance, number(1)), number(0));
    return in_.roll(Op::binomial, {trials, bounded});
  }

  Term heading(const Part& table, std::size_t place, const std::vector<std::string>& headings) const {
    const Term value = argument(place);
    const Term found = in_.builder.find(value, read_headings(headings));
    in_.check(scope_, number(0) > found, value, node_.arguments[place],
              fmt::format("the table {} has no {} for {{}}", table.name, place == 0 ? "row" : "column"));
    return greater(found, number(0));
  }

  Translator& in_;
  const Node& node_;
  const Scope& scope_;
};

struct Function {
  std::string_view name;
  std::size_t fewest;  // arguments
  std::size_t most;
  Term (Call::*meaning)() const;
  std::string_view example = {};  // none for a sign
};

constexpr std::size_t kAny = kLongestFormula;

constexpr std::array<Function, 40> kFunctions = {{
    {"+", 2, 2, &Call::sign<Op::add>},
    {"-", 2, 2, &Call::sign<Op::subtract>},
    {"*", 2, 2, &Call::sign<Op::multiply>},
    {"/", 2, 2, &Call::divide},
    {"//", 2, 2, &Call::divide_down},
    {"%", 2, 2, &Call::remainder},
    {"^", 2, 2, &Call::raise},
    {"(-)", 1, 1, &Call::negate},
    {"=", 2, 2, &Call::compare<Op::equal>},
    {"<>", 2, 2, &Call::compare<Op::unequal>},
    {">", 2, 2, &Call::compare<Op::above>},
    {">=", 2, 2, &Call::compare<Op::at_least>},
    {"<", 2, 2, &Call::compare<Op::above, true>},
    {"<=", 2, 2, &Call::compare<Op::at_least, true>},
    {"and", 2, kAny, &Call::join<true>, "and(won, attacker)"},
    {"or", 2, kAny, &Call::join<false>, "or(won, drew)"},
    {"not", 1, 1, &Call::deny, "not(won)"},
    {"if", 2, 3, &Call::choose, "if(won, 3, 0)"},
    {"min", 2, kAny, &Call::extreme<Op::lesser>, "min(a, b). For the least that anyone has, use lowest(a)"},
    {"max", 2, kAny, &Call::extreme<Op::greater>, "max(a, b). For the most that anyone has, use highest(a)"},
    {"clamp", 3, 3, &Call::clamp, "clamp(x, least, most)"},
    {"mod", 2, 2, &Call::remainder, "mod(round, 2)"},
    {"abs", 1, 1, &Call::absolute, "abs(x)"},
    {"floor", 1, 2, &Call::round_one_way<false>, "floor(x), or floor(x, 50) for a multiple of 50"},
    {"ceil", 1, 2, &Call::round_one_way<true>, "ceil(x), or ceil(x, 50) for a multiple of 50"},
    {"round", 1, 2, &Call::round, "round(x), or round(x, 1) for one decimal"},
    {"sqrt", 1, 1, &Call::root, "sqrt(x)"},
    {"exp", 1, 1, &Call::exponential, "exp(x)"},
    {"ln", 1, 1, &Call::logarithm, "ln(x)"},
    {"highest", 1, 1, &Call::highest, "highest(x). For the larger of two, use max(a, b)"},
    {"lowest", 1, 1, &Call::lowest, "lowest(x). For the smaller of two, use min(a, b)"},
    {"total", 1, 2, &Call::add_up,
     "total(x), which adds up everyone's x; or total(x, team), for those in the same team"},
    {"average", 1, 2, &Call::average,
     "average(x), which is that of everyone's x; or average(x, team), for those in the same team"},
    {"opponents", 1, 1, &Call::opponents, "opponents(x)"},
    {"shared", 1, 1, &Call::shared, "shared(d6)"},
    {"chance", 1, 1, &Call::chance, "chance(0.25)"},
    {"poisson", 1, 1, &Call::poisson, "poisson(1.3)"},
    {"binomial", 2, 2, &Call::binomial, "binomial(tries, 0.25)"},
    {"hits", 2, 3, &Call::hits, "hits(dice, 4)"},
    {"roll", 2, 3, &Call::roll,
     "roll(dice, sides), or roll(dice, sides, keep_best). Plain dice are written as 2d6"},
}};

}  // namespace

std::vector<std::string> function_names() {
  std::vector<std::string> names;
  for (const Function& function : kFunctions) {
    if (!function.example.empty()) names.emplace_back(function.name);
  }
  return names;
}

std::vector<Glossary::Word> function_glossary() {
  std::vector<Glossary::Word> words;
  for (const Function& function : kFunctions) {
    if (!function.example.empty())
      words.push_back({fmt::format("{}(", function.name), fmt::format("As in {}.", function.example)});
  }
  return words;
}

void refuse_test_of_many_dice(const Node& node) {
  if (!node.compares()) return;
  const Node& dice = node.arguments.front();
  const Node& face = node.arguments.back();
  if (dice.kind != Node::Kind::dice || dice.dice.count < 2 || face.kind != Node::Kind::number ||
      face.number > dice.dice.sides)
    return;
  throw FormulaError(
      fmt::format("this may mean the dice one by one, or their total. For those that show {4} or more, write "
                  "hits({0}, {4}{5}); for the total, roll({0}, {2}) {3} {1}",
                  dice.dice.count, face.number, dice.dice.sides, node.name,
                  face.number + (node.name == ">" || node.name == "<=" ? 1 : 0),
                  dice.dice.sides == 6 ? "" : fmt::format(", {}", dice.dice.sides)),
      node.mark);
}

Term meaning_of_dice(Translator& translator, const Node& node, const Scope& scope) {
  const Term count = translator.number(node.dice.count);
  const Term sides = translator.number(node.dice.sides);
  if (node.dice.is_plain()) return translator.roll(Op::roll, {count, sides});
  return translator.roll(Op::roll_each, {count * scope.where, sides, translator.number(node.dice.keep)},
                         node.dice);
}

Term meaning_of_call(Translator& translator, const Node& node, const Scope& scope) {
  const Call call(translator, node, scope);
  if (const Part* table = find_part(translator.recipe.tables, node.name)) return call.look_up(*table);
  const auto function = std::ranges::find(kFunctions, node.name, &Function::name);
  if (function == kFunctions.end()) {
    std::vector<std::string> names = names_of(translator.recipe.tables);
    std::ranges::copy(function_names(), std::back_inserter(names));
    throw FormulaError(fmt::format(R"(no function or table is called "{}". The nearest is "{}")", node.name,
                                   nearest(node.name, names)),
                       node.mark);
  }
  if (node.arguments.size() < function->fewest || node.arguments.size() > function->most) {
    throw FormulaError(fmt::format("{} has {} here, but is written as {}", node.name,
                                   count_of(std::ssize(node.arguments), "value"), function->example),
                       node.mark);
  }
  return (call.*function->meaning)();
}

}  // namespace wargauge::recipe
