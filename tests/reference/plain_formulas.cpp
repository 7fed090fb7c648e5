#include "tests/reference/plain_formulas.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wargauge::reference::plain {
namespace {

using Values = const std::vector<double>&;

bool is_level(double one, double other) { return !exceeds(one, other) && !exceeds(other, one); }
double truth(bool test) { return test ? 1 : 0; }
double down(double value) {
  return is_level(value, std::round(value)) ? std::round(value) : std::floor(value);
}
double up(double value) { return -down(-value); }

double divided(double value, double divisor) {
  if (is_level(divisor, 0)) throw Failure("division by zero");
  return value / divisor;
}

double rounded(double value, double decimals) {
  const double scale = std::pow(10, decimals);
  return std::copysign(down(std::abs(value) * scale + 0.5) / scale, value);
}

double given(Values values, std::size_t place, double otherwise) {
  return place < values.size() ? values[place] : otherwise;
}

// Those that read all their arguments, and nothing else.
const std::map<std::string, double (*)(Values)> kArithmetic = {
    {"+", [](Values x) { return x[0] + x[1]; }},
    {"-", [](Values x) { return x[0] - x[1]; }},
    {"*", [](Values x) { return x[0] * x[1]; }},
    {"/", [](Values x) { return divided(x[0], x[1]); }},
    {"//", [](Values x) { return down(divided(x[0], x[1])); }},
    {"%", [](Values x) { return x[0] - x[1] * down(divided(x[0], x[1])); }},
    {"^", [](Values x) { return std::pow(x[0], x[1]); }},
    {"negate", [](Values x) { return -x[0]; }},
    {"=", [](Values x) { return truth(is_level(x[0], x[1])); }},
    {"<>", [](Values x) { return truth(!is_level(x[0], x[1])); }},
    {">", [](Values x) { return truth(exceeds(x[0], x[1])); }},
    {"<", [](Values x) { return truth(exceeds(x[1], x[0])); }},
    {">=", [](Values x) { return truth(!exceeds(x[1], x[0])); }},
    {"<=", [](Values x) { return truth(!exceeds(x[0], x[1])); }},
    {"not", [](Values x) { return truth(is_level(x[0], 0)); }},
    {"min", [](Values x) { return std::ranges::min(x); }},
    {"max", [](Values x) { return std::ranges::max(x); }},
    {"clamp", [](Values x) { return std::min(std::max(x[0], x[1]), x[2]); }},
    {"abs", [](Values x) { return std::abs(x[0]); }},
    {"sqrt", [](Values x) { return std::sqrt(exceeds(0, x[0]) ? x[0] : std::max(x[0], 0.0)); }},
    {"exp", [](Values x) { return std::exp(x[0]); }},
    {"ln", [](Values x) { return std::log(is_level(x[0], 0) ? 0 : x[0]); }},
    {"floor", [](Values x) { return down(divided(x[0], given(x, 1, 1))) * given(x, 1, 1); }},
    {"ceil", [](Values x) { return up(divided(x[0], given(x, 1, 1))) * given(x, 1, 1); }},
    {"round", [](Values x) { return rounded(x[0], given(x, 1, 0)); }},
};

// Those that read their argument for each of several players.
const std::map<std::string, double (*)(Values)> kGathering = {
    {"highest", [](Values x) { return std::ranges::max(x); }},
    {"lowest", [](Values x) { return std::ranges::min(x); }},
    {"total", [](Values x) { return std::accumulate(x.begin(), x.end(), 0.0); }},
    {"opponents", [](Values x) { return std::accumulate(x.begin(), x.end(), 0.0); }},
    {"average",
     [](Values x) { return std::accumulate(x.begin(), x.end(), 0.0) / static_cast<double>(x.size()); }},
};

std::size_t heading_of(const std::vector<Range>& headings, double value) {
  for (std::size_t place = 0; place < headings.size(); ++place) {
    if (!exceeds(headings[place].low, value) && !exceeds(value, headings[place].high)) return place;
  }
  throw Failure("a value that a table lacks");
}

class Reader {
 public:
  Reader(const Position& position, const View& view) : at_(position), view_(view) {}

