#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "tests/support/random_recipe.hpp"

namespace wargauge::test {
namespace {

class FormulaWriter {
 public:
  using Formula = reference::plain::Formula;

  explicit FormulaWriter(DiceStream& dice) : dice_(dice) {}

  // As a value in TOML.
  std::string write(const Formula& formula) {
    std::string text = bare(formula).text;
    const Formula& size = formula.name == "negate" ? formula.arguments[0] : formula;
    if (size.kind == Formula::Kind::number && !text.ends_with('%') && maybe(0.8)) return text;
    if (maybe(0.1))
      std::ranges::transform(text, text.begin(), [](char letter) { return std::toupper(letter); });
    return fmt::format(R"("{}{}")", maybe(0.1) ? "=" : "", text);
  }

 private:
  // From the loosest. As in a spreadsheet, a minus sign binds more tightly than a power.
  enum Binding { either, both, denial, comparison, sum, product, power, negation, whole };

  struct Written {
    std::string text;
    int binding = whole;
  };

  bool maybe(double chance) { return happens(dice_, chance); }

  std::string operand(const Formula& formula, int least) {
    const Written written = bare(formula);
    return written.binding < least ? '(' + written.text + ')' : written.text;
  }

  Written bare(const Formula& formula) {
    if (formula.kind == Formula::Kind::dice) return {dice_text(formula.dice)};
    if (formula.kind == Formula::Kind::name) return {(formula.is_enemys ? "enemy." : "") + formula.name};
    if (formula.kind == Formula::Kind::call) return call(formula);
    if (formula.number < 1 && maybe(0.2)) return {fmt::format("{}%", std::round(formula.number * 100))};
    return {fmt::format("{:.12g}", formula.number)};
  }

  Written call(const Formula& formula) {
    static const std::map<std::string, Binding> signs = {
        {"or", either},     {"and", both},     {"=", comparison},  {"<>", comparison}, {"<", comparison},
        {"<=", comparison}, {">", comparison}, {">=", comparison}, {"+", sum},         {"-", sum},
        {"*", product},     {"/", product},    {"//", product},    {"%", product},     {"^", power}};
    const std::vector<Formula>& parts = formula.arguments;
    if (formula.name == "negate") return {'-' + operand(parts[0], negation), negation};
    if (formula.name == "not") return deny(parts[0]);
    const auto sign = signs.find(formula.name);
    if (sign == signs.end() || (sign->second <= both && maybe(0.2))) {
      std::vector<std::string> arguments;
      arguments.reserve(parts.size());
      for (const Formula& part : parts) arguments.push_back(bare(part).text);
      return {fmt::format("{}({})", formula.name, fmt::join(arguments, ", "))};
    }
    const Binding binding = sign->second;
    std::string text = operand(parts[0], binding == comparison ? sum : binding);
    for (std::size_t place = 1; place < parts.size(); ++place) {
      text += spelling(formula, binding);
      text += operand(parts[place], binding + 1);
    }
    return {text, binding};
  }

  // "not (a) + b" could be read as a call of `not`, and then a sum.
  Written deny(const Formula& formula) {
    const Written written = bare(formula);
    if (written.binding < denial || written.text.starts_with('('))
      return {"not(" + written.text + ')', denial};
    return {"not " + written.text, denial};
  }

  std::string spelling(const Formula& formula, Binding binding) {
    std::string sign = formula.name;
    if (sign == "=" && maybe(0.3)) sign = "==";
    if (sign == "<>" && maybe(0.6)) sign = maybe(0.5) ? "!=" : "~=";
    const DiceTerm& left = formula.arguments[0].dice;
    const bool multiplies_dice = sign == "*" && formula.arguments[0].kind == Formula::Kind::dice &&
                                 left.is_plain() && formula.arguments[1].kind == Formula::Kind::number;
    if (multiplies_dice && maybe(0.5)) return "x";
    return binding > comparison && sign != "%" && maybe(0.3) ? sign : ' ' + sign + ' ';
  }

