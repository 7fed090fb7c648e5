#include "models/columns/builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/history.hpp"

namespace wargauge::columns {
namespace {

constexpr int kUnused = -1;

bool acts(Op op) { return op >= Op::stop_if_none; }

std::optional<double> worked_out(Op op, double left, double right) {
  switch (op) {
    case Op::add:
      return left + right;
    case Op::subtract:
      return left - right;
    case Op::multiply:
      return left * right;
    case Op::divide:
      return left / right;
    case Op::lesser:
      return std::min(left, right);
    case Op::greater:
      return std::max(left, right);
    case Op::strictly_above:
      return left > right;
    case Op::above:
      return exceeds(left, right);
    case Op::at_least:
      return !exceeds(right, left);
    case Op::equal:
      return !exceeds(left, right) && !exceeds(right, left);
    case Op::unequal:
      return exceeds(left, right) || exceeds(right, left);
    default:
      return std::nullopt;
  }
}

// Of a result, from those of the operands.
Range bounds_of(Op op, const std::vector<Range>& operands) {
  if (op >= Op::strictly_above && op <= Op::unequal) return {0, 1};
  if (op == Op::copy || op == Op::look) return operands[0];
  if (op == Op::select)
    return {std::min(operands[1].low, operands[2].low), std::max(operands[1].high, operands[2].high)};
  if (op == Op::floor && std::isfinite(operands[0].high - operands[0].low))
    return {operands[0].low - 1, operands[0].high + 1};
  if (op == Op::absolute) return {0, std::max(-operands[0].low, operands[0].high)};
  if (!is_simple(op) || (op == Op::divide && operands[1].low <= 0)) return kUnknown;
  const auto is_open = [](Range bounds) { return !std::isfinite(bounds.high - bounds.low); };
  if (std::ranges::any_of(operands, is_open)) return kUnknown;  // it may be no number at all
  Range found = {HUGE_VAL, -HUGE_VAL};
  for (const double left : {operands[0].low, operands[0].high}) {
    for (const double right : {operands[1].low, operands[1].high}) {
      const double corner = worked_out(op, left, right).value_or(0);
      found = {std::min(found.low, corner), std::max(found.high, corner)};
    }
  }
  return found;
}

bool changes_nothing(Op op, std::optional<double> operand) {
  if (op == Op::add || op == Op::subtract) return operand == 0;
  return (op == Op::multiply || op == Op::divide) && operand == 1;
}

// This is what rids a program of checks that cannot fail.
std::optional<bool> settled_by_bounds(Op test, Range one, Range other) {
  const bool is_above = exceeds(one.low, other.high);
  const bool is_below = exceeds(other.low, one.high);
  if (test == Op::above && (is_above || one.high <= other.low)) return is_above;
  if (test == Op::at_least && (is_below || one.low >= other.high)) return !is_below;
  if ((test == Op::equal || test == Op::unequal) && (is_above || is_below)) return test == Op::unequal;
  return std::nullopt;
}

bool may_be_too_large(const Builder::Change& change, Range value) {
  if (!std::isfinite(value.high - value.low)) return true;  // it may be no number at all
  const double before = change.is_added ? kLargest : 0;
  const auto held = [&change](double end) {
    return std::min(std::max(end, change.limits.low), change.limits.high);
  };
  return held(value.low - before) < -kLargest || held(value.high + before) > kLargest;
}

Term combine(Op op, Term left, Term right) { return left.builder->apply(op, {left, right}); }

}  // namespace

std::optional<double> Term::constant() const { return builder->constant(*this); }
Term Term::number(double value) const { return builder->number(value); }

Term Builder::add_node(Node node) {
  nodes_.push_back(std::move(node));
  return {this, static_cast<int>(nodes_.size()) - 1};
}

Term Builder::read(Column column, Range bounds) {
  const auto [given, is_new] = given_.emplace(std::tuple(column.row, bounds.low, bounds.high), nodes_.size());
  return is_new ? add_node({.column = column, .is_given = true, .bounds = bounds})
                : Term{this, given->second};
}

std::optional<Column> Builder::column_of(Term term) const {
  return nodes_[term.node].is_given ? std::optional(nodes_[term.node].column) : std::nullopt;
}

Term Builder::number(double value) { return by_seat({value}); }

Term Builder::by_seat(const std::vector<double>& values) {
  const bool is_wide = std::ranges::count(values, values.front()) < std::ssize(values);
  std::vector<double> rows = is_wide ? values : std::vector{values.front()};
  for (double& value : rows) value += 0.0;  // a test must not be -0
  const auto [known, is_new] = constants_.emplace(rows, Column());
  if (is_new) {
    known->second = layout_.add_column(is_wide);
    for (int row = 0; row < std::ssize(rows); ++row)
      layout_.constants.emplace_back(known->second.row + row, rows[row]);
  }
  const Term term = read(known->second, {std::ranges::min(rows), std::ranges::max(rows)});
  if (!is_wide) nodes_[term.node].constant = values.front();
  return term;
}

std::optional<Term> Builder::simplify(Op op, const std::vector<Term>& operands) {
  if (operands.empty()) return std::nullopt;
  const std::optional<double> first = operands.front().constant();
  if (op == Op::select && first) return operands[*first != 0 ? 1 : 2];
  if (op == Op::look && !nodes_[operands.front().node].column.is_wide) return operands.front();
  if (op == Op::floor && first && *first == std::floor(*first)) return operands.front();
  if (op == Op::absolute && first) return number(std::abs(*first));
  return op <= Op::unequal ? simplify_sign(op, operands.front(), operands.back()) : std::nullopt;
}

std::optional<Term> Builder::simplify_sign(Op op, Term left, Term right) {
  const std::optional<double> first = left.constant();
  const std::optional<double> last = right.constant();
  if (const std::optional<double> known = first && last ? worked_out(op, *first, *last) : std::nullopt;
      known && std::isfinite(*known))
    return number(*known);
  if (op == Op::multiply && (first == 0 || last == 0)) return number(0);
  if ((op == Op::add || op == Op::multiply) && changes_nothing(op, first)) return right;
  if (changes_nothing(op, last)) return left;
  const Range one = nodes_[left.node].bounds;
  const Range other = nodes_[right.node].bounds;
  if (const std::optional<bool> answer = settled_by_bounds(op, one, other))
    return number(static_cast<int>(*answer));
  if (op != Op::lesser && op != Op::greater) return std::nullopt;
  if (one.high > other.low && other.high > one.low) return std::nullopt;
  return (one.high <= other.low) == (op == Op::lesser) ? left : right;
}

// A constant can be moved beforehand by as much as is to be forgiven.
std::optional<Term> Builder::compare_plainly(Op op, const std::vector<Term>& operands) {
  if (op != Op::above && op != Op::at_least) return std::nullopt;
  const auto moved = [this, op](double bar, double way) {
    return number(bar + (op == Op::above ? way : -way) * (kLeastRounding + kRoundingShare * std::abs(bar)));
  };
  if (const std::optional<double> bar = operands[1].constant())
    return apply(Op::strictly_above, {operands[0], moved(*bar, 1)});
  if (const std::optional<double> bar = operands[0].constant())
    return apply(Op::strictly_above, {moved(*bar, -1), operands[1]});
  return std::nullopt;
}

Term Builder::apply(Op op, std::initializer_list<Term> operands, int detail) {
  if (const std::optional<Term> simpler = simplify(op, operands)) return {this, simpler->node};
  if (const std::optional<Term> plain = compare_plainly(op, operands)) return *plain;
  Node node{.op = op, .detail = detail, .column = {.is_wide = op >= Op::look}};
  std::vector<Range> bounds;
  for (const Term operand : operands) {
    bounds.push_back(nodes_[operand.node].bounds);
    node.operands.push_back(operand.node);
    node.column.is_wide = node.column.is_wide || nodes_[operand.node].column.is_wide;
  }
  node.bounds = bounds_of(op, bounds);
  if (op == Op::total || op == Op::highest) node.column.is_wide = false;
  const auto [made, is_new] = made_.emplace(std::tuple(op, node.operands, detail), nodes_.size());
  return is_new ? add_node(std::move(node)) : Term{this, made->second};
}

Term Builder::roll(Op op, const DiceSite& site, std::initializer_list<Term> operands) {
  layout_.dice.push_back(site);
  return apply(op, operands, static_cast<int>(layout_.dice.size()) - 1);
}

Term Builder::find(Term value, std::vector<Range> headings) {
  layout_.headings.push_back(std::move(headings));
  return apply(Op::find, {value}, static_cast<int>(layout_.headings.size()) - 1);
}

Term Builder::entry(Term number, std::vector<double> table) {
  layout_.tables.push_back(std::move(table));
  return apply(Op::entry, {number}, static_cast<int>(layout_.tables.size()) - 1);
}

void Builder::act(Op op, std::initializer_list<Term> operands, int detail, Column to) {
  Node node{.op = op, .detail = detail, .column = to};
  for (const Term operand : operands) node.operands.push_back(operand.node);
  add_node(std::move(node));
}

void Builder::stop_if_none(Term where) { act(Op::stop_if_none, {where}, 0); }

void Builder::check(Term where, Term is_wrong, Term quoted, int fault) {
  if (where.constant() != 0 && is_wrong.constant() != 0) act(Op::check, {where, is_wrong, quoted}, fault);
}

void Builder::observe(Op op, int measure, Term where, Term value) { act(op, {where, value}, measure); }

void Builder::assign(Term where, const std::vector<Change>& changes) {
  const auto kept = [&](Term term) {
    const Node& node = nodes_[term.node];
    const bool is_changed = std::ranges::any_of(
        changes, [&node](const Change& change) { return change.column.row == node.column.row; });
    return changes.size() > 1 && node.is_given && is_changed ? apply(Op::copy, {term}) : term;
  };
  std::vector<Term> values(changes.size());
  std::ranges::transform(changes, values.begin(), kept, &Change::value);
  where = kept(where);
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Change& change = changes[i];
    act(change.is_added ? Op::accumulate : Op::assign, {where, values[i]},
        may_be_too_large(change, nodes_[values[i].node].bounds) ? change.fault : -1, change.column);
    nodes_.back().limits = change.limits;
    changed_.insert(change.column.row);
  }
  made_.clear();
}

