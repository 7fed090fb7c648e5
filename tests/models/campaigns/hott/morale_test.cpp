#include "models/campaigns/hott/morale.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

using battle::General;
using battle::Outcome;
using battle::Winner;
using hott::Role;

hott::Aftermath after(const Outcome& outcome, Role role, bool landless = false,
                      const std::string& settings = "") {
  const hott::Config config = hott::read_config(hott_rules(settings));
  return aftermath(config, hott::class_of(class_number(bands_of(config), outcome)), role, landless);
}

}  // namespace

TEST_CASE("the worked examples of morale") {
  CHECK(12 + after({Winner::defender, {12}, {0}}, Role::attacker).morale_change() == 7);
  CHECK(12 + after({Winner::defender, {12, 0, General::destroyed}, {0}}, Role::attacker).morale_change() ==
        5);
  CHECK(12 + after({Winner::attacker, {0}, {12}}, Role::defender).morale_change() == 9);
  CHECK(2 + after({Winner::attacker, {5}, {12}}, Role::attacker).morale_change() == 3);
  CHECK(12 + after({Winner::attacker, {0}, {12, 0, General::destroyed}, true}, Role::defender, true)
                 .morale_change() ==
        3);
}

TEST_CASE("only a beaten defender with land gives a province") {
  CHECK(after({Winner::attacker}, Role::defender).provinces == -1);
  CHECK(after({Winner::attacker}, Role::attacker).provinces == 1);
  CHECK(after({Winner::attacker}, Role::attacker, true).provinces == 0);
  CHECK(after({Winner::defender}, Role::attacker).provinces == 0);
  CHECK(after({Winner::draw}, Role::defender).provinces == 0);
}

TEST_CASE("the readings of the casualty bands") {
  const Outcome draw{Winner::draw, {7, 1, General::lost}, {0}};
  CHECK(after(draw, Role::attacker).morale_change() == -2);
  CHECK(after(draw, Role::attacker, false, "morale.bands_count=all_losses").morale_change() == -3);
  CHECK(after(draw, Role::defender, true).morale_change() == -1);
  CHECK(after(draw, Role::defender, true, "morale.light_from=1").morale_change() == 0);
}

TEST_CASE("scaled losses round halves away from zero") {
  const Outcome rout{Winner::defender, {12}, {0}};
  CHECK(after(rout, Role::attacker, false, "morale.loss_scale=0.5").morale_change() == -3);
  CHECK(after(rout, Role::attacker, false, "morale.loss_scale=0.7").morale_change() == -4);
  CHECK(after(rout, Role::attacker, false, "morale.loss_scale=0.49").morale_change() == -2);
  CHECK(after(rout, Role::defender, false, "morale.loss_scale=0.5").morale_change() == 1);
}

TEST_CASE("the worked examples of compared break points") {
  const hott::Config config = hott::read_config(hott_rules("break_point.rule=compared"));
  for (const auto& [own, other, own_break, other_break] : std::vector<std::array<int, 4>>{{9, 9, 12, 12},
                                                                                          {8, 8, 8, 8},
                                                                                          {12, 11, 12, 8},
                                                                                          {12, 7, 12, 8},
                                                                                          {12, 6, 12, 6},
                                                                                          {4, 2, 12, 6},
                                                                                          {3, 2, 12, 8}}) {
    CHECK(break_points(config, own, other) == battle::BreakPoints{own_break, other_break});
    CHECK(break_points(config, other, own) == battle::BreakPoints{other_break, own_break});
  }
}

}  // namespace wargauge::test
