#include "models/campaigns/recipe/translator.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "io/text.hpp"
#include "sim/mix.hpp"

namespace wargauge::recipe {
namespace {

constexpr int kMostSteps = 20'000;  // in a recipe, counting a named formula each time that it is used
constexpr int kMostDepth = 250;     // of one formula, with those within it

}  // namespace

Node Translator::parse_one(const std::string& key) {
  const std::string text = recipe.text(key);
  std::vector<Node> nodes = parse_formulas(text);
  if (has_doubtful_comma(text))
    caution("a comma between digits parts two values. Thousands take none, and decimals take a point");
  if (nodes.size() == 1) return std::move(nodes.front());
  const std::size_t comma = std::min(text.find(',', nodes.front().mark.at), text.size());
  throw FormulaError(kNoCommas, {comma, 1});
}

// A mistake is in whichever formula was being read last.
template <class Meaning>
std::vector<Term> Translator::read_formulas(const std::string& key, const Meaning& meaning) {
  const Reading outer = std::exchange(reading_, {{key}, {key}});
  const int depth = depth_;
  std::vector<Term> terms = {number(0)};
  try {
    if (steps_ <= kMostSteps) terms = meaning();
  } catch (const FormulaError& error) {
    const std::string& inner = reading_.keys.back();
    const std::string use = inner == key ? "" : fmt::format(", as {} uses it", key);
    const Conflict conflict{
        {inner},
        fmt::format("{}{}: {}\n{}", inner, use, error.what(), marked(recipe.text(inner), error.mark))};
    if (std::ranges::count(conflicts, conflict.keys, &Conflict::keys) == 0) conflicts.push_back(conflict);
  } catch (const InputError&) {
    terms = {number(0)};  // a table's own mistakes are found with the table
  }
  reading_ = outer;
  depth_ = depth;
  return terms;
}

std::vector<Term> Translator::formulas(const std::string& key, const Scope& scope) {
  return read_formulas(key, [&] {
    std::vector<Term> terms;
    for (const Node& node : parse_formulas(recipe.text(key))) terms.push_back(value_of(node, scope));
    return terms;
  });
}

Term Translator::formula(const std::string& key, const Scope& scope) {
  return read_formulas(key, [&] { return std::vector{value_of(parse_one(key), scope)}; }).front();
}

Term Translator::amount(const std::string& key, const Scope& scope) {
  const auto meaning = [&] {
    const Node node = parse_one(key);
    refuse_test_of_many_dice(node);
    return std::vector{value_of(node, scope)};
  };
  return read_formulas(key, meaning).front();
}

Term Translator::whole_number(const std::string& key, const Scope& scope, Range valid) {
  const auto meaning = [&] {
    const Node node = parse_one(key);
    return std::vector{whole(node, value_of(node, scope), scope, "it", valid)};
  };
  return read_formulas(key, meaning).front();
}

Term Translator::expand(const std::string& key, const Node& mention, const Scope& scope) {
  if (std::ranges::count(reading_.keys, key) > 0)
    throw FormulaError(fmt::format("this goes round in a loop: {} comes to use itself", key), mention.mark);
  reading_.keys.push_back(key);
  const Term term = value_of(parse_one(key), scope);
  reading_.keys.pop_back();
  return term;
}

// It rolls the same dice at each mention, and so has the same value.
std::optional<Term> Translator::expand_let(std::string_view name, const Node& mention, const Scope& scope) {
  const std::string item = fmt::format("let.{}", name);
  if (rule == nullptr || std::ranges::count(rule->items, item) == 0) return std::nullopt;
  note_use(rule->key(item));
  const Roller outer = std::exchange(reading_.roller, {rule->key(item)});
  const Term term = expand(rule->key(item), mention, scope);
  reading_.roller = outer;
  return term;
}

// A limit can wait for it.
void Translator::require_set(const Part& track, const Node& mention) const {
  const std::string& user = reading_.keys.front();
  if (&track - recipe.tracks.data() < tracks_set || user.ends_with(".min") || user.ends_with(".max")) return;
  throw FormulaError(fmt::format(R"("{}" has no value yet. {})", track.name,
                                 user == kRounds ? "The length is settled first, so put it under [custom]"
                                                 : "A start can read only the tracks above it"),
                     mention.mark);
}

Term Translator::value_of(const Node& node, const Scope& scope) {
  if (++steps_ > kMostSteps) {
    throw FormulaError(
        fmt::format("the recipe is over the limit of {} numbers, names and signs, counting a named "
                    "formula or a table each time that it is used",
                    with_commas(kMostSteps)),
        node.mark);
  }
  if (++depth_ > kMostDepth)
    throw FormulaError(
        fmt::format("this sum is over the limit of {} steps deep. Keep part of it in a track", kMostDepth),
        node.mark);
  Term term = number(node.number);
  if (node.kind == Node::Kind::dice) term = meaning_of_dice(*this, node, scope);
  if (node.kind == Node::Kind::name) term = meaning_of_name(*this, node, scope);
  if (node.kind == Node::Kind::call) term = meaning_of_call(*this, node, scope);
  --depth_;
  return term;
}

// It is 0 wherever it is not wanted.
Term Translator::whole(const Node& node, Term value, const Scope& scope, std::string_view what, Range valid) {
  refuse_test_of_many_dice(node);
  if (node.calls("/") && node.arguments.front().kind == Node::Kind::dice) {
    throw FormulaError(
        "a whole number is wanted here, so say how this is rounded: d3 for half a d6, or ceil(d6/2) or "
        "floor(d6/2)",
        node.mark);
  }
  const Term nearest =
      value.constant() ? number(std::round(*value.constant())) : apply(Op::floor, value + number(0.5));
  const Term is_sound =
      is_equal(value, nearest) & (nearest >= number(valid.low)) & (number(valid.high + 1) > nearest);
  check(
      scope, !is_sound, value, node,
      fmt::format("{} must be a whole number from {} to {}, not {{}}. To round it, use floor, ceil or round",
                  what, valid.low, with_commas(static_cast<std::uint64_t>(valid.high))));
  return nearest.constant() && is_sound.constant() == 1 ? nearest : select(scope.where, nearest, number(0));
}

void Translator::check(const Scope& scope, Term is_wrong, Term quoted, const Node& node,
                       std::string message) {
  const std::string& key = reading_.keys.back();
  blames.push_back(
      {key, node.mark, std::move(message), key == reading_.keys.front() ? "" : reading_.keys.front()});
  builder.check(scope.where, is_wrong, quoted, static_cast<int>(blames.size()) - 1);
}

int Translator::fault_in(const std::string& key, std::string message) {
  blames.push_back({key, {0, recipe.text(key).size()}, std::move(message)});
  return static_cast<int>(blames.size()) - 1;
}

Term Translator::roll(Op op, std::initializer_list<Term> operands, DiceTerm term) {
  return builder.roll(
      op, {purpose_of(fmt::format("{} {}", reading_.roller.key, reading_.roller.rolls++)), term}, operands);
}

// A track that only its own changes read has no part in play.
void Translator::note_use(const std::string& name) {
  const std::string& user = reading_.keys.front();
  const std::string track = name.substr(name.find('.') + 1);
  const bool feeds_itself =
      name.starts_with("tracks.") &&
      (user.starts_with(name + '.') || user.ends_with(".add." + track) || user.ends_with(".set." + track));
  if (!feeds_itself) used.insert(name);
  if (name == "seat" && !user.starts_with("measures.")) used.insert(kSeatInPlay);
}

void Translator::caution(std::string_view words) {
  cautions.insert(fmt::format("in {}, {}", reading_.keys.back(), words));
}

Scope Translator::among_players(const Scope& scope) {
  return {scope.sight == Sight::targets ? Sight::players : scope.sight,
          test(state.active) & anywhere(scope.where)};
}

bool Translator::can_go_out() const {
  return recipe.has(kOut) || recipe.is_on_map() || recipe.config.pairing == Pairing::knockout ||
         recipe.position.out != 0;
}

Term Translator::players_left() {
  return can_go_out() ? total(test(state.active), number(1)) : number(recipe.config.players);
}

Term Translator::track(const Part& track) {
  const bool is_set = &track - recipe.tracks.data() < tracks_set;
  has_read_unset_track = has_read_unset_track || !is_set;
  const Range limits = is_set ? recipe.plain_limits(track) : columns::kUnknown;
  return builder.read(column_of(track),
                      {std::max(limits.low, -columns::kLargest), std::min(limits.high, columns::kLargest)});
}

Term Translator::seats() {
  std::vector<double> numbers(recipe.config.players);
  std::iota(numbers.begin(), numbers.end(), 1);
  return builder.by_seat(numbers);
}

Term Translator::skills(Sight sight) {
  std::vector<double> by_seat(recipe.config.players);
  std::ranges::transform(recipe.config.seats, by_seat.begin(), &Seat::skill);
  const Term own = recipe.draw_skills.is_by_lot() ? read(state.skill) : builder.by_seat(by_seat);
  const Attendance& attendance = recipe.attendance;
  if (sight < Sight::battle || attendance.absent != Absence::stand_in || !attendance.stand_in_skill)
    return own;
  return select(absent(), number(*attendance.stand_in_skill), own);
}

Term Translator::chosen(const std::string& key, double usual) {
  const std::vector<Rules> pure = rules_by_strategy(recipe.rules);
  std::vector<double> by_seat;
  Term term;
  for (int strategy = 0; strategy < std::ssize(pure); ++strategy) {
    const std::vector<double> before = std::exchange(by_seat, {});
    for (int seat = 1; seat <= recipe.config.players; ++seat) {
      const Value& own = pure[strategy].value(player_key(seat, key));
      by_seat.push_back(own == Value(kNone) ? usual : number_in(own));
    }
    if (by_seat == before) continue;
    const Term own = builder.by_seat(by_seat);
    term = strategy == 0 ? own : select(read(state.strategy) > number(strategy - 1), own, term);
  }
  return term;
}

Term Translator::or_zero_if_out(Term term) {
  if (!can_go_out()) return term;
  return select(test(state.active) | (number(2 * columns::kLargest) > apply(Op::absolute, term)), term,
                number(0));
}

std::vector<Term> Translator::standings(Term where) {
  std::vector<Term> terms = formulas(kRankBy, {Sight::standings, where});
  for (Term& term : terms) term = or_zero_if_out(term);
  return terms;
}

Term Translator::rank(Term where) {
  std::vector<Term> terms = standings(where);
  if (can_go_out() || recipe.config.playoff > 0) terms.insert(terms.begin(), read(state.lasted));
  Term ranks = number(1);
  for (const Term term : terms) ranks = builder.apply(Op::break_ties, {ranks, term});
  return ranks;
}

std::optional<int> Translator::feature_number(const Node& node, std::string_view feature) const {
  if (!features_) return std::nullopt;
  const auto found = std::ranges::find(*features_, feature);
  if (found != features_->end()) return static_cast<int>(found - features_->begin());
  if (features_->empty())
    throw FormulaError(
        fmt::format("the map has no features. Under [map], write features = {{ {} = 4 }}", feature),
        node.mark);
  throw FormulaError(fmt::format(R"(the map has no feature "{}". The nearest is "{}")", feature,
                                 nearest(feature, *features_)),
                     node.mark);
}

}  // namespace wargauge::recipe