  std::string dice_text(const DiceTerm& term) {
    if (term.digits == 2) return "D66";
    if (term.sides == 100 && maybe(0.5)) return "d%";
    std::string text =
        term.count == 1 ? fmt::format("d{}", term.sides) : fmt::format("{}d{}", term.count, term.sides);
    if (term.keep != 0) text += fmt::format("k{}{}", term.keep > 0 ? 'h' : 'l', std::abs(term.keep));
    if (term.least > 1) text += fmt::format("min{}", term.least);
    return term.explodes ? text + '!' : text;
  }

  DiceStream& dice_;
};

class RecipeWriter {
 public:
  using Formula = reference::plain::Formula;

  RecipeWriter(const reference::plain::Recipe& recipe, DiceStream& dice) : recipe_(recipe), formulas_(dice) {}

  RecipeText write(int rules_in_base) {
    text_ = fmt::format("system = \"recipe\"\nplayers = {}\ncarry_over = {}\n", recipe_.players,
                        recipe_.carry_over);
    line("rounds", recipe_.rounds);
    line("until", recipe_.until);
    write_names();
    for (const auto& [name, table] : recipe_.tables) write_table(name, table);
    write_play();
    write_attendance();
    write_players();
    for (const auto& measure : recipe_.measures) {
      text_ += fmt::format("[measures.{}]\nat = \"{}\"\n", measure.name, measure.at);
      line("when", measure.when);
      line("value", measure.value);
    }
    for (int rule = 0; rule < rules_in_base; ++rule) write_rule(recipe_.rules[rule]);
    const std::string base = std::exchange(text_, fmt::format("extends = \"{}\"\n", RecipeText::kBaseName));
    for (int rule = rules_in_base; rule < std::ssize(recipe_.rules); ++rule) write_rule(recipe_.rules[rule]);
    return {base, text_};
  }

 private:
  void line(const std::string& key, const std::optional<Formula>& formula) {
    if (formula) text_ += key + " = " + formulas_.write(*formula) + '\n';
  }

  std::string list(std::span<const Formula> formulas) {
    std::vector<std::string> items;
    for (const Formula& formula : formulas) items.push_back(formulas_.write(formula));
    return fmt::format("[{}]", fmt::join(items, ", "));
  }

  static std::string heading(const Range& range) {
    if (std::isinf(range.low)) return fmt::format(R"("{} or less")", range.high);
    if (std::isinf(range.high)) return fmt::format(R"("{}+")", range.low);
    return range.low == range.high ? fmt::format(R"("{}")", range.low)
                                   : fmt::format(R"("{}-{}")", range.low, range.high);
  }

  void write_names() {
    text_ += "[custom]\n";
    for (const auto& [name, value] : recipe_.custom)
      text_ +=
          name == "hard" ? fmt::format("{} = {}\n", name, value != 0) : fmt::format("{} = {}\n", name, value);
    text_ += "[choices]\n";
    for (const auto& [name, choice] : recipe_.choices)
      text_ += fmt::format("{} = {{ default = {}, min = 0, max = 5 }}\n", name, choice.usual);
    text_ += "[tracks]\n";
    for (const auto& track : recipe_.tracks) {
      line(track.least || track.most ? track.name + ".start" : track.name, track.start);
      line(track.name + ".min", track.least);
      line(track.name + ".max", track.most);
    }
    text_ += "[formulas]\n";
    for (const auto& [name, formula] : recipe_.formulas) line(name, formula);
  }

  void write_table(const std::string& name, const reference::plain::Table& table) {
    text_ += fmt::format("[tables.{}]\n", name);
    std::vector<std::string> columns;
    std::ranges::transform(table.columns, std::back_inserter(columns), heading);
    if (!columns.empty()) text_ += fmt::format("columns = [{}]\n", fmt::join(columns, ", "));
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      text_ += heading(table.rows[row]) + " = ";
      text_ += columns.empty() ? formulas_.write(table.cells[row])
                               : list(std::span(table.cells).subspan(row * columns.size(), columns.size()));
      text_ += '\n';
    }
  }