  double read(const Formula& formula) const {
    if (formula.kind == Formula::Kind::number) return formula.number;
    if (formula.kind == Formula::Kind::dice) return roll(formula.dice, formula.purpose);
    at_.reached.insert(formula.name);
    if (formula.kind == Formula::Kind::call) return call(formula);
    if (!formula.is_enemys) return name(formula);
    at_.reached.insert("enemy." + formula.name);
    if (view_.enemy == kNobody) return 0;
    return Reader(at_, {view_.enemy, view_.self, view_.target, view_.is_battle}).name(formula);
  }

 private:
  double name(const Formula& formula) const {
    const std::string& name = formula.name;
    const Player& player = at_.players[view_.self];
    if (player.has.contains(name)) return player.has.at(name);
    if (at_.recipe.custom.contains(name)) return at_.recipe.custom.at(name);
    if (at_.recipe.formulas.contains(name)) return read(formula.stands_for.front());
    if (name == "skill") return at_.skill(view_);
    if (name == "round") return at_.dice.round;
    if (name == "rounds") return at_.rounds;
    if (name == "playoff") return truth(at_.is_playoff);
    if (name == "players") return static_cast<double>(at_.still_in().size());
    if (name == "rank") return at_.ranks()[view_.self];
    if (name == "met")  // a battle is already among the player's meetings
      return static_cast<double>(std::ranges::count(player.opponents, view_.enemy)) - truth(view_.is_battle);
    if (name == "neutral") return truth(view_.enemy == kNobody);
    if (name == "land") return at_.lands->held(view_.self);
    const std::vector<std::string>& features = at_.atlas->features();
    const auto feature =
        static_cast<int>(std::ranges::find(features, name.substr(name.find('.') + 1)) - features.begin());
    if (name.starts_with("land.")) return at_.lands->held(view_.self, feature);
    return truth(view_.target && at_.lands->has(*view_.target, feature));
  }

  double call(const Formula& formula) const {
    const std::string& name = formula.name;
    const std::vector<Formula>& parts = formula.arguments;
    const auto holds = [this](const Formula& test) { return at_.holds(test, view_); };
    if (name == "and") return truth(std::ranges::all_of(parts, holds));
    if (name == "or") return truth(std::ranges::any_of(parts, holds));
    if (name == "if" && holds(parts[0])) return read(parts[1]);
    if (name == "if") return parts.size() == 3 ? read(parts[2]) : 0;
    if (name == "shared") return at_.value(parts[0], view_of_roller());
    if (kGathering.contains(name)) return gather(formula);

    std::vector<double> values;
    values.reserve(parts.size());
    for (const Formula& part : parts) values.push_back(read(part));
    if (at_.recipe.tables.contains(name)) return look_up(formula, values);
    const double result = kArithmetic.contains(name) ? kArithmetic.at(name)(values) : luck(formula, values);
    if (!std::isfinite(result)) throw Failure("a sum with no answer");
    return result;
  }

  View view_of(int seat) const { return {.self = seat, .sees_stand_ins = view_.sees_stand_ins}; }

  View view_of_roller() const {
    if (!view_.is_battle) return {at_.still_in().empty() ? view_.self : at_.still_in().front()};
    if (at_.players[view_.self].has.at("attacker") == 1) return view_;
    return {view_.enemy, view_.self, view_.target, true};
  }

  double gather(const Formula& formula) const {
    std::vector<double> values;
    for (const int seat : formula.name == "opponents" ? at_.players[view_.self].opponents : at_.still_in()) {
      const auto group = [&](int member) { return at_.value(formula.arguments[1], view_of(member)); };
      const double value = at_.value(formula.arguments[0], view_of(seat));  // which may fail in any group
      if (formula.arguments.size() == 1 || is_level(group(seat), group(view_.self))) values.push_back(value);
    }
    return values.empty() ? 0 : kGathering.at(formula.name)(values);
  }