void Builder::put(Column column, Term value) {
  const bool was_read = std::ranges::any_of(
      given_, [column](const auto& given) { return std::get<0>(given.first) == column.row; });
  Node& node = nodes_[value.node];
  if (was_read || node.is_given || node.is_put || node.column.is_wide != column.is_wide)
    return assign(number(1), {{column, value}});
  node.column = column;
  node.is_put = true;
  changed_.insert(column.row);
}

// By node: the last that needs it, which is itself if it acts.
std::vector<int> Builder::last_uses() const {
  std::vector<int> last(nodes_.size(), kUnused);
  for (int node = static_cast<int>(nodes_.size()) - 1; node >= 0; --node) {
    if (acts(nodes_[node].op) || nodes_[node].is_put) last[node] = node;
    if (last[node] == kUnused) continue;
    for (const int operand : nodes_[node].operands) last[operand] = std::max(last[operand], node);
  }
  return last;
}

// A simple step whose only use is in another, or in a floor, is done along with that, unless anything is
// assigned between them.
void Builder::fuse() {
  const std::vector<int> last = last_uses();
  std::vector<int> uses(nodes_.size());
  for (std::size_t number = 0; number < nodes_.size(); ++number) {
    for (const int operand : nodes_[number].operands) uses[operand] += last[number] == kUnused ? 0 : 1;
  }
  int last_assigned = -1;
  for (int number = 0; number < std::ssize(nodes_); ++number) {
    Node& node = nodes_[number];
    if (node.op == Op::assign || node.op == Op::accumulate) last_assigned = number;
    const int sides = is_simple(node.op) ? 2 : static_cast<int>(node.op == Op::floor);
    for (int side = 0; side < sides && !node.then; ++side) {
      const int inner = node.operands[side];
      const Node& first = nodes_[inner];
      if (!is_simple(first.op) || first.then || first.is_put || uses[inner] != 1 || inner < last_assigned ||
          first.column.is_wide != node.column.is_wide)
        continue;
      node.then = std::exchange(node.op, first.op);
      node.is_turned = side == 1;
      node.operands = {first.operands[0], first.operands[1], node.operands[sides - 1 - side]};
      if (sides == 1) node.operands.pop_back();
    }
  }
}

