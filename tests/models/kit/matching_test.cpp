#include "models/kit/matching.hpp"

#include <bit>

#include "sim/rolls.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

// For every subset of the members.
std::vector<int> most_pairs_by_subset(const Matching::Graph& graph, unsigned count) {
  std::vector<int> most(1U << count);
  for (unsigned set = 1; set < most.size(); ++set) {
    const unsigned rest = set & (set - 1);
    most[set] = most[rest];
    for (Matching::Set near = graph[std::countr_zero(set)] & rest; near != 0; near &= near - 1)
      most[set] = std::max(most[set], 1 + most[rest - (near & -near)]);
  }
  return most;
}

Matching::Graph random_graph(unsigned count, double density, DiceStream& dice) {
  Matching::Graph graph{};
  for (unsigned one = 0; one < count; ++one)
    for (unsigned other = 0; other < one; ++other) {
      if (!happens(dice, density)) continue;
      graph[one] |= 1U << other;
      graph[other] |= 1U << one;
    }
  return graph;
}

}  // namespace

TEST_CASE("a matching is as large as any, while its members are taken away") {
  constexpr unsigned kCount = 13;
  DiceStream dice({1});
  for (int trial = 0; trial < 400; ++trial) {
    const Matching::Graph graph = random_graph(kCount, 0.1 + 0.05 * (trial % 6), dice);
    const std::vector<int> most = most_pairs_by_subset(graph, kCount);
    unsigned members = (1U << kCount) - 1;
    Matching matching(graph, members);
    for (int turn = 0; turn < 8; ++turn) {
      REQUIRE_FALSE(matching.grow_to(most[members] + 1));
      REQUIRE(matching.size() == most[members]);
      const int gone = pick(dice, kCount);
      matching.remove(gone);
      members &= ~(1U << static_cast<unsigned>(gone));
    }
  }
}

}  // namespace wargauge::test
