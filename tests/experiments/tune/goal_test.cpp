#include "experiments/tune/goal.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

std::vector<Goal> read(const Strings& texts) { return read_goals(core_measures({}, {}), texts); }

}  // namespace

TEST_CASE("a goal reads the same however it is typed") {
  const std::string text = GENERATE("spiral_rate<=0.07", " Spiral_Rate <= .07 ", "spiral_rate ≤ 7%",
                                    "spiral_rate=<7 %", "spiral_rate<=7 points");
  CHECK(read({text}).at(0).text() == "spiral_rate<=0.07");
  CHECK(read({"spiral_rate - idle_rate > -17%"}).at(0).in_words() == "over -17 points");
}

TEST_CASE("a goal is met, or missed, only by its whole interval") {
  const std::vector<Goal> goals = read({"rounds<=6", "rounds<6", "lead_changes>=6"});
  const auto around = [](double value, double arm) {
    return Estimate{value, Interval{arm / 2, value - arm, value + arm}};
  };
  CHECK(goals[0].is_met(around(6, 0)));
  CHECK(goals[1].is_missed(around(6, 0)));
  CHECK(goals[0].is_met(around(5, 0.75)));
  CHECK_FALSE(goals[0].is_met(around(5, 0.75), 2));
  CHECK(goals[2].is_missed(around(5, 0.75)));
  CHECK_FALSE(goals[2].is_met(around(6.5, 0.75)));
  CHECK_FALSE(goals[2].is_missed(around(5.5, 0.75)));
  CHECK_FALSE(goals[0].is_met(Estimate{5}));
  CHECK_FALSE(goals[0].is_met(std::nullopt));
}

TEST_CASE("a mistaken goal is refused with its cause") {
  const auto [text, cause] = GENERATE(
      std::pair("spiral_rate", "quotes"), std::pair("spiral_rate=0.1", "needs <= or >="),
      std::pair("spiral_rte<=0.1", "The nearest is spiral_rate"),
      std::pair("spiral_rate<=8", "write 0.08 or 8%"), std::pair("spiral_rate<=0,1", "decimal point"),
      std::pair("spiral_rate<=", "the target"), std::pair("0.1<spiral_rate<0.2", "two goals"),
      std::pair("rounds<=5%", "no %"), std::pair("rounds-spiral_rate<1", "cannot be subtracted"),
      std::pair("rounds-rounds<1", "always 0"), std::pair("<1", "name a measure"),
      std::pair("draw_rate<=0", "never happens"), std::pair("draw_rate>=100%", "always happens"),
      std::pair("draw_rate<=405%", "over 100%"), std::pair("idle_rate>=0.5", "both this and idle_rate<=0.5"));
  check_says(refusal([text = text] {
               read({"idle_rate<=0.5", text});
             }),
             {std::string("--goal ") + text, cause});
}

}  // namespace wargauge::test
