#include "models/kit/matching.hpp"

#include <bit>
#include <numeric>

namespace wargauge {
namespace {

// The paths from one unpaired member whose steps are in turn outside a pair and within one. An odd cycle of
// them, a blossom, counts as its base alone.
class AlternatingTree {
 public:
  using Set = Matching::Set;

  AlternatingTree(Matching::Links& mates, int root) : mates_(mates), outer_(only(root)), waiting_(outer_) {
    std::iota(bases_.begin(), bases_.end(), std::int16_t{0});
    parents_.fill(-1);
  }

  // If a path leads to another unpaired member, swaps the pairs along it, which makes one more.
  bool augment(const Matching::Graph& graph, Set members) {
    while (waiting_ != 0) {
      const int from = std::countr_zero(waiting_);
      waiting_ &= waiting_ - 1;
      for (Set near = graph[from] & members & (outer_ | ~inner_); near != 0; near &= near - 1)
        if (step(from, std::countr_zero(near))) return true;
    }
    return false;
  }

  Set reached() const { return outer_ | inner_; }

 private:
  static Set only(int member) { return Set{1} << static_cast<unsigned>(member); }
  static void link(Matching::Links& links, int from, int to) { links[from] = static_cast<std::int16_t>(to); }

  bool step(int from, int to) {
    if ((outer_ & only(to)) != 0) {
      if (bases_[from] != bases_[to]) shrink(from, to);
      return false;
    }
    link(parents_, to, from);
    inner_ |= only(to);
    if (mates_[to] < 0) {
      swap_pairs(to);
      return true;
    }
    make_outer(mates_[to]);
    return false;
  }

  void make_outer(int member) {
    waiting_ |= only(member) & ~outer_;
    outer_ |= only(member);
  }

  void swap_pairs(int end) {
    while (end >= 0) {
      const int parent = parents_[end];
      const int next = mates_[parent];
      link(mates_, end, parent);
      link(mates_, parent, end);
      end = next;
    }
  }

  int base_above(int base) const { return bases_[parents_[mates_[base]]]; }

  int common_base(int one, int other) const {
    int base = bases_[one];
    Set path = only(base);
    while (mates_[base] >= 0) path |= only(base = base_above(base));
    for (base = bases_[other]; (path & only(base)) == 0;) base = base_above(base);
    return base;
  }

  // Lets paths go round one side of a blossom backwards. Gives the bases on that side.
  Set turn_side(int member, int across, int base) {
    Set side = 0;
    while (bases_[member] != base) {
      link(parents_, member, across);
      across = mates_[member];
      side |= only(bases_[member]) | only(bases_[across]);
      member = parents_[across];
    }
    return side;
  }

  void shrink(int one, int other) {
    const int base = common_base(one, other);
    Set blossom = turn_side(one, other, base);
    blossom |= turn_side(other, one, base);
    for (Set rest = reached(); rest != 0; rest &= rest - 1) {
      const int member = std::countr_zero(rest);
      if ((blossom & only(bases_[member])) == 0) continue;
      link(bases_, member, base);
      make_outer(member);
    }
  }

  Matching::Links& mates_;
  Matching::Links bases_{};
  Matching::Links parents_{};
  Set outer_;      // an even number of steps from the root
  Set inner_ = 0;  // first reached by an odd number
  Set waiting_;    // outer, and not yet looked beyond
};

}  // namespace

Matching::Matching(const Graph& graph, Set members) : graph_(&graph), members_(members) { mates_.fill(-1); }

void Matching::remove(int member) {
  members_ &= ~(Set{1} << static_cast<unsigned>(member));
  if (mates_[member] < 0) return;
  mates_[mates_[member]] = -1;
  mates_[member] = -1;
  --size_;
}

bool Matching::grow_to(int size) {
  Set hopeful = members_;
  for (Set roots = members_; roots != 0 && size_ < size; roots &= roots - 1) {
    const int root = std::countr_zero(roots);
    if (mates_[root] >= 0) continue;
    AlternatingTree tree(mates_, root);
    if (tree.augment(*graph_, hopeful))
      ++size_;
    else
      hopeful &= ~tree.reached();  // no later path can pass through a tree that led nowhere
  }
  return size_ >= size;
}

}  // namespace wargauge