Column Builder::take_scratch(std::vector<Column>& free, bool is_wide) {
  if (free.empty()) return scratch_[is_wide ? 1 : 0].emplace_back(layout_.add_column(is_wide));
  const Column column = free.back();
  free.pop_back();
  return column;
}

// The scratch column that was freed last is used first, while it is still in the cache. A step that goes
// number by number may even write over an operand.
Program Builder::finish() {
  fuse();
  std::vector<int> last = last_uses();
  std::array<std::vector<Column>, 2> free = scratch_;
  const auto free_like = [&free](Column column) -> std::vector<Column>& {
    return free[column.is_wide ? 1 : 0];
  };
  const auto release_operands = [&](int number) {
    for (const int operand : nodes_[number].operands) {
      if (nodes_[operand].is_given || nodes_[operand].is_put || last[operand] != number) continue;
      free_like(nodes_[operand].column).push_back(nodes_[operand].column);
      last[operand] = kUnused;  // so that it is freed once
    }
  };
  Program program;
  for (int number = 0; number < std::ssize(nodes_); ++number) {
    Node& node = nodes_[number];
    if (node.is_given || last[number] == kUnused) continue;
    if (node.op < Op::look) release_operands(number);
    if (!acts(node.op) && !node.is_put)
      node.column = take_scratch(free_like(node.column), node.column.is_wide);
    release_operands(number);
    program.push_back({node.op, node.column, {}, node.detail, node.then, node.is_turned, node.limits});
    std::ranges::transform(node.operands, program.back().from.begin(),
                           [this](int operand) { return nodes_[operand].column; });
  }
  nodes_.clear();
  made_.clear();
  given_.clear();
  return program;
}

