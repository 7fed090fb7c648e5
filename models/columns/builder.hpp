// Programs are written as sums of Terms. What is known beforehand is worked out, what is repeated is done
// once, and what nothing uses is left out.
#pragma once

#include <cmath>
#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "models/columns/program.hpp"

namespace wargauge::columns {

class Builder;

// A value in the program that is being built.
struct Term {
  Builder* builder = nullptr;
  int node = 0;
  bool is_test = false;  // it is true or false, whatever the rules' numbers are

  std::optional<double> constant() const;
  Term number(double value) const;
  Term as_test() const { return {builder, node, true}; }
};

class Builder {
 public:
  explicit Builder(Layout& layout) : layout_(layout) {}

  Term number(double value);
  Term by_seat(const std::vector<double>& values);
  // As it stands when the term is used. It must lie within `bounds` wherever its value matters.
  Term read(Column column, Range bounds = kUnknown);
  Term apply(Op op, std::initializer_list<Term> operands, int detail = 0);
  Term roll(Op op, const DiceSite& site, std::initializer_list<Term> operands = {});
  Term find(Term value, std::vector<Range> headings);
  Term entry(Term number, std::vector<double> table);  // which must have it

  void stop_if_none(Term where);
  void check(Term where, Term is_wrong, Term quoted, int fault);
  void observe(Op op, int measure, Term where, Term value);

  struct Change {
    Column column;
    Term value;
    int fault = -1;           // if it is too large; with none, it is never checked
    Range limits = kUnknown;  // it is held within them
    bool is_added = false;    // to what is there, which is within the limits and kLargest already
  };
  // All at once, so no value sees another's change.
  void assign(Term where, const std::vector<Change>& changes);

  // For everyone, and once in a program. It costs nothing unless the column has been read already.
  void put(Column column, Term value);

  // The program so far. The next begins empty, and the terms of this one are of no more use.
  Program finish();

  std::optional<double> constant(Term term) const { return nodes_[term.node].constant; }
  bool has_changed(Column column) const { return changed_.contains(column.row); }  // in any program
  bool is_wide(Term term) const { return nodes_[term.node].column.is_wide; }
  std::optional<Column> column_of(Term term) const;  // if it is just what is in one

 private:
  struct Node {
    Op op = Op::copy;
    std::vector<int> operands;
    int detail = 0;
    Column column;
    bool is_given = false;  // it is in its column already
    bool is_put = false;    // it is worked out into a column of its own
    std::optional<double> constant;
    Range bounds = kUnknown;
    std::optional<Op> then;
    bool is_turned = false;
    Range limits = kUnknown;
  };

  Term add_node(Node node);
  void act(Op op, std::initializer_list<Term> operands, int detail, Column to = {});
  std::optional<Term> simplify(Op op, const std::vector<Term>& operands);
  std::optional<Term> simplify_sign(Op op, Term left, Term right);
  std::optional<Term> compare_plainly(Op op, const std::vector<Term>& operands);
  std::vector<int> last_uses() const;
  void fuse();
  Column take_scratch(std::vector<Column>& free, bool is_wide);

  Layout& layout_;
  std::vector<Node> nodes_;
  std::map<std::tuple<Op, std::vector<int>, int>, int> made_;  // since anything was last assigned
  std::map<std::tuple<int, double, double>, int> given_;       // nodes, by row and bounds
  std::map<std::vector<double>, Column> constants_;
  std::set<int> changed_;
  std::array<std::vector<Column>, 2> scratch_;  // narrow and wide; all programs share it
};

Term operator+(Term left, Term right);
Term operator-(Term left, Term right);
Term operator*(Term left, Term right);
Term operator/(Term left, Term right);
inline Term operator-(Term term) { return term.number(0) - term; }

Term operator>(Term left, Term right);
Term operator>=(Term left, Term right);
Term is_equal(Term left, Term right);

// These take anything but 0 for true.
Term truth(Term term);
Term operator!(Term term);
Term operator&(Term left, Term right);
Term operator|(Term left, Term right);
Term select(Term test, Term yes, Term no);

Term lesser(Term left, Term right);
Term greater(Term left, Term right);
Term apply(Op op, Term term, int detail = 0);

// By multiplying, if the exponent is a small whole constant.
Term power(Term base, Term exponent);

// Over the seats where the test holds, in each campaign.
Term total(Term where, Term term);
Term anywhere(Term test);

}  // namespace wargauge::columns
