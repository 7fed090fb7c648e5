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

TEST_CASE("a span may mix ranges and lists") {
  CHECK(values("players=2..4,10") == list_of<std::int64_t>({2, 3, 4, 10}));
  CHECK(values("players=2, 8..16:4 ,3") == list_of<std::int64_t>({2, 8, 12, 16, 3}));
  CHECK(values(R"(players=["2..3", 5])") == list_of<std::int64_t>({2, 3, 5}));
  CHECK(values("player.1.skill=0..0.5:0.25,1,2..3:0.5") == list_of<double>({0, 0.25, 0.5, 1, 2, 2.5, 3}));
  CHECK(values("player.1.skill=0..2:1,3") == list_of<double>({0, 1, 2, 3}));
  CHECK(axis("players= 2 .. 4:1 , 1e1").span() == "2..4,10");

  const std::string written = axis("player.1.skill=-3..0:1,5.0").span();
  CHECK(values("player.1.skill=" + written) == list_of<double>({-3, -2, -1, 0, 5}));

  Parameter limit{.key = "limit", .valid = {0, 1e6}, .may_be_none = true};
  const Axis with_none({{limit}}, request_axis("--vary", "limit=1..3,None"), false);
  CHECK(with_none.span() == "1..3,none");
  CHECK(with_none.levels() == 4);
  CHECK(with_none.kind() == ValueKind::choice);
  check_says(refusal([&] { Axis({{limit}}, request_axis("--vary", "limit=0..1e6,none"), false); }),
             {"100,000"});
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
      {"player.1.skill=0,5..1,5", "as in 0.5..1.5"},
      {"player.1.skill=0,1..1,5", "two ways"},
      {"player.1.skill=-3..0:1,5", "two ways"},
      {"player.1.skill=0..1:0,25", "as in 0..1:0.25"},
      {"years=1,5..2,5", "takes whole numbers"},
      {"winter.flat=1..2,000", "thousands"},
      {"players=2..4,4", "twice"},
      {"players=2..4,", "missing"},
      {"players=2..4,17", "from 2 to 16"},
      {"pairing=cards,darts", "darts"},
      {"winter.base=1..2", "The nearest is winter."},
      {"name=a,b", "not a rule"},
  }));
  check_says(refusal([typed = text] { axis(typed); }), {cause});
}

}  // namespace wargauge::test