Term operator+(Term left, Term right) { return combine(Op::add, left, right); }
Term operator-(Term left, Term right) { return combine(Op::subtract, left, right); }
Term operator*(Term left, Term right) { return combine(Op::multiply, left, right); }
Term operator/(Term left, Term right) { return combine(Op::divide, left, right); }

Term operator>(Term left, Term right) { return combine(Op::above, left, right).as_test(); }
Term operator>=(Term left, Term right) { return combine(Op::at_least, left, right).as_test(); }
Term is_equal(Term left, Term right) { return combine(Op::equal, left, right).as_test(); }
Term truth(Term term) { return term.is_test ? term : combine(Op::unequal, term, term.number(0)).as_test(); }
Term operator!(Term term) { return (term.number(1) - truth(term)).as_test(); }
Term operator&(Term left, Term right) { return (truth(left) * truth(right)).as_test(); }

Term operator|(Term left, Term right) {
  if (left.constant() == 0 || right.constant() == 0) return (truth(left) + truth(right)).as_test();
  return greater(truth(left), truth(right)).as_test();
}

Term select(Term test, Term yes, Term no) {
  const Term chosen = test.builder->apply(Op::select, {truth(test), yes, no});
  return yes.is_test && no.is_test ? chosen.as_test() : chosen;
}

Term lesser(Term left, Term right) { return combine(Op::lesser, left, right); }
Term greater(Term left, Term right) { return combine(Op::greater, left, right); }

Term apply(Op op, Term term, int detail) {
  const Term result = term.builder->apply(op, {term}, detail);
  return op == Op::look && term.is_test ? result.as_test() : result;
}

Term power(Term base, Term exponent) {
  constexpr double kMostFactors = 8;
  const double factors = exponent.constant().value_or(-1);
  if (factors < 0 || factors > kMostFactors || factors != std::floor(factors))
    return combine(Op::power, base, exponent);
  Term product = base.number(1);
  for (int factor = 0; factor < factors; ++factor) product = product * base;
  return product;
}

Term total(Term where, Term term) { return combine(Op::total, where, term); }
Term anywhere(Term test) { return total(test, test.number(1)) > test.number(0); }

}  // namespace wargauge::columns
