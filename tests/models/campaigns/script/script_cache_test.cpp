#include "experiments/load_rules.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("scripts that share a preparer play as they do alone, whatever came before") {
  // It leaves what it can behind, and goes by the numbers that tables are given.
  const std::string littering = R"(code=
parameters = { { key = "gift", default = 1 } }
litter = (litter or 0) + 1
function play(c)
  string.litter = (string.litter or 0) + 1
  if c.params.gift == 9 then error("too much") end
  c:end_round { holdings = { litter + string.litter + c.params.gift + c:roll("d6"), tostring({}):byte(-1) } }
end)";
  const auto rules_with = [&littering](const std::string& setting) {
    return load_rules(registry(), "script", {littering, "players=2", setting});
  };
  const Preparer shared = registry().make_preparer({});
  for (const Rules& rules :
       {rules_with("gift=1"), rules_with("gift=2"), load_rules(registry(), "script"), rules_with("gift=3")}) {
    CHECK(play(*shared(rules), 600, 1, 2) == play(*prepare(rules), 600));
    CHECK(shared(rules)->narrate(1, 5) == prepare(rules)->narrate(1, 5));
    check_says(refusal([&] { play(*shared(rules_with("gift=9")), 1); }), {"too much"});
  }
}

}  // namespace wargauge::test