  void write_play() {
    if (!recipe_.map.empty()) text_ += "[map]\n" + recipe_.map;
    line("capture", recipe_.capture);
    text_ += fmt::format("[pairing]\nrule = \"{}\"\nplayoff = {}\n", recipe_.pairing, recipe_.playoff);
    line("when", recipe_.takes_part);
    line("allow", recipe_.allow);
    line("prefer", recipe_.prefer);

    text_ += "[battle]\n";
    line("strength", recipe_.strength);
    line("edge", recipe_.edge);
    line("score", recipe_.score);
    const unequal::Config& battle = recipe_.battle;
    if (!recipe_.score) text_ += fmt::format("attacker_edge = {}\n", battle.attacker_edge);
    if (battle.model == unequal::ModelKind::lanchester) {
      text_ += fmt::format("model = \"lanchester\"\nunit_points = {}\n", battle.unit_points);
    } else {
      text_ += fmt::format("loss_sd = {}\n", battle.loss_sd);
      if (!recipe_.score)
        text_ += fmt::format("strength_exponent = {}\ndraw_rate = {}\n", battle.strength_exponent,
                             battle.draw_rate);
    }

    text_ += "[standings]\n";
    if (!recipe_.by.empty()) text_ += "by = " + list(recipe_.by) + '\n';
    line("condition", recipe_.condition);
    line("out", recipe_.out);
  }

  void write_attendance() {
    constexpr std::array kMissed = {"bye", "forfeit", "stand_in"};
    const Attendance& attendance = recipe_.attendance;
    text_ += fmt::format("[attendance]\nrate = {}\nabsent = \"{}\"\nquit_rate = {}\nquit_per_loss = {}\n",
                         attendance.rate, kMissed[static_cast<int>(attendance.absent)], attendance.quit_rate,
                         attendance.quit_per_loss);
    text_ += "stand_in_skill = " +
             (attendance.stand_in_skill ? fmt::to_string(*attendance.stand_in_skill) : "\"none\"") + '\n';
  }

  void write_position(int seat) {
    if (recipe_.attendance.seats[seat].has_left) text_ += "start.left = true\n";
    if (recipe_.seat_out == seat) text_ += "start.out = true\n";
    if (!recipe_.given.contains(seat)) return;
    for (const auto& [name, amount] : recipe_.given.at(seat))
      text_ += fmt::format("start.{} = {}\n", name, amount);
  }

  void write_players() {
    text_ += fmt::format("[start]\nround = {}\n", recipe_.played);
    for (int seat = 0; seat < recipe_.players; ++seat) {
      text_ += fmt::format("[[player]]\nskill = {}\n", recipe_.skills[seat]);
      write_position(seat);
      for (const auto& [name, choice] : recipe_.choices) {
        if (choice.by_seat.contains(seat)) text_ += fmt::format("{} = {}\n", name, choice.by_seat.at(seat));
      }
    }
  }

  void write_rule(const reference::plain::Rule& rule) {
    text_ += fmt::format("[rules.{}]\n", rule.name);
    if (rule.at != "after_battle") text_ += fmt::format("at = \"{}\"\n", rule.at);
    if (!rule.enabled) text_ += "enabled = false\n";
    line("when", rule.when);
    line("repeat", rule.repeat);
    for (const auto& [verb, track, amount] : rule.changes) line(fmt::format("{}.{}", verb, track), amount);
  }

  const reference::plain::Recipe& recipe_;
  FormulaWriter formulas_;
  std::string text_;
};

}  // namespace

RecipeText write_recipe(const reference::plain::Recipe& recipe, DiceStream& dice) {
  return RecipeWriter(recipe, dice).write(pick(dice, static_cast<int>(recipe.rules.size()) + 1));
}

}  // namespace wargauge::test
