#include "models/kit/sifting.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("a sieve keeps what passes in order") {
  std::array<int, 6> room{};
  Sieve even(room);
  for (const int number : {8, 3, 5, 2, 4, 7}) even.add_if(number % 2 == 0, number);
  CHECK(std::ranges::equal(even.items(), std::array{8, 2, 4}));
}

TEST_CASE("an offer that fails is never chosen") {
  Favourite choice(1);
  offer_if(false, choice, 3, ranked(2000, 2000, 2000, 2000));
  CHECK_FALSE(choice.chosen());
  offer_if(true, choice, 5, ranked(-2000, -2000, -2000, -2000));
  offer_if(false, choice, 7);
  CHECK(choice.chosen() == 5);
}

}  // namespace wargauge::test
