// Picking things out without branching. A test that turns on the dice is one that the processor cannot guess,
// and a wrong guess costs as much as some fifty simple steps.
#pragma once

#include <bit>
#include <cassert>
#include <cstdint>
#include <span>

#include "models/kit/favourite.hpp"

namespace wargauge {

constexpr int one_if(bool test) { return static_cast<int>(test); }

// As && and ||, but every test is made.
template <class... Tests>
constexpr bool all_hold(Tests... tests) {
  return (one_if(tests) & ...) != 0;
}

template <class... Tests>
constexpr bool any_holds(Tests... tests) {
  return (one_if(tests) | ...) != 0;
}

// Visits the place of each bit that is set, from the lowest.
template <class Visit>
void for_each_bit(std::uint64_t bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(std::countr_zero(bits));
}

// The candidates that pass a test, in order. It writes over `room`, which needs a place for every candidate.
class Sieve {
 public:
  explicit Sieve(std::span<int> room) : room_(room) {}

  void add_if(bool passes, int candidate) {
    assert(size_ < room_.size());
    room_[size_] = candidate;
    size_ += one_if(passes);
  }

  std::span<int> items() const { return room_.first(size_); }

 private:
  std::span<int> room_;
  std::size_t size_ = 0;
};

// An option that fails is offered as none, below every rank that `ranked` can give.
inline void offer_if(bool passes, Favourite& favourite, int option, std::int64_t rank = 0) {
  constexpr std::int64_t kLowest = -(std::int64_t{1} << 47) + 1;
  const int fails = one_if(passes) - 1;  // all bits, or none
  favourite.offer(option | fails, (rank & ~fails) | (kLowest & fails));
}

}  // namespace wargauge