  double look_up(const Formula& formula, Values values) const {
    const Table& table = at_.recipe.tables.at(formula.name);
    const std::size_t row = heading_of(table.rows, values[0]);
    if (table.columns.empty()) return read(formula.stands_for[row]);
    return read(formula.stands_for[row * table.columns.size() + heading_of(table.columns, values[1])]);
  }

  double luck(const Formula& formula, Values values) const {
    constexpr int kMillion = 1'000'000;
    const std::string& name = formula.name;
    const double fraction = at_.dice.fraction(formula.purpose, view_.roller);
    if (name == "chance") return truth(fraction < values[0]);
    if (name == "poisson") {
      if (exceeds(0, values[0]) || values[0] > kMillion) throw Failure("a mean out of range");
      return values[0] > 0 ? poisson_at(fraction, values[0]) : 0;
    }
    if (name == "roll") {
      const int count = Position::whole(values[0], 0, 1000);
      const int sides = Position::whole(values[1], 1, kMillion);
      if (values.size() == 2) return roll({count, sides}, formula.purpose);
      const int keep = Position::whole(values[2], 0, 1000);
      return count == 0 || keep == 0 ? 0 : roll({count, sides, keep}, formula.purpose);
    }
    const int tries = Position::whole(values[0], 0, kMillion);
    const int sides = Position::whole(given(values, 2, 6), 1, kMillion);
    const double chance = name == "hits" ? (sides - up(values[1]) + 1) / sides : values[1];
    return binomial_at(fraction, tries, std::clamp(chance, 0.0, 1.0));
  }

  double roll(const DiceTerm& term, std::uint32_t purpose) const {
    if (!term.is_plain()) {
      DiceStream stream = at_.dice.stream(purpose, view_.roller);
      return term.roll(stream);
    }
    int total = 0;
    for (int die = 0; die < term.count; ++die)
      total += 1 + at_.dice.pick(purpose, view_.roller, term.sides, die);
    return total;
  }

  const Position& at_;
  View view_;
};

bool is_ahead(Values one, Values other) {
  for (std::size_t place = 0; place < one.size(); ++place) {
    if (!is_level(one[place], other[place])) return one[place] > other[place];
  }
  return false;
}

}  // namespace

double Position::value(const Formula& formula, const View& view) const {
  return Reader(*this, view).read(formula);
}

bool Position::holds(const Formula& formula, const View& view) const {
  return !is_level(value(formula, view), 0);
}

double Position::skill(const View& view) const {
  const bool has_stand_in = view.sees_stand_ins && !roll.is_here(view.self) && !is_missing(view.self);
  return has_stand_in ? recipe.attendance.stand_in_skill.value_or(recipe.skills[view.self])
                      : recipe.skills[view.self];
}

double Position::amount(double value) {
  if (std::abs(value) > 1e12) throw Failure("too large an amount");
  return value;
}

int Position::whole(double value, int least, int most) {
  const double nearest = std::round(value);
  if (!is_level(value, nearest) || nearest < least || nearest > most) throw Failure("no whole number");
  return static_cast<int>(nearest);
}

std::vector<int> Position::still_in() const {
  std::vector<int> seats;
  for (int seat = 0; seat < recipe.players; ++seat) {
    if (!players[seat].out_in) seats.push_back(seat);
  }
  return seats;
}

std::vector<int> Position::ranks() const {
  constexpr double kNever = kMaxRounds + 1;
  std::vector<std::vector<double>> merits;
  for (int seat = 0; seat < recipe.players; ++seat) {
    const Player& player = players[seat];
    const bool is_placed = player.is_in_playoff && !player.out_in;
    merits.push_back({static_cast<double>(player.out_in.value_or(kNever)),
                      is_placed ? player.beaten_in.value_or(kNever) : 0.0});
    for (const Formula& formula : recipe.by) merits.back().push_back(value(formula, {seat}));
  }
  std::vector<int> ranks(recipe.players, 1);
  for (int seat = 0; seat < recipe.players; ++seat) {
    for (const std::vector<double>& rival : merits) ranks[seat] += is_ahead(rival, merits[seat]) ? 1 : 0;
  }
  return ranks;
}

}  // namespace wargauge::reference::plain
