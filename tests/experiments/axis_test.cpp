#include "experiments/axis.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

Axis axis(const std::string& text, bool sampled = false) {
  return {*hott_rules().schema, request_axis("--vary", text), sampled};
}

std::vector<Value> values(const std::string& text) {
  const Axis made = axis(text);
  std::vector<Value> all(made.levels());
  for (std::uint64_t level = 0; level < all.size(); ++level) all[level] = made.at(level);
  return all;
}

template <class Kind>
std::vector<Value> list_of(const std::vector<Kind>& items) {
  return {items.begin(), items.end()};
}

}  // namespace

TEST_CASE("a span gives just the values that a user would type") {
  CHECK(values("morale.failed_attack=-3..-1") == list_of<std::int64_t>({-3, -2, -1}));
  CHECK(values(" Players = 2 .. 8 : 3") == list_of<std::int64_t>({2, 5, 8}));
  CHECK(values("players=6, 3,4") == list_of<std::int64_t>({6, 3, 4}));
  CHECK(values("battle.momentum=0.1..0.4:0.1") == list_of<double>({0.1, 0.2, 0.3, 0.4}));
  CHECK(values("player.2.skill=-0.07..0.07:0.07") == list_of<double>({-0.07, 0, 0.07}));
  CHECK(values("break_point.rule=Compared,morale") == list_of<std::string>({"compared", "morale"}));
  CHECK(values("carry_over") == std::vector<Value>{false, true});
  CHECK(values("morale.failed_attack") == values("morale.failed_attack=-4..0"));

  const Axis range = axis("battle.momentum=0..0.2", true);
  CHECK(range.levels() > 1'000'000);
  CHECK(range.at(range.levels() - 1) == Value(0.2));
  CHECK(range.span() == "0..0.2");
}

TEST_CASE("a list with an empty value is written so that it can be read back") {
  const std::string written = axis("battle.terrain='', woods").span();
  CHECK(values("battle.terrain=" + written) == list_of<std::string>({"", "woods"}));
}

TEST_CASE("a bad span is refused with its cause") {
  const auto [text, cause] = GENERATE(table<std::string, std::string>({
      {"players=8..3", "lower end comes first"},
      {"players=2..17", "from 2 to 16"},
      {"players=2..7:2", "End on 6 or 8"},
      {"players=2..8:0", "above 0"},
      {"players=2..8:1.5", "whole number"},
      {"players=2-8", "1..4"},
      {"players=2,,3", "missing"},
      {"players=2,3,2", "twice"},
      {"players=2..4..6", "not a span"},
      {"battle.momentum=0..0.2", "needs a step"},
      {"battle.momentum=0,1..0,2", "decimals take a point"},
      {"pairing=cards,darts", "darts"},
      {"winter.base=1..2", "The nearest is winter."},
      {"name=a,b", "not a rule"},
  }));
  check_says(refusal([typed = text] { axis(typed); }), {cause});
}

}  // namespace wargauge::test
