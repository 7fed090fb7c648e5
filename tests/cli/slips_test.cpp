// What people really type and save. Each message must name the cause.
#include <fmt/format.h>

#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

void check_refusal(const Scratch& scratch, const std::string& command, const std::string& cause) {
  CAPTURE(command);
  const Ending ending = shell(scratch, R"("$W" )" + command);
  CHECK(ending.status == 2);
  check_says(unwrapped(ending.err), {cause});
}

}  // namespace

TEST_CASE("a slip in a rule file is named") {
  const auto [lines, cause] = GENERATE(table<std::string, std::string>({
      {"years = 2.000", "no commas or points"},
      {"formulas.winter = 2 // provinces", "a formula goes in quotes"},
      {"battle.table = ../odds.csv", "straight quotes"},
      {"name = 50% losses", "straight quotes"},
      {"morale.failed_attack = –1", "plain hyphen"},
      {"morale.failed_attack = - 1", "no space after the sign"},
      {"morale.loss_scale = 75%", "as a decimal"},
      {"morale.victory = +3 // more", "A note begins with #"},
      {"carry_over = no", "true or false"},
      {"failed attack = -1", "Write _ between"},
      {"name = \"Our rules”", "straight quotes"},
      {"name = 'Bob's rules'", "apostrophe"},
      {"[morale]\n[morale]", "move its lines there"},
      {"years = 2\nyears = 3", "delete one"},
      {R"(battle.table = "tables\new.csv")", "Write paths with /"},
      {"battle.model = 'table'\nbattle.table = 'odds\\a.csv'", "Write paths with /"},
      {"[[player]]\nname = 'Émile'\n[[player]]\nname = 'émile'", "both called"},
      {"formulas.morale_change = 'standard + (lost and 1 or 0)'", "For a defeat write beaten"},
      {"formulas.morale_change = 'attacker and lost and -2 or 0'", "For a defeat write beaten"},
      {"formulas.morale_change = 'won == 1 and 3 or standard'", "never a number"},
      {R"(formulas.morale_change = "general == 'Destroyed' and -6 or 0")", "in lower case"},
      {"formulas.morale_change = 'standard + won'", "(test and 1 or 0)"},
      {"formulas.winter = 'IF(provinces > 2, 3, 1)'", "(test and a or b)"},
      {"formulas.winter = 'd6'", "cannot roll dice"},
  }));
  const Scratch scratch;
  scratch.write("a.toml", "extends = 'hott'\n" + lines + '\n');
  check_refusal(scratch, "run a.toml --campaigns 9", cause);
}

TEST_CASE("a slip in a first recipe is named") {
  const Scratch scratch;
  const std::string rules = "tracks.army = 10\nrounds = 3\n[rules.prize]\nadd = { army = 3 }\n";
  scratch.write("bare.toml", rules);
  check_refusal(scratch, "run bare.toml", R"(or system = "recipe", for a campaign of your own)");
  scratch.write("win.toml", "system = 'recipe'\n" + rules + "when = 'win'\n");
  check_refusal(scratch, "run win.toml", "Write won for this battle, or wins for the number so far");
  scratch.write("a.toml", "system = 'recipe'\n" + rules);
  check_refusal(scratch, "sweep a.toml --vary prize", "The nearest is rules.prize.add.army");
}

TEST_CASE("what only looks like a slip is taken", "[release]") {
  const std::string lines = GENERATE(
      as<std::string>{}, "years = 2.0", "morale.loss_scale = 1.000", "custom.toll = 1.000",
      "player.1.skill = -1.000",
      "formulas.morale_change = '(3 < lost and 1 or 0) + (won and destroyed or 0) - (destroyed or 0) // 6'",
      R"(formulas.morale_change = "-- (lost or destroyed generals cost no more)\nreturn won and 1 or -1")",
      "formulas.morale_change = 'local lost = beaten; if lost then return -1 end; return 1'");
  CAPTURE(lines);
  const Scratch scratch;
  scratch.write("a.toml", "extends = 'hott'\n" + lines + '\n');
  check_says(succeed(scratch, R"("$W" run a.toml --campaigns 9)"), {"9 campaigns"});
}

TEST_CASE("a slip in a script is named") {
  const auto [line, cause] = GENERATE(table<std::string, std::string>({
      {"x = 1 + militia", "c.params.NAME"},
      {"x = 1 + d6", "c:roll"},
      {"x = 1 x -= 1", "x = x + 1"},
      {"if ({1})[0] > 1 then end", "Lists count from 1"},
      {"c:say('Caf\xE9')", "a.lua:2: this is not UTF-8 text"},
  }));
  const Scratch scratch;
  scratch.write("a.lua", fmt::format("function play(c)\n{}\nend", line));
  check_refusal(scratch, "run a.lua --campaigns 9", cause);
}

TEST_CASE("a slip in a file's name or a command is named") {
  const Scratch scratch;
  for (const char* name : {"club.toml.txt", "ours.toml", "games.xlsx"})
    scratch.write(name, "extends = 'hott'");
  scratch.write("games.csv", "Date,Player 1,Player 2,Result\n");
  scratch.write("rich.toml", R"({\rtf1 extends = "hott"})");
  for (const auto& [command, cause] : std::vector<std::pair<std::string, std::string>>{
           {"run club.toml", "Did you mean club.toml.txt?"},
           {"run ours", "Did you mean ours.toml?"},
           {"run Ours.toml", "Did you mean ours.toml?"},
           {"run rich.toml", "plain text"},
           {"run games.csv", "wargauge fit"},
           {"fit games.xlsx", "is a workbook"},
           {"fit games.csv", "no games below the header"},
           {"run hott ours.toml", "use compare"},
           {"run hott --set years = 2", "with no spaces"},
           {"sweep hott --vary years=2, 3", "with no spaces"},
           {"replay hott 5", "takes one name"},
           {R"(explain hott --player $'Zo\xEB')", "UTF-8"},
           {R"(run hott --set player.1.name=$'\xF4\x90\x80\x80')", "UTF-8"},
           {"run hott –set years=2", "two plain hyphens"},
           {R"(run hott --set player.1.name=$'Zo\xEB')", "UTF-8"}})
    check_refusal(scratch, command, cause);
}

}  // namespace wargauge::test
