// The most pairs that can be made of up to 64 things, of which only some may go together: Edmonds' blossom
// algorithm, on sets of bits. Boost.Graph's allocates, and cannot carry on after two things are taken away.
#pragma once

#include <array>
#include <cstdint>

namespace wargauge {

class Matching {
 public:
  using Set = std::uint64_t;
  using Graph = std::array<Set, 64>;           // for each thing, those that it may go with
  using Links = std::array<std::int16_t, 64>;  // for each thing, another; or -1

  // It begins with no pairs. The graph must outlive it.
  Matching(const Graph& graph, Set members);

  int size() const { return size_; }
  int mate(int member) const { return mates_[member]; }  // or -1

  void remove(int member);

  // Rearranges until there are so many pairs. False if there cannot be, and then it has as many as can be.
  bool grow_to(int size);

 private:
  const Graph* graph_;
  Set members_;
  Links mates_{};
  int size_ = 0;
};

}  // namespace wargauge
