#include "experiments/load_rules.hpp"
#include "experiments/inactive.hpp"

#include "experiments/write_rules.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

Rules load(const std::string& text, const Strings& overrides = {}) {
  const Scratch scratch;
  return load_rules(registry(), scratch.write("club.toml", text), overrides);
}

std::string mistakes_in(const std::string& lines, const Strings& overrides = {}) {
  return refusal([&] { load("extends = \"hott\"\n" + lines, overrides); });
}

}  // namespace

TEST_CASE("each file overrides what it extends and --set overrides them all") {
  const Scratch scratch;
  scratch.write(
      "base/first.toml",
      "extends = \"hott/gentle\"\nname = \"First\"\nyears = 5\nplayers = 4\nbattle.table = \"t.csv\"");
  const std::string path =
      scratch.write("mine/second.toml", "extends = \"../base/first.toml\"\nyears = 7\nplayers = 8");
  const Rules rules = load_rules(registry(), path, {"players=10", "players = 12"});
  CHECK(rules.name == "second");
  CHECK(rules.value("morale.loss_scale") == Value(0.5));
  CHECK(rules.value("years") == Value(7));
  CHECK(rules.players() == 12);
  CHECK(rules.value("morale.victory") == Value(2));
  CHECK(input_files(rules).back().lexically_normal() == scratch.path("base/t.csv"));
  CHECK(load_rules(registry(), "HOTT/Gentle").name == "hott/gentle");
}

TEST_CASE("a rule file reads the same however it was typed") {
  const std::string text = GENERATE(
      "\xEF\xBB\xBF"
      "extends = 'hott'\r\ntargeting = 'weakest'\r\n\r\n[morale]\r\nvictory = 3\r\nloss_scale = 2.0\r\n",
      "EXTENDS = \"Hott\"\nTargeting = \" WEAKEST \"\n[Morale]\nVictory = +3.0\nLoss_Scale = 2",
      "system = \"hott\"\ntargeting = \"weakest\"\nmorale = { victory = \"3\", loss_scale = 2e0 }");
  CHECK(write_rules(load(text)) ==
        write_rules(
            load("extends = \"hott\"", {"targeting=weakest", "morale.victory=3", "morale.loss_scale=2"})));
}

TEST_CASE("a number may be typed as in a spreadsheet, with % only where it may be a share") {
  CHECK(hott_rules("battle.general_risk=12.5%").value("battle.general_risk") == Value(0.125));
  CHECK(hott_rules("years==4").value("years") == Value(4));
  CHECK(load_rules(registry(), "recipe", {"custom.levy=50%"}).value("custom.levy") == Value(0.5));
  check_says(refusal([] { hott_rules("years=400%"); }), {"years must be a whole number"});
}

TEST_CASE("all mistakes are reported together with their lines") {
  check_says(mistakes_in("years = 0\npairing = \"lots\"\nvictory = 1\n[morale]\nfailed_atack = -1\nmin = "
                         "2.5\nmax = 9\ngeneral_lost = 1\n"
                         "loss_scale = nan\nplayers = 4\nlight_from = [1]",
                         {"winter.flat=0,5", "carry_over"}),
             {"12 mistakes", "club.toml:2: years must be a whole number from 1 to 1000, not 0",
              "club.toml:3: pairing must be one of \"cards\"",
              "club.toml:4: unknown key victory. The nearest is morale.victory",
              "club.toml:6: unknown key morale.failed_atack. The nearest is morale.failed_attack",
              "club.toml:7: morale.min", "club.toml:8: morale.start (12) must not be above morale.max (9)",
              "club.toml:9: morale.general_lost", "minus sign", "club.toml:10: morale.loss_scale",
              "club.toml:11: unknown key morale.players. The nearest is players, which goes above",
              "club.toml:12: morale.light_from", "--set winter.flat=0,5", "decimal point", "KEY=VALUE"});
}

TEST_CASE("a line that is not TOML is explained") {
  check_says(mistakes_in("[morale]\nloss_scale = 0,5"), {"club.toml:3", "decimal point"});
  check_says(mistakes_in("targeting = weakest"), {"club.toml:2", "quotes"});
  check_says(mistakes_in("carry_over = False"), {"club.toml:2", "lower case"});
  check_says(mistakes_in("name = \"caf\xE9\""), {"UTF-8"});
  check_says(mistakes_in("years = 2\nYears = 3"), {"club.toml:3: years is set twice"});
  check_says(refusal([] { load("extend = \"hott\""); }), {"club.toml:1", "extends = \"hott\""});
  check_says(refusal([] { load("system = \"chess\""); }), {"club.toml:1", "one of \"hott\""});
}

