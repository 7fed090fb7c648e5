#include "sim/crew.hpp"

#include <fmt/format.h>

#include <map>

#include "experiments/load_rules.hpp"
#include "experiments/trial.hpp"
#include "tests/support/crew.hpp"

namespace wargauge::test {

TEST_CASE("a crew works out each part once, and only its first member is heard, once") {
  std::map<std::size_t, int> times_worked;
  std::vector<std::size_t> heard;
  const int runs = run_in_crew(3, [&](const Execution& execution) {
    for (const std::size_t first : {0, 10}) {
      const std::vector<std::size_t> sums = gather(execution, 5, [&](std::size_t part) {
        ++times_worked[first + part];
        const auto terms = gather(execution, 2, [&](std::size_t term) { return first + part + term; });
        return terms[0] + terms[1];
      });
      if (is_heard(execution)) heard.insert(heard.end(), sums.begin(), sums.end());
    }
  });
  CHECK(runs == 3);
  CHECK(heard == std::vector<std::size_t>{1, 3, 5, 7, 9, 21, 23, 25, 27, 29});
  CHECK(times_worked.size() == 10);
  for (const auto& [part, times] : times_worked) CHECK(times == 1);
}

TEST_CASE("a crew fails as its first failing part does, whoever had that part") {
  const auto job = [](const Execution& execution) {
    gather(execution, 8, [](std::size_t part) {
      if (part == 3 || part == 4) throw std::runtime_error(fmt::format("part {}", part));
      return part;
    });
  };
  CHECK_THROWS_WITH(run_in_crew(GENERATE(1, 2, 3, 9), job), "part 3");
}

TEST_CASE("a crew's tallies are those of one thread, bit for bit") {
  // A script's measures are reals, so their sums depend on the order of adding.
  const auto [name, campaigns] =
      GENERATE(table<std::string, std::uint64_t>({{"hott", 70'001}, {"script", 2'401}}));
  const std::vector<Rules> variants = with_control(load_rules(registry(), name, {"players=4"}));
  const auto play = [&variants, last = campaigns](const Execution& execution) {
    Trial trial(registry(), variants, 1, execution, Depth::rounds);
    for (const std::uint64_t stop : {std::uint64_t{512}, last}) trial.play({stop});
    return trial;
  };
  const Trial alone = play({});
  std::optional<Trial> shared;
  CHECK(run_in_crew(3, [&](const Execution& execution) { shared = play(execution); }) == 3);
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const Batch& batch = shared.value().variants()[i].batch;
    CHECK((batch.tally() == alone.variants()[i].batch.tally()));
    CHECK((batch.profile() == alone.variants()[i].batch.profile()));
  }
}

}  // namespace wargauge::test
