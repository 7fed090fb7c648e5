#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

Tally play_hott(const Strings& settings, std::uint64_t campaigns = 5000) {
  return play(*prepare(load_rules(registry(), "hott", settings)), campaigns);
}

Rules load_file(const Scratch& scratch, const std::string& lines, const Strings& overrides = {}) {
  return load_rules(registry(), scratch.write("club.toml", "extends = 'hott'\n" + lines), overrides);
}

}  // namespace

TEST_CASE("a formula that equals a built-in rule gives its results exactly", "[release]") {
  const auto [formula, built_in] = GENERATE(table<std::string, Strings>(
      {{"break_point=own", {}},
       {"break_point=if own > other then return 12 elseif own == other then return own <= 8 and 8 or 12 "
        "end\nreturn own <= other / 2 and 6 or 8",
        {"break_point.rule=compared"}},
       {"winter=provinces", {}},
       {"winter=2 * provinces - 3.0 -- a note", {"winter.per_province=2", "winter.flat=-3"}},
       {"morale_change=standard", {}},
       {"morale_change=standard + (attacker and beaten and 2 or 0)", {"morale.failed_attack=0"}},
       {"morale_change=standard + (stronghold_captured and 2 or 0) + (nothing_to_cede and 1 or 0) + (general "
        "== 'destroyed' and 2 or 0)",
        {"morale.stronghold_captured=0", "morale.nothing_to_cede=-1", "morale.general_destroyed=0"}}}));
  CAPTURE(formula);
  Strings expected = built_in;
  expected.insert(expected.end(), {"players=5", "provinces.start=2"});
  const Tally wanted = play_hott(expected);
  on_every_instruction_set([&, formula = formula] {
    CHECK(play_hott({"formulas." + formula, "players=5", "provinces.start=2"}) == wanted);
  });
}

TEST_CASE("a morale formula that looks closer than the bands agrees with the bands moved", "[release]") {
  const Scratch scratch;
  const std::string model = GENERATE("attrition", "table");
  const std::string common =
      "battle.model=" + model + " battle.table=" + scratch.write("table.csv", varied_table()) + " ";
  const Measured bands(
      "hott", common + "morale.heavy_from=5 morale.crushing_from=10 morale.bands_count=all_losses", 100'000);
  const Measured formula(
      "hott",
      common +
          "morale.light_casualties=0 morale.heavy_casualties=0 morale.crushing_casualties=0 "
          "formulas.morale_change=standard-1-math.min(2,(destroyed+lost)//5)",
      100'000);
  for (const char* key : {"mean_break_point", "condition_after_loss", "brittle_rate", "repeat_loss_rate"})
    check_near(formula.estimate_of(key), bands[key], 6);  // both have errors
}

TEST_CASE("winter by formula sees morale and a break point both armies") {
  const std::string yearly = "seasons_per_year=1 years=2 ";
  CHECK(Measured("hott", yearly + "formulas.winter=7-morale", 1000)["condition_after_loss"] == 7);
  CHECK(Measured("hott", yearly + "formulas.break_point=12+own-other", 1000)["mean_break_point"] == 12);
}

TEST_CASE("custom numbers are parameters") {
  const Scratch scratch;
  const std::string lines =
      "[custom]\nFloor = 6\nshare = 0.5\n[formulas]\nbreak_point = '''\nlocal least = custom.Floor\nreturn "
      "math.max(least, own)\n'''";
  const Rules rules = load_file(scratch, lines, {"custom.floor=8", "custom.share=1"});
  CHECK(play(*prepare(rules), 2000) == play_hott({"formulas.break_point=math.max(8, own)"}, 2000));
  CHECK(inactive_settings(rules) == Strings{"custom.share is inactive: no formula mentions it"});
  const std::string written = write_rules(rules);
  CHECK(write_rules(load_rules(registry(), scratch.write("again.toml", written))) == written);

  check_says(refusal([&] {
               load_file(scratch, lines, {"custom.floor=6.5", "custom.flor=1"});
             }),
             {"as in 6.0", "The nearest is custom.floor"});
  check_says(refusal([&] { load_file(scratch, "[custom]\nfloor = 'six'\n'my number' = 1"); }),
             {"club.toml:3: custom.floor must be a number", "club.toml:4"});
  check_says(inactive_settings(load_file(scratch, lines, {"break_point.lower=7"})).at(1),
             {"formulas.break_point takes its place"});
}

TEST_CASE("a formula that fails is reported with its line and inputs before any play") {
  const auto [lines, parts] = GENERATE(table<std::string, Strings>(
      {{"break_point = 'own - 2'",
        {"club.toml:3: formulas.break_point fails with own = 2 and other = 2: it gives 0", "from 1 to 24"}},
       {"winter = 'provinces / 2'", {"provinces = 1 and morale = 2", "0.5", "divide with //"}},
       {"winter = '12 // provinces'", {"provinces = 0", "divide by zero"}},
       {"winter = 'if morale > 3 then 1 else 2 end'", {"write return before"}},
       {"winter = '=MAX(1, morale)'", {"leave out the ="}},
       {"winter = 'MAX(1, morale)'", {"Write math.max"}},
       {"winter = '0,5'", {"decimals with a point"}},
       {"winter = '''\nlocal gain = 1\nreturn gain + provnces\n'''",
        {"club.toml:5", R"("provnces" means nothing here)", "provinces and morale"}},
       {"winter = 'custom.gain'", {R"(no "gain" under [custom])"}},
       {"winter = 'math.random(3)'", {"cannot roll dice"}},
       {"winter = 'if provinces > 3 then return 1 end'", {"provinces = 0", "gives nil"}},
       {"winter = '2 +'\nbreak_point = 'own != 2'",
        {"club.toml:3: formulas.winter is not Lua", "club.toml:4", "~="}},
       {"morale_change = 'general == \"destroyed\" and \"much\" or standard'",
        {"general = \"destroyed\"", "standard = ", "gives \"much\""}}}));
  const Scratch scratch;
  check_says(refusal([&, lines = lines] { prepare(load_file(scratch, "[formulas]\n" + lines)); }), parts);
}

TEST_CASE("a formula remembers nothing from one use to the next") {
  CHECK(play_hott({"formulas.winter=uses = (rawget(_G, 'uses') or 0) + 1 return provinces * uses"}) ==
        play_hott({}));
}

TEST_CASE("a replay says what the formulas did", "[release]") {
  const auto campaign = prepare(
      load_rules(registry(), "hott", {"formulas.winter=3", "formulas.morale_change=-destroyed // 2"}));
  check_says(campaign->narrate(1, 0), {", your formula (", "your formula, with "});
}

TEST_CASE("each formula that fails is a mistake of its own, with its key and line") {
  const Scratch scratch;
  const Rules rules = load_file(scratch, "formulas.break_point = 'own +'\nformulas.winter = '0.5'\n",
                                {"formulas.morale_change=lost and 1"});
  std::vector<std::pair<std::string, int>> found;
  try {
    prepare(rules);
  } catch (const InputError& error) {
    for (const Mistake& mistake : error.mistakes()) found.emplace_back(mistake.key, mistake.place.line);
  }
  CHECK(found ==
        decltype(found){{"formulas.break_point", 2}, {"formulas.winter", 3}, {"formulas.morale_change", 0}});
}

}  // namespace wargauge::test