TEST_CASE("extends refuses loops and missing files and keeps to its limits") {
  const Scratch scratch;
  const auto open = [&](const std::string& name) { return load_rules(registry(), scratch.path(name)); };
  scratch.write("a.toml", "extends = \"b.toml\"");
  scratch.write("b.toml", "\nextends = \"./a.toml\"");
  check_says(refusal([&] { open("a.toml"); }), {"b.toml:2", "loop", "a.toml -> "});
  check_says(refusal([] { load("extends = \"hott/gentel\""); }), {"club.toml:1", "\"hott/gentle\""});
  check_says(refusal([] { load("extends = \"gone.toml\""); }), {"club.toml:1", "gone.toml", "No such file"});

  for (int depth = 1; depth <= 17; ++depth) {
    scratch.write(std::to_string(depth) + ".toml",
                  "extends = \"" + (depth == 1 ? "hott" : std::to_string(depth - 1) + ".toml") + "\"");
  }
  CHECK(open("16.toml").name == "16");
  check_says(refusal([&] { open("17.toml"); }), {"limit of 16"});
  check_says(mistakes_in(std::string(1U << 20U, '\n')), {"limit of 1 MB"});
}

TEST_CASE("a list of players sets their number") {
  const std::string roster =
      "[[player]]\nname = \"Ann\"\nskill = 0.4\n[[player]]\n[[player]]\nname = \"Cy\"\n";
  const Rules rules = load("extends = \"hott\"\n" + roster, {"player.2.skill=-1"});
  CHECK(prepare(rules)->shape().players == Strings{"Ann", "Player 2", "Cy"});
  CHECK(rules.value("player.2.skill") == Value(-1.0));
  CHECK(load("extends = \"hott\"\n" + roster, {"players=6"}).players() == 6);

  check_says(mistakes_in("players = 6\n" + roster), {"club.toml:3", "3 [[player]] tables", "line 2"});
  check_says(mistakes_in(roster, {"players=2"}), {"--set players: player.3.name", "seats are 1 to 2"});
  check_says(mistakes_in("", {"player.0.skill=1"}), {"seats are 1 to 6"});
  check_says(mistakes_in(roster, {"player.2.name=ANN"}), {"players 1 and 2 are both called"});
  check_says(mistakes_in("[[player]]\nskil = 1"), {"from 2 to 16, not 1", "The nearest is player.1.skill"});
  check_says(mistakes_in("[player]\nname = \"Ann\""), {"double brackets"});
  check_says(mistakes_in("", {"player.1.name=\x1b[2J"}), {"one line of text"});
}

TEST_CASE("a file's players replace those that it extends") {
  const Scratch scratch;
  scratch.write("old.toml", "extends = \"hott\"\n[[player]]\nskill = 1\n[[player]]\n[[player]]\nskill = 2");
  const Rules rules =
      load_rules(registry(), scratch.write("new.toml", "extends = \"old.toml\"\n[[player]]\n[[player]]"));
  CHECK(rules.players() == 2);
  CHECK(rules.value("player.1.skill") == Value(0.0));
}

TEST_CASE("settings with no part in play are validated and listed") {
  check_says(inactive_settings(hott_rules("break_point.lower=7")).at(0),
             {"break_point.lower is inactive", "\"compared\""});
  CHECK(inactive_settings(hott_rules("battle.model=table battle.table=t.csv battle.momentum=0")).size() == 1);
  CHECK(inactive_settings(hott_rules("battle.momentum=0")).empty());
  check_says(refusal([] { hott_rules("battle.model=table battle.table=t.csv battle.momentum=7"); }),
             {"from -1 to 1"});
  check_says(refusal([] { hott_rules("battle.model=table"); }), {"needs battle.table"});
}

TEST_CASE("written rules load as the same rules") {
  for (const auto& [name, text] : registry().rule_files) {
    Strings awkward = {"player.2.name=Zoë \"#1\" \\", "battle.attacker_edge=1e-7"};
    if (name.starts_with("hott")) awkward.insert(awkward.end(), {"players=7", "player.7.skill=0.1"});
    for (const Strings& overrides : {Strings{}, awkward}) {
      const Rules rules = load_rules(registry(), name, overrides);
      const Rules again = load(write_rules(rules));
      CHECK(again.name == name);
      Strings notes = inactive_settings(again);
      std::erase_if(notes, [&rules](const std::string& note) {  // the file now holds what the built-in did
        const auto setting = rules.settings.find(note.substr(0, note.find(' ')));
        return setting != rules.settings.end() && is_from_built_in(rules, setting->second);
      });
      CHECK(notes == inactive_settings(rules));
      for (const Parameter& parameter : rules.schema->parameters) {
        CHECK(again.value(parameter.key) == rules.value(parameter.key));
      }
      for (const auto& [key, setting] : rules.settings) CHECK(again.value(key) == setting.value);
    }
  }
}

}  // namespace wargauge::test
