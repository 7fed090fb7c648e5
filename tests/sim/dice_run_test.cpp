#include "sim/dice_run.hpp"

#include <numeric>

#include "sim/rolls.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("a run of dice is the start of a stream") {
  on_every_instruction_set([] {
    for (const int count : {0, 1, 17, 64, 65, 200}) {
      const DiceAddress address{0x123456789, 0xABCDEF0123, count, 9};
      DiceRun run(count);
      DiceStream stream(address);
      const auto draws = run.roll(address, count);
      REQUIRE(std::ssize(draws) == count);
      for (const std::uint32_t draw : draws) REQUIRE(draw == stream());
    }
  });
}

TEST_CASE("a run's draws decide and shuffle as a stream's do") {
  constexpr int kItems = 30;
  const DiceAddress address{1, 2, 3, 4};
  DiceRun run(2 * kItems);
  const auto draws = run.roll(address, 2 * kItems);
  DiceStream stream(address);
  for (const std::uint32_t draw : draws.first(kItems)) CHECK(happens_by(draw, 0.4) == happens(stream, 0.4));
  std::vector<int> by_run(kItems);
  std::iota(by_run.begin(), by_run.end(), 0);
  std::vector<int> by_stream = by_run;
  shuffle_by(draws.subspan(kItems), by_run);
  shuffle(by_stream, stream);
  CHECK(by_run == by_stream);
}

}  // namespace wargauge::test
