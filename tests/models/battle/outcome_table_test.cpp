#include "models/battle/model.hpp"

#include <cmath>

#include "analysis/result_files.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

constexpr const char* kHeader =
    "attacker_break,defender_break,weight,winner,attacker_destroyed,defender_destroyed,attacker_general,"
    "defender_general,stronghold\n";

}  // namespace

namespace {

auto table_at(const std::string& path) { return battle::parse_outcome_table(*file_on_disk(path, 1)); }

}  // namespace

TEST_CASE("a table's weights are normalised and skill shifts its decisive results") {
  const Scratch scratch;
  const auto model = table_at(scratch.write(
      "t.csv", std::string(kHeader) +
                   "12,12,3,Attacker,0,12,safe,safe,held\n12,12,3,defender,12,0,safe,safe,held\n"
                   "12,12,2,DRAW,4,4,lost,safe,held\n6,12,7,defender,6,0,safe,safe,held\n"));
  CHECK(winning_chances(model->duel(0)({12, 12})) == std::array{0.375, 0.375, 0.25});
  CHECK(winning_chances(model->duel(2)({6, 12})) == std::array{0.0, 1.0, 0.0});
  const auto skilled = winning_chances(model->duel(std::log(2))({12, 12}));
  CHECK_THAT(skilled[0], WithinAbs(0.5, 1e-12));
  CHECK_THAT(skilled[2], WithinAbs(0.25, 1e-12));
}

TEST_CASE("table rows that make no sense are all reported") {
  const Scratch scratch;
  const std::string path = scratch.write(
      "t.csv", std::string(kHeader) +
                   "12,12,-1,attacker,0,12,safe,safe,held\n12,25,1,attacker,0,12,safe,safe,held\n"
                   "12,12,1,nobody,0,12,safe,safe,held\n12,12,1,draw,0,12,safe,safe,captured\n"
                   "12,12,1,attacker,0.5,12,safe,safe,held\n");
  check_says(refusal([&] { table_at(path); }),
             {"t.csv:2: weight", "t.csv:3: defender_break must be a whole number from 1 to 24",
              "t.csv:4: winner must be one of", "t.csv:5: the stronghold is captured",
              "t.csv:6: attacker_destroyed"});
}

TEST_CASE("a table needs just the pairs that the rules can reach") {
  const Scratch scratch;
  const std::string rules =
      "battle.model=table battle.table=" +
      scratch.write("t.csv", std::string(kHeader) + "12,12,1,attacker,0,12,safe,safe,held\n");
  CHECK_NOTHROW(prepare(hott_rules(rules + " carry_over=false")));
  CHECK_NOTHROW(prepare(hott_rules(rules + " morale.loss_scale=0")));
  CHECK_NOTHROW(prepare(hott_rules(rules + " seasons_per_year=1 winter.flat=3")));
  check_says(refusal([&] { prepare(hott_rules(rules + " years=1")); }), {"t.csv", ": (9,9) (9,12) (12,9)"});
  check_says(refusal([&] { prepare(hott_rules(rules + " years=1 players=2")); }), {": (9,12) (12,9)"});
}

TEST_CASE("a written table plays as the model that wrote it", "[release]") {
  const CsvStyle style = GENERATE(CsvStyle::comma, CsvStyle::semicolon);
  const Scratch scratch;
  const Rules rules = hott_rules("morale.min=10");
  const std::string path = scratch.write(
      "table.csv", sheet_csv(*registry().find("hott")->report_battles(rules, {}).outcomes, style));
  const Tally solved = play(*prepare(rules), 20'000);
  const Tally tabled =
      play(*prepare(hott_rules("morale.min=10 battle.model=table battle.table=" + path)), 20'000);
  for (const int measure : {core::attacker_win_rate, core::condition_after_loss, core::final_gini}) {
    check_near(contrast({{1, tabled.measure(measure)}, {-1, solved.measure(measure)}}), 0);
  }
}

}  // namespace wargauge::test
